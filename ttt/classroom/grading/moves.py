"""Judging the moves of a player, or of a CS50 `minimax`."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from types import CodeType
from typing import Any

from ttt.board import DRAW, Position
from ttt.checks import without_numpy
from ttt.classroom.form_players import FormPlayer
from ttt.classroom.grading import key
from ttt.classroom.grading.causes import in_the_search
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.key import Key, Outcomes
from ttt.classroom.grading.marks import PLAYER, beyond_chance
from ttt.classroom.grading.other_forms import explain_as_values, explain_by_form
from ttt.classroom.grading.report import Finding
from ttt.drawing.numbers import number
from ttt.node import ByNode, Move, Node, move_name
from ttt.players.answers import Player, name_of, offered_moves
from ttt.search.outcomes import Outcome, best_moves

Chooser = Callable[[Any], tuple[Move, ...]]
Speller = Callable[[Any, Move], str]  # Names a move of a position as the student would.


@dataclass
class MovesMade:
    chosen: ByNode[tuple[Move, ...]] = field(default_factory=ByNode)  # Legal, right or wrong.
    code_run: set[CodeType] = field(default_factory=set)  # On the way to one wrong move.


def check_player(examiner: Examiner, answers: Key, player: Player) -> None:
    are_points, returned = set(), ByNode[Any]()

    def noting(position: Any) -> object:
        if isinstance(player, FormPlayer):
            return player(position, note=partial(returned.__setitem__, position))
        returned[position] = answer = player(position)
        are_points.add(is_listed_point(answer))
        return answer

    def in_their_form(position: Position, cell: int) -> str:
        assert isinstance(player, FormPlayer)
        return f"{player.form.move(cell, position.rules)!r} ({position.move_name(cell)})"

    noting.__name__ = name_of(player)
    spell = in_their_form if isinstance(player, FormPlayer) else move_name
    made = check_moves(examiner, answers, PLAYER, partial(offered_moves, noting), spell)
    if are_points == {True} and not answers.about:
        examiner.causes.append("a move given as [row, col]")
    elif not (
        explain_as_values(examiner, answers, returned)
        or explain_by_form(examiner, answers, player)
        or answers.about
    ):
        examiner.causes += in_the_search(examiner.failures, made.chosen, made.code_run)
    examiner.finish(PLAYER, credit_for_moves(examiner.right, answers))


def credit_for_moves(right: int, answers: Key) -> float:
    return beyond_chance(right, answers.right_by_chance, len(answers.answers))


def is_listed_point(answer: Any) -> bool:
    answer = without_numpy(answer)
    return isinstance(answer, list) and tuple(answer) in key.RULES.coordinates


def check_moves(
    examiner: Examiner, answers: Key, function: str, choose: Chooser, spell: Speller
) -> MovesMade:
    """Ask for a move in every position of the key."""
    made = MovesMade()
    for position, outcomes in answers.answers.items():
        with examiner.asking(function, position):
            made.chosen[position] = moves = choose(position)
            _judge(examiner, outcomes, moves, partial(spell, position))
    wrong = [failure.position for failure in examiner.failures if failure.kind == "wrong move"]
    if wrong:
        made.code_run = _code_run_by(choose, wrong[-1])
    return made


def _judge(
    examiner: Examiner, outcomes: Outcomes, moves: Iterable[Move], spell: Callable[[Move], str]
) -> None:
    # The caller may play any of the moves offered, so the worst of them counts.
    move = min(moves, key=lambda each: outcomes[each].rank)
    got, best = outcomes[move], key.best_of(outcomes)
    if got.value != best.value:
        result = "only draws" if got.value == DRAW else _verb(got)
        right = _any_of(map(spell, key.keeping(outcomes)))
        raise Fault(
            "wrong move", f"chose {spell(move)}, which {result}; {right} {_verb(best)}.", move
        )
    examiner.count_right()
    if got.value > DRAW and got != best:
        quickest = _any_of(map(spell, best_moves(outcomes)))
        message = f"chose {spell(move)}, a {got} plies; {quickest} is a {best}."
        examiner.slower_wins.append(
            Finding(examiner.position, examiner.function, "slower win", message, move)
        )


def _verb(outcome: Outcome) -> str:
    if outcome.value == DRAW:
        return "draws"
    verb = "wins" if outcome.value > DRAW else "loses"
    return f"{verb} by {number(abs(outcome.value))}" if outcome.shows_margin else verb


def _any_of(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def _code_run_by(choose: Chooser, position: Node) -> set[CodeType]:
    seen: set[CodeType] = set()
    previous = sys.getprofile()
    sys.setprofile(lambda frame, event, argument: seen.add(frame.f_code))
    try:
        with suppress(Exception, SystemExit):
            choose(position)
    finally:
        sys.setprofile(previous if callable(previous) else None)
    return seen

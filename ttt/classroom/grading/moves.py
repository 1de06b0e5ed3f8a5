"""Judging the moves of a player, or of a CS50 `minimax`."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from types import CodeType
from typing import Any

from ttt.board import DRAW, LOSS, WIN, Position
from ttt.board.cells import labels
from ttt.classroom.grading import key
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.report import Finding
from ttt.players.answers import Player, name_of, offered_moves
from ttt.search.outcomes import best_moves

Chooser = Callable[[Position], tuple[int, ...]]
Speller = Callable[[int], str]


def check_player(examiner: Examiner, player: Player) -> None:
    are_points = set()

    def noting(position: Position) -> object:
        answer = player(position)
        are_points.add(is_listed_point(answer))
        return answer

    noting.__name__ = name_of(player)
    check_moves(
        examiner, "the player", partial(offered_moves, noting), labels(key.RULES).__getitem__
    )
    examiner.answers_in_lists = are_points == {True}


def is_listed_point(answer: Any) -> bool:
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    return isinstance(answer, list) and tuple(answer) in key.RULES.coordinates


def check_moves(examiner: Examiner, function: str, choose: Chooser, spell: Speller) -> None:
    """Ask for a move in every unfinished position. `spell` names a cell as the student would."""
    for position in key.unfinished(examiner.side):
        with examiner.asking(function, position):
            examiner.moves[position] = moves = choose(position)
            _judge(examiner, position, moves, spell)
    wrong = [failure.position for failure in examiner.failures if failure.kind == "wrong move"]
    if wrong:
        examiner.code_run = _code_run_by(choose, wrong[-1])


def _judge(examiner: Examiner, position: Position, moves: Iterable[int], spell: Speller) -> None:
    outcomes, best = key.outcomes(position), key.best_outcome(position)
    # The caller may play any of the moves offered, so the worst of them counts.
    move = min(moves, key=lambda cell: outcomes[cell].rank)
    got = outcomes[move]
    if got.value != best.value:
        result = {DRAW: "only draws", LOSS: "loses"}[got.value]
        right = _any_of(map(spell, key.right_moves(position)))
        instead = "wins" if best.value == WIN else "draws"
        raise Fault("wrong move", f"chose {spell(move)}, which {result}; {right} {instead}.", move)
    examiner.credit()
    if got.value == WIN and got != best:
        quickest = _any_of(map(spell, best_moves(outcomes)))
        message = f"chose {spell(move)}, a {got} plies; {quickest} is a {best}."
        examiner.slower_wins.append(
            Finding(position, examiner.function, "slower win", message, move)
        )


def _any_of(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def _code_run_by(choose: Chooser, position: Position) -> set[CodeType]:
    seen: set[CodeType] = set()
    previous = sys.getprofile()
    sys.setprofile(lambda frame, event, argument: seen.add(frame.f_code))
    try:
        with suppress(Exception, SystemExit):
            choose(position)
    finally:
        sys.setprofile(previous if callable(previous) else None)
    return seen

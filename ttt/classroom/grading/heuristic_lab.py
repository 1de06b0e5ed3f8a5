"""The heuristic lab: a student's `evaluate(node)`, marked by how a fixed search plays with it."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any
from unittest.mock import patch

import numpy as np

from ttt.checks import WorkerError, is_number, quote, without_numpy
from ttt.classroom.fixed_search import EVALUATE
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.heuristic_match import SEED, Bout, interval_of, pairs_of, score_of
from ttt.classroom.grading.heuristic_scale import EVEN, HeuristicLab
from ttt.classroom.grading.marks import SLIP
from ttt.classroom.grading.match_record import LostGame, MatchRecord, Misjudged
from ttt.node import OTHER, Heuristic, Node, mark_to_move, name_of_game, side_name

HEURISTIC_WEIGHTS = {EVALUATE: 100}
SIGN_PAIRS = 50  # Of games, to try the opposite sign.


class _NoGuess(Exception):
    """The student's function has failed, and the examiner has noted how."""


class _CannotGoOn(BaseException):
    """Carries an error past the match, which would take it for the loss of one game."""


def blank_record(lab: HeuristicLab) -> MatchRecord:
    game = name_of_game(lab.match.conditions.start)
    return MatchRecord(game, str(lab.match.search), lab.match.constant, lab.scale)


def check_heuristic(examiner: Examiner, lab: HeuristicLab, evaluate: object) -> None:
    start = lab.match.conditions.start
    if not callable(evaluate):
        with examiner.asking(EVALUATE, start):
            raise Fault("missing", "is not defined.")
        return
    heuristic = _examined(examiner, evaluate)
    try:
        with _seeded():
            bouts = _match(examiner, lab, heuristic)
            record = _with_misjudged(_record(lab, bouts), examiner, lab, heuristic)
            if _calls_the_games_guess(evaluate, bouts):
                examiner.flags.append("evaluate calls the game's own guess()")
    except _CannotGoOn as carrier:
        raise carrier.args[0] from None
    credit = min(lab.scale.credit(record.score), 1 - SLIP if examiner.failures else 1)
    if not credit and not examiner.failures:
        examiner.position = start
        with _seeded():
            examiner.fail(Fault("weak", _shortfall(record, lab, evaluate)))
    examiner.blank = replace(examiner.blank, match=record)
    examiner.finish(EVALUATE, credit)


def _examined(examiner: Examiner, evaluate: Any) -> Heuristic:
    def heuristic(node: Node) -> float:
        try:
            with examiner.asking(EVALUATE, node):
                guess: float = without_numpy(evaluate(node))
                if not is_number(guess):
                    raise Fault("wrong answer", f"returned {quote(guess)}, not a number.")
                return guess
        except (MemoryError, OSError) as error:
            raise _CannotGoOn(error) from None
        raise _NoGuess

    return heuristic


@contextmanager
def _seeded() -> Iterator[None]:
    """So that a heuristic with a random part gets the same mark twice."""
    before = random.getstate(), np.random.get_state()
    random.seed(SEED)
    np.random.seed(SEED)
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])


def _match(examiner: Examiner, lab: HeuristicLab, heuristic: Heuristic) -> list[Bout]:
    """A game in which the heuristic fails is lost. One in which anything else does is our fault."""
    bouts, noted = [], len(examiner.failures)
    for bout in lab.match.bouts(heuristic):
        if bout.played.forfeit and len(examiner.failures) == noted:
            raise WorkerError(f"The game's own code failed: {bout.played.forfeit}")
        bouts.append(bout)
        noted = len(examiner.failures)
    return bouts


def _record(lab: HeuristicLab, bouts: list[Bout]) -> MatchRecord:
    start = lab.match.conditions.start
    names = {mark_to_move(start, node): node.turn for bout in bouts for node in bout.nodes}
    sides = {mark: side_name(names.get(mark, mark)) for mark in OTHER}
    results, (low, high) = Counter(bout.score for bout in bouts), interval_of(bouts)
    lost = _lost_game(bouts)
    return replace(
        blank_record(lab),
        score=score_of(bouts),
        low=low,
        high=high,
        wins=results[1],
        draws=results[0.5],
        losses=results[0],
        by_side={
            name: score_of([bout for bout in bouts if bout.side == mark])
            for mark, name in sides.items()
        },
        lost_game=lost and LostGame(sides[lost.side], lost.nodes, tuple(lost.played.moves)),
    )


def _lost_game(bouts: list[Bout]) -> Bout | None:
    """The shortest, from the fairest opening: one that it won as the other side may be a trap."""
    lost = {
        (score_of(pair), len(bout.played.moves)): bout
        for pair in pairs_of(bouts)
        for bout in pair
        if bout.score == 0 and not bout.played.forfeit
    }
    return lost[min(lost)] if lost else None


def _with_misjudged(
    record: MatchRecord, examiner: Examiner, lab: HeuristicLab, heuristic: Heuristic
) -> MatchRecord:
    player, misjudged = lab.match.search.player(heuristic), []
    for node, values in lab.telling:
        try:
            chosen = min(player(node), key=values.__getitem__)
        except _NoGuess:
            return record
        better = max(values, key=values.__getitem__)
        if values[chosen] < values[better]:
            misjudged.append(Misjudged(node, chosen, better, values))
        else:
            examiner.count_right()
    misjudged.sort(key=lambda each: each.values[each.chosen] - each.values[each.better])
    return replace(record, misjudged=tuple(misjudged), solved=len(lab.telling))


def _calls_the_games_guess(evaluate: Any, bouts: list[Bout]) -> bool:
    """It sets the level of 100 points, so the teacher should know."""
    *nodes, end = max(bouts, key=lambda bout: len(bout.played.moves)).nodes
    game: Any = type(end)
    if not hasattr(game, "guess"):
        return False
    with patch.object(game, "guess", autospec=True, side_effect=game.guess) as guess:
        for node in nodes:
            with suppress(Exception, SystemExit):
                evaluate(node)
    return bool(guess.called)


def _shortfall(record: MatchRecord, lab: HeuristicLab, evaluate: Any) -> str:
    """The sign is blamed only once the other sign has been seen to win."""
    if record.high >= EVEN:
        return "is not shown to do better than a guess that knows nothing of the game."
    said = f"does worse than a constant guess of {record.constant}"
    said += ", which knows only that a side may move twice." if record.constant else "."
    short_match = replace(lab.match, pairs=SIGN_PAIRS)
    low, _ = interval_of(list(short_match.bouts(lambda node: -without_numpy(evaluate(node)))))
    if low > EVEN:
        said += (
            " With the opposite sign it does better. It has to be larger where the side to move, "
            "node.turn, stands better."
        )
    return said

"""Advice for a human."""

from collections.abc import Mapping
from math import inf

from ttt import engine
from ttt.board import DRAW, LOSS, WIN
from ttt.node import Move, Node, face_of
from ttt.search.outcomes import Appraisal, Outcome

SECONDS = 1
MAX_NAMED = 6


def rank(appraisal: Appraisal) -> tuple[float, ...]:
    """From worst to best: losses, then estimates with the draw among them, then wins."""
    if not isinstance(appraisal, Outcome):
        return appraisal, -1  # A proved draw is better than an estimate of 0.
    if appraisal.value > DRAW and appraisal.plies is None:
        return WIN, appraisal.value, -inf  # No quicker than a win that is counted.
    if appraisal.value < DRAW and appraisal.plies is None:
        return LOSS, appraisal.value, inf  # Likewise: short losses are the first to be counted.
    if appraisal.value == DRAW:
        return DRAW, 0
    return WIN if appraisal.value > DRAW else LOSS, *appraisal.rank


def hint(
    position: Node, values: Mapping[Move, Appraisal] | None = None
) -> tuple[tuple[Move, ...], str]:
    """The best moves by `values`, or by a new appraisal, and a sentence that names them."""
    if position.is_over:
        return (), "The game is over."
    values = values or engine.appraise(position, SECONDS)
    top = max(values.values(), key=rank)
    moves = tuple(move for move in position.moves if values.get(move) == top)
    basis = f"proved: {top}" if isinstance(top, Outcome) else "estimated"
    return moves, f"Hint: {face_of(position).in_words(moves, MAX_NAMED)} ({basis})"

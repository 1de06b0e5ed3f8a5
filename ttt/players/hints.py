"""Advice for a human."""

from collections.abc import Mapping

from ttt import engine
from ttt.board import WIN, Position
from ttt.board.cells import list_cells
from ttt.search.outcomes import Outcome

Appraisal = Outcome | int  # A plain number is an estimate.
SECONDS = 1


def rank(appraisal: Appraisal) -> tuple[float, float]:
    """From worst to best. A win of unknown length is no quicker than one that is counted."""
    if not isinstance(appraisal, Outcome):
        return appraisal, -1  # A proved draw is better than an estimate of 0.
    if appraisal.value == WIN and appraisal.plies is None:
        return WIN - 0.5, 0  # Above every estimate, and below every counted win.
    return appraisal.rank


def hint(
    position: Position, values: Mapping[int, Appraisal] | None = None
) -> tuple[tuple[int, ...], str]:
    """The best moves by `values`, or by a new appraisal, and a sentence that names them."""
    if position.is_over:
        return (), "The game is over."
    values = values or engine.appraise(position, SECONDS)
    top = max(values.values(), key=rank)
    moves = tuple(sorted(move for move, appraisal in values.items() if appraisal == top))
    basis = f"proved: {top}" if isinstance(top, Outcome) else "estimated"
    return moves, f"Hint: {list_cells(position.rules, moves, most=6)} ({basis})"

"""The next few plies from a position, with what each move leads to."""

from __future__ import annotations

from dataclasses import dataclass, field

from ttt import engine
from ttt.board import Position, TooLargeError
from ttt.board.symmetry import fold_moves
from ttt.search.outcomes import Outcome

Verdict = Outcome | int  # A plain number is an estimate.

MAX_NODES = 2000


@dataclass
class Prospect:
    """A position, and the moves that lead on from it. Mirror-image moves are folded together."""

    position: Position
    cells: tuple[int, ...] = ()  # The move that led here, then its mirror images.
    verdict: Verdict | None = None  # For the side that made that move.
    children: list[Prospect] = field(default_factory=list)
    omitted: int = 0  # Weaker moves that a big board leaves no room for.

    @property
    def best(self) -> Prospect | None:
        return max(self.children, key=lambda child: rank(child.verdict), default=None)


def rank(verdict: Verdict | None) -> tuple[int, int]:
    return verdict.rank if isinstance(verdict, Outcome) else (verdict or 0, 0)


def outlook(position: Position, depth: int, seconds: float = 0.3) -> Prospect:
    """`depth` plies ahead. On a big board, `seconds` is the time for each position's moves."""
    root = Prospect(position)
    level, total = [root], 1
    for ply in range(depth):
        for prospect in level:
            _expand(prospect, _most_moves(position.rules.size, ply), seconds * (1 if ply else 3))
            total += len(prospect.children)
            if total > MAX_NODES:
                raise too_deep(depth)
        level = [child for prospect in level for child in prospect.children]
        if not level:
            break
    return root


def too_deep(depth: int) -> TooLargeError:
    return TooLargeError(
        f"At depth={depth} the picture has over {MAX_NODES:,} nodes. "
        "Use a smaller depth, or follow the search with ttt.step_through."
    )


def _most_moves(cells: int, ply: int) -> int:
    # The more cells, the more room a mini board needs to be legible.
    first, later = (9, 9) if cells <= 9 else (6, 3) if cells <= 36 else (3, 1)
    return later if ply else first


def _expand(prospect: Prospect, most: int, seconds: float) -> None:
    position = prospect.position
    if position.is_over:
        return
    verdicts = engine.appraise(position, seconds)
    groups = fold_moves(position)
    kept = sorted(groups, key=lambda move: rank(verdicts[move]), reverse=True)[:most]
    prospect.children = [
        Prospect(position.after(move), groups[move], verdicts[move]) for move in sorted(kept)
    ]
    prospect.omitted = len(position.moves) - sum(len(groups[move]) for move in kept)

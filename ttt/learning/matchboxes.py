"""MENACE, Donald Michie's machine of matchboxes and coloured beads."""

from collections.abc import Sequence
from functools import lru_cache

from ttt.board import DRAW, LOSS, WIN, Position, Rules
from ttt.board.rules import Shape
from ttt.checks import is_whole, quote
from ttt.learning.learner import Learner, Turn
from ttt.node import sign_for

Matchbox = dict[int, int]  # Beads by cell.


class Menace(Learner):
    """Keeps a box for each position up to symmetry, and moves by drawing a bead from it.

    beads:   for each move in a new box, on its first turn, its second... The last number repeats.
    rewards: the beads added for each move that it drew, after a win, a draw and a loss.
    """

    def __init__(
        self,
        rules: Rules | Shape | None = None,
        *,
        beads: Sequence[int] = (4, 3, 2, 1),
        rewards: Sequence[int] = (3, 1, -1),
        seed: int | None = None,
    ) -> None:
        super().__init__(rules, seed)
        if not _are_whole(beads) or min(beads, default=0) < 1:
            raise ValueError(
                f"beads must be whole numbers, 1 or more, as in (4, 3, 2, 1), not {quote(beads)}."
            )
        if not _are_whole(rewards) or len(rewards) != 3:
            raise ValueError(
                "rewards must be whole numbers for a win, a draw and a loss, as in (3, 1, -1), "
                f"not {quote(rewards)}."
            )
        self.beads, self.rewards = tuple(beads), tuple(rewards)

    def _box(self, twin: Position) -> Matchbox:
        return self.table.get(twin) or self._new_box(twin)

    def _new_box(self, twin: Position) -> Matchbox:
        count = self.beads[min(twin.ply // 2, len(self.beads) - 1)]
        return dict.fromkeys(distinct_moves(twin), count)

    def _weights(self, position: Position) -> dict[int, int]:
        twin, to_twin = position.canonical()
        box = self._box(twin)
        return {move: box[to_twin[move]] for move in position.moves if box.get(to_twin[move])}

    def _has_met(self, position: Position) -> bool:
        return position.canonical()[0] in self.table

    def _lessons(self, turns: list[Turn], end: Position) -> dict[Position, Matchbox]:
        rewards = dict(zip((WIN, DRAW, LOSS), self.rewards, strict=True))
        boxes = {}
        for position, move, _ in turns:
            if len(position.moves) == 1:
                continue  # The last free cell needs no box.
            reward = rewards[sign_for(position.turn, end) * end.utility]
            twin, to_twin = position.canonical()
            box, bead = dict(self._box(twin)), to_twin[move]
            box[bead] = max(0, box[bead] + reward)
            # A player has to move, so a box that runs empty is filled as new.
            boxes[twin] = box if any(box.values()) else self._new_box(twin)
        return boxes

    def _notes(self, position: Position) -> dict[str, dict[int, str]]:
        twin, to_twin = position.canonical()
        box = self._box(twin)
        moves = [move for move in position.moves if to_twin[move] in box]
        return {"beads": {move: str(box[to_twin[move]]) for move in moves}}


@lru_cache(maxsize=2**13)
def distinct_moves(position: Position) -> list[int]:
    """One of each set of mirror-image moves: at first a corner, an edge and the centre."""
    marks = position.marks
    mirrors = [  # The symmetries that leave this position as it is.
        symmetry
        for symmetry in position.rules.symmetries
        if tuple(marks[cell] for cell in symmetry) == marks
    ]
    return [move for move in position.moves if move == min(mirror[move] for mirror in mirrors)]


def _are_whole(numbers: object) -> bool:
    return isinstance(numbers, Sequence) and all(map(is_whole, numbers))

"""The nodes and the heuristic that the search lab hands out, which note what a search asks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ttt.classroom.grading.search_case import Case
from ttt.classroom.grading.search_trees import Spot
from ttt.node import Move, is_same

Path = tuple[Move, ...]


class Sightings:
    """What one search asked of its heuristic.

    With `hides_transpositions`, a position that is reached in another way passes for a new one.
    """

    def __init__(self, case: Case, hides_transpositions: bool = False) -> None:
        self.case, self.hides_transpositions = case, hides_transpositions
        self.asked: set[int | None] = set()  # The numbers of the positions.
        self.leaves: list[Path] = []  # The ways to the unfinished ones at the full depth, in order.
        self.heuristic = self._guess  # Kept alive, since a search may key its table by the id.

    @property
    def arguments(self) -> tuple[Watched, int, Any]:
        return Watched(self.case.root, (), self), self.case.depth, self.heuristic

    def _guess(self, node: Any) -> float:
        if isinstance(node, Watched):
            if node._seen is self and len(node._path) == self.case.depth and not node.is_over:
                self.leaves.append(node._path)
            node = node._spot
        self.asked.add(self.case.tree.number_of(node))
        return self.case.guess(node)


class Watched:
    """Passes for a node, and knows the way by which it was reached."""

    def __init__(self, spot: Spot, path: Path, seen: Sightings) -> None:
        self._spot, self._path, self._seen = spot, path, seen
        self.turn, self.is_over = spot.turn, spot.is_over

    @property
    def moves(self) -> Sequence[Move]:
        # Where the game gives a new list, a search may sort or shuffle it in place.
        return list(self._spot.moves) if self._spot.tree.gives_lists else self._spot.moves

    def after(self, move: Move) -> Watched:
        return Watched(self._spot.after(move), (*self._path, move), self._seen)

    @property
    def utility(self) -> float:
        return self._spot.utility

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(self._spot.node, name)
        if name == "promising_moves":  # Of those on offer.
            return lambda: [move for move in found() if move in self.moves]
        return found

    def __getitem__(self, index: Any) -> Any:
        node: Any = self._spot.node
        return node[index]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Watched):
            return False
        if self._seen.hides_transpositions or other._seen.hides_transpositions:
            return self._seen is other._seen and self._path == other._path
        mine, theirs = self._spot, other._spot
        is_same_game = mine.tree.favourites is theirs.tree.favourites
        return mine is theirs or (is_same_game and is_same(mine.node, theirs.node))

    def __hash__(self) -> int:
        return hash(self._spot.node)

    def __deepcopy__(self, memo: object) -> Watched:
        return self

    def __repr__(self) -> str:
        return repr(self._spot)

    def __str__(self) -> str:
        return str(self._spot)

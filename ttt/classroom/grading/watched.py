"""The nodes that the search lab hands out, which note what a search does with them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Any

from ttt.classroom.grading.search_cases import Case, Path
from ttt.node import Move, Node, is_same, key_of, moves_of, utility_of


class Sightings:
    """What one search did, in order."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._visited: dict[Path, None] = {}  # Scored or expanded.
        self._expanded: dict[Path, None] = {}
        self._scores: Counter[Path] = Counter()
        self.expanded_nodes: set[Hashable] = set()
        self.has_peeked = False  # It scored a node, and came to it again.
        self.guessed_at_end = False

    def guess(self, watched: Watched) -> int:
        """The heuristic that the student's function is given."""
        self.note_score(watched.path)
        self.guessed_at_end |= watched.is_over
        return self._case.guess(watched.node)

    def note_score(self, path: Path) -> None:
        self.has_peeked |= path in self._visited
        self._visited[path] = None
        self._scores[path] += 1

    def note_expansion(self, watched: Watched) -> None:
        if watched.path not in self._expanded:
            self.has_peeked |= watched.path in self._visited
        self._visited[watched.path] = self._expanded[watched.path] = None
        self.expanded_nodes.add(key_of(watched.node))

    def visited(self, counts_leaves: bool) -> list[Path]:
        return list(self._visited if counts_leaves else self._expanded)

    @property
    def spared_a_leaf(self) -> bool:
        """Whether it peeked at some leaf and never came back, though it did to others."""
        times = {count for path, count in self._scores.items() if len(path) == self._case.depth}
        return len(times) > 1 and self._case.depth > 1

    @property
    def deepest(self) -> int:
        return max(map(len, self._visited), default=0)


class Watched:
    """Passes for the node that it holds."""

    def __init__(self, node: Node, path: Path, seen: Sightings) -> None:
        self.node, self.path, self._seen = node, path, seen
        self.turn, self.is_over = node.turn, node.is_over

    @property
    def moves(self) -> tuple[Move, ...]:
        return () if self.is_over else moves_of(self.node)

    def after(self, move: Move) -> Watched:
        self._seen.note_expansion(self)
        return Watched(self.node.after(move), (*self.path, move), self._seen)

    @property
    def utility(self) -> float:
        self._seen.note_score(self.path)
        return utility_of(self.node)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.node, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Watched) and is_same(self.node, other.node)

    def __hash__(self) -> int:
        return hash(self.node)

    def __deepcopy__(self, memo: object) -> Watched:
        return self

    def __repr__(self) -> str:
        return repr(self.node)

    def __str__(self) -> str:
        return str(self.node)

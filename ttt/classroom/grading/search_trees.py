"""The top of a game's tree, worked out once for all the searches that the lab makes of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any

from ttt.node import Move, Node, key_of, moves_of, utility_of

WIDTH = 3  # The moves on offer in a tree that is narrowed.

Favourites = Mapping[Hashable, Sequence[Move]]  # For each side, the moves to offer it first.


def in_order(moves: Sequence[Move]) -> tuple[Move, ...]:
    """The same in every process, which a set's order is not. Whole numbers ascend."""
    return tuple(sorted(moves, key=lambda move: (len(repr(move)), repr(move))))


class Spot:
    """Passes for the node that it holds, and remembers its children."""

    def __init__(self, node: Node, tree: CaseTree, number: int | None = None) -> None:
        self.node, self.tree = node, tree
        self.number = number  # None past the levels that the tree has listed.
        self.turn, self.is_over = node.turn, node.is_over
        self.children: dict[Move, Spot] = {}

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return () if self.is_over else self.tree.moves_on_offer(self.node)

    def after(self, move: Move) -> Spot:
        return self.children.get(move) or Spot(self.node.after(move), self.tree)

    @cached_property
    def utility(self) -> float:
        return utility_of(self.node)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.node, name)

    def __repr__(self) -> str:
        return repr(self.node)

    def __str__(self) -> str:
        return str(self.node)


class CaseTree:
    """Its positions are numbered level by level, and a case's heuristic goes by those numbers.

    With `favourites` it is narrowed to a few moves at each node, so that a search can go deep, and
    meets many positions in two ways.
    """

    def __init__(self, start: Node, favourites: Favourites | None = None) -> None:
        self.favourites = favourites
        self.gives_lists = not start.is_over and isinstance(start.moves, list)
        self.root = Spot(start, self, 0)
        self.spots = {key_of(start): self.root}
        self._levels = [Counter([self.root])]

    def level(self, ply: int) -> Counter[Spot]:
        """The positions that many plies down, each with the number of ways to it."""
        while len(self._levels) <= ply:
            below = Counter[Spot]()
            for spot, ways in self._levels[-1].items():
                for move in spot.moves:
                    if move not in spot.children:
                        spot.children[move] = self._spot_for(spot.node.after(move))
                    below[spot.children[move]] += ways
            self._levels.append(below)
        return self._levels[ply]

    def down_to(self, depth: int) -> list[Spot]:
        """The positions within that many plies, by number."""
        return list({spot: None for ply in range(depth + 1) for spot in self.level(ply)})

    def depth_within(self, most_depth: int, most_lines: int) -> int:
        """How deep it can be searched before a level has too many lines of play, or none."""
        for depth in range(most_depth):
            lines = sum(ways * len(spot.moves) for spot, ways in self.level(depth).items())
            if lines == 0 or (lines > most_lines and depth > 0):
                return depth
        return most_depth

    def number_of(self, node: Any) -> int | None:
        """A search may have kept the node from another tree."""
        if isinstance(node, Spot):
            if node.tree is self and node.number is not None:
                return node.number
            node = node.node
        spot = self.spots.get(key_of(node))
        return spot.number if spot else None

    def moves_on_offer(self, node: Node) -> tuple[Move, ...]:
        legal = in_order(moves_of(node))
        if self.favourites is None:
            return legal
        favourites = [move for move in self.favourites.get(node.turn, ()) if move in legal]
        return in_order(list(dict.fromkeys([*favourites, *legal]))[:WIDTH])

    def _spot_for(self, node: Node) -> Spot:
        key = key_of(node)
        if key not in self.spots:
            self.spots[key] = Spot(node, self, len(self.spots))
        return self.spots[key]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process lists the levels again, if it needs them."""
        return CaseTree, (self.root.node, self.favourites)

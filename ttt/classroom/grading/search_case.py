"""One search that the lab asks for, with its right answer."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, isclose
from random import Random
from typing import Any

from ttt.classroom.grading.search_trees import WIDTH, CaseTree, Spot
from ttt.node import Heuristic, Move, sign_for, win_value

Answer = tuple[float, Move]
SearchFunction = Callable[[Any, int, Heuristic], Any]


@dataclass(frozen=True, eq=False)
class Case:
    """Its guesses are meaningless on purpose, so that only a right search gets the right value."""

    tree: CaseTree
    depth: int
    hundredths: array[int]  # The guess at each of the tree's positions, by number.

    @classmethod
    def scrambled(cls, tree: CaseTree, depth: int, seed: int, has_ties: bool = False) -> Case:
        most = _largest_guess(tree)
        values = [-most, -most // 2, 0, most // 2, most] if has_ties else range(-most, most + 1)
        return cls(
            tree, depth, array("b", Random(seed).choices(values, k=len(tree.down_to(depth))))
        )

    @property
    def root(self) -> Spot:
        self.tree.level(self.depth)
        return self.tree.root

    @property
    def arguments(self) -> tuple[Spot, int, Heuristic]:
        return self.root, self.depth, self.guess

    def guess(self, node: Any) -> float:
        number = self.tree.number_of(node)
        if number is None or number >= len(self.hundredths):
            return _largest_guess(self.tree) // 3 / 100  # Past the case's depth.
        return self.hundredths[number] / 100

    @property
    def horizon(self) -> list[Spot]:
        """The positions at which minimax asks the heuristic."""
        return [spot for spot in self.tree.level(self.depth) if not spot.is_over]

    # The key: plain minimax.

    @property
    def value(self) -> float:
        return self.value_of(self.root, self.depth)

    @cached_property
    def move_values(self) -> dict[Move, float]:
        moves = self.root.moves if self.depth else ()
        return {move: self.worth(self.root, move, self.depth) for move in moves}

    @property
    def best_moves(self) -> list[Move]:
        return [move for move, worth in self.move_values.items() if worth == self.value]

    def accepts(self, answer: Answer) -> bool:
        value, move = answer
        return self.accepts_value(value) and move in (self.best_moves or [None])

    def accepts_value(self, value: float) -> bool:
        return isclose(value, self.value, abs_tol=1e-9)

    def value_of(self, spot: Spot, depth: int) -> float:
        if spot.is_over:
            return spot.utility
        if depth == 0:
            return self.guess(spot)
        if (spot, depth) not in self._values:
            self._values[spot, depth] = max(self.worth(spot, move, depth) for move in spot.moves)
        return self._values[spot, depth]

    def worth(self, spot: Spot, move: Move, depth: int) -> float:
        child = spot.after(move)
        return sign_for(spot.turn, child) * self.value_of(child, depth - 1)

    @cached_property
    def _values(self) -> dict[tuple[Spot, int], float]:
        return {}

    def overturning(self, answer: Answer, asked: Collection[int | None]) -> Case | None:
        """A case in which `answer` is wrong, though all the guesses that were `asked` are the same.

        There is one just when the answer was right by luck, from a search that skipped too much.
        """
        skipped = [spot for spot in self.horizon if spot.number not in asked]
        most = _largest_guess(self.tree)
        for for_the_root in (most, -most) if skipped else ():
            hundredths = array("b", self.hundredths)
            for spot in skipped:
                assert spot.number is not None
                hundredths[spot.number] = for_the_root * sign_for(self.root.turn, spot)
            other = replace(self, hundredths=hundredths)
            if not other.accepts(answer):
                return other
        return None

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the values that it has worked out."""
        return Case, (self.tree, self.depth, self.hundredths)

    def __str__(self) -> str:
        narrowed = "" if self.tree.favourites is None else f", offered {WIDTH} moves at each node,"
        return f"at depth {self.depth}{narrowed}"


def _largest_guess(tree: CaseTree) -> int:
    """In hundredths. It is short of a win, at which a right search may stop."""
    return ceil(100 * min(1, win_value(tree.root.node))) - 1

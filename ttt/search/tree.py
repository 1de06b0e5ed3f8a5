"""The game trees of textbooks, with numbers at the leaves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Sized
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import isnan
from typing import Any

from ttt.checks import IllegalMoveError, TooLargeError, check_whole, is_whole, quote, seeded
from ttt.drawing.numbers import number
from ttt.node import column_name, sign_for
from ttt.reading.branches import read_chances, read_node, read_turns, refusal

MAX_LEVELS = 64
MAX_NODES = 200_000
IN_TURN = ("MAX", "MIN")


class Tree:
    """`Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])`. Every number is in MAX's view.

    `turns` says who moves at each level, repeating: "MAX", "MIN" or "CHANCE". A node is a number,
    a list of nodes, or a dict with any of `name`, `action` (its edge's label), `children`, `turn`,
    `p` (its chance) and `value` (a leaf's worth, or a guess for a depth limit).
    A move is a child's index. Branches may differ in length and depth.
    """

    name: str  # Empty for a leaf that was given none.
    action: str
    turn: str
    ply: int
    plies_left: int
    value: float | None  # As written; see `true_value` for what a search finds.
    children: tuple[Tree, ...]
    chances: tuple[Fraction, ...]  # One for each child of a chance node.

    def __init__(self, branches: Any, *, turns: Sequence[str] = IN_TURN) -> None:
        self._grow(branches, (), read_turns(turns), count(1))
        taken = {node.name for node in self.walk()}
        letters = (column_name(n).upper() for n in count())
        unused = (name for name in letters if name not in taken)
        for node in self.walk():
            if node.children and not node.name:
                node.name = next(unused)

    @staticmethod
    def random(
        depth: int = 3,
        branching: int = 2,
        *,
        seed: int | None = None,
        leaves: tuple[int, int] = (0, 20),
    ) -> Tree:
        """An even tree whose leaves are whole numbers in the inclusive range `leaves`."""
        check_whole("depth", depth, 0)
        check_whole("branching", branching, 1)
        if depth > MAX_LEVELS or branching**depth > MAX_NODES:
            raise TooLargeError(
                f"depth={depth} with branching={branching} is too large: "
                f"a Tree has at most {MAX_LEVELS} levels and {MAX_NODES:,} nodes."
            )
        is_pair = isinstance(leaves, Sized) and len(leaves) == 2 and all(map(is_whole, leaves))
        if not is_pair or leaves[0] > leaves[1]:
            raise ValueError(
                f"leaves must be (lowest, highest), as in (0, 20), not {quote(leaves)}."
            )
        chance = seeded(seed)

        def grow(levels: int) -> Any:
            if levels == 0:
                return chance.randint(*leaves)
            return [grow(levels - 1) for _ in range(branching)]

        return Tree(grow(depth))

    @staticmethod
    def exercises(
        count: int,
        depth: int = 3,
        branching: int = 3,
        *,
        pruned: int | None = None,
        seed: int | None = None,
    ) -> list[Tree]:
        """Different trees, each with one best move, of which alpha-beta prunes `pruned` leaves.

        That holds whether or not it cuts on ties. The default is half of the most that it can.
        """
        from ttt.classroom.exam_trees import equally_hard

        return equally_hard(count, depth, branching, pruned, seed)

    @property
    def is_over(self) -> bool:
        return not self.children

    @property
    def leaf(self) -> float:
        return self.value or 0

    @property
    def utility(self) -> float:
        """A leaf's value for the side to move."""
        return sign_for("MAX", self) * self.leaf

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(range(len(self.children)))

    def after(self, move: int) -> Tree:
        if not is_whole(move) or not 0 <= move < len(self.children):
            raise IllegalMoveError(
                f"{quote(move)} is not a move here. Moves: {quote(list(self.moves))}."
            )
        return self.children[move]

    @cached_property
    def true_value(self) -> float:
        """Expectiminimax, in MAX's view."""
        values = [child.true_value for child in self.children]
        if self.chances:
            return self.average(values)
        if self.is_over:
            return self.leaf
        return max(values) if self.turn == "MAX" else min(values)

    def average(self, values: Iterable[float]) -> float:
        """Of a value for each child, weighted by their chances if they have any."""
        chances = self.chances or [Fraction(1, len(self.children))] * len(self.children)
        total = float(sum(p * value for p, value in zip(chances, values, strict=True) if p))
        if self.chances and isnan(total):
            raise ValueError(f"Node {self} has no average: it leads to both inf and -inf.")
        return int(total) if total.is_integer() else total

    def guess(self) -> float:
        """For the side to move: the value written here, or else that of playing at random."""
        if self.value is not None:
            return self.utility
        guesses = [sign_for("MAX", child) * child.guess() for child in self.children]
        return sign_for("MAX", self) * self.average(guesses)

    def promising_moves(self) -> list[int]:
        """Perfect ordering. A textbook tree offers no clues, so this looks at the answers."""
        sign = sign_for("MAX", self)
        return sorted(self.moves, key=lambda move: -sign * self.after(move).true_value)

    def move_name(self, move: int) -> str:
        return self.after(move).action or f"branch {move + 1}"

    def walk(self) -> Iterator[Tree]:
        """Every node, level by level."""
        level = [self]
        while level:
            yield from level
            level = [child for node in level for child in node.children]

    def tolist(self) -> Any:
        """The tree as it was written, but for `turns`."""
        node = dict(self._written)
        if self.children:
            node["children"] = [child.tolist() for child in self.children]
        if len(node) > 1:
            return node
        return node["children"] if self.children else node["value"]

    def __str__(self) -> str:
        return self.name or number(self.leaf)

    def __repr__(self) -> str:
        if self._turns == IN_TURN:
            return f"Tree({self.tolist()})"
        start = self.ply % len(self._turns)
        turns = self._turns[start:] + self._turns[:start]
        return f"Tree({self.tolist()}, {turns=})"

    def _grow(
        self, branches: Any, path: tuple[int, ...], turns: tuple[str, ...], counter: Iterator[int]
    ) -> Tree:
        if len(path) > MAX_LEVELS:
            raise TooLargeError(f"The tree is nested deeper than the limit of {MAX_LEVELS} levels.")
        if next(counter) > MAX_NODES:
            raise TooLargeError(f"The tree is larger than the limit of {MAX_NODES:,} nodes.")
        node = read_node(branches, path)
        self.children = tuple(
            Tree.__new__(Tree)._grow(branch, (*path, move), turns, counter)
            for move, branch in enumerate(node.pop("children", ()))
        )
        self._written, self._turns = node, turns
        self.name, self.action = str(node.get("name", "")), str(node.get("action", ""))
        self.value, self.ply = node.get("value"), len(path)
        self.turn = node.get("turn", turns[self.ply % len(turns)]).upper()
        self.plies_left = max((child.plies_left + 1 for child in self.children), default=0)
        given = [child._written.get("p") for child in self.children]
        if self.turn != "CHANCE" and any(p is not None for p in given):
            cause = f'its children have a p, but it is {self.turn}\'s. Give it "turn": "CHANCE".'
            raise refusal(node, path, cause)
        is_chance = self.turn == "CHANCE" and self.children
        self.chances = tuple(read_chances(node, given, path)) if is_chance else ()
        return self

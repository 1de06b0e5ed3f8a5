"""The searches that the lab asks for, with their right answers and some mistaken ones."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import Any, NamedTuple
from zlib import crc32

from ttt.node import ByNode, Move, Node, key_of, moves_of, name_of_game, sign_for, utility_of

GAMES, SEED = 12, 0
MAX_DEPTH, MAX_LEAVES, MAX_PLIES = 4, 3_000, 200
SPREADS = (41, 5)  # How many values a heuristic takes. With few, there are many ties.

Path = tuple[Move, ...]


class Slips(NamedTuple):
    """What a search gets wrong. By default, nothing."""

    extra_depth: int = 0
    guesses_at_end: str = "never"
    negates: bool = True  # A child's value.
    negates_result: bool = False
    negates_guess: bool = False
    negates_utility: bool = False
    keeps_roots_view: bool = (
        False  # It takes each leaf's value for the root's, whoever moves there.
    )
    picks: Callable[..., float] = max


RIGHT = Slips()


@dataclass
class Case:
    root: Node
    depth: int
    spread: int
    _guesses: ByNode[int] = field(default_factory=ByNode, repr=False)
    _values: dict[Hashable, float] = field(default_factory=dict, repr=False)

    def guess(self, node: Node) -> int:
        """Meaningless on purpose, so that only a right search gets the right value."""
        if node not in self._guesses:
            self._guesses[node] = crc32(str(node).encode()) % self.spread - self.spread // 2
        return self._guesses[node]

    def value(self, slips: Slips = RIGHT) -> float:
        value = self._value(self.root, max(0, self.depth + slips.extra_depth), slips)
        return -value if slips.negates_result else value

    def move_values(self) -> dict[Move, float]:
        if self.root.is_over or self.depth == 0:
            return {}
        return {move: self._worth(self.root, move, self.depth) for move in moves_of(self.root)}

    def best_moves(self) -> list[Move]:
        return [move for move, value in self.move_values().items() if value == self.value()]

    def _value(self, node: Node, depth: int, slips: Slips) -> float:
        if node.is_over or depth == 0:
            return self._leaf_value(node, depth, slips)
        key = key_of(node), depth, slips
        if key not in self._values:
            values = [self._worth(node, move, depth, slips) for move in moves_of(node)]
            self._values[key] = slips.picks(values)
        return self._values[key]

    def _worth(self, node: Node, move: Move, depth: int, slips: Slips = RIGHT) -> float:
        child = node.after(move)
        sign = sign_for(node.turn, child) if slips.negates else 1
        return sign * self._value(child, depth - 1, slips)

    def _leaf_value(self, node: Node, depth: int, slips: Slips) -> float:
        guesses_anyway = {"never": False, "at the horizon": depth == 0, "always": True}
        if node.is_over and not guesses_anyway[slips.guesses_at_end]:
            value = -utility_of(node) if slips.negates_utility else utility_of(node)
        else:
            value = -self.guess(node) if slips.negates_guess else self.guess(node)
        return value * sign_for(self.root.turn, node) if slips.keeps_roots_view else value

    def visits(self, ranks: Mapping[Path, int], counts_leaves: bool, clips: bool = False) -> int:
        """Those of alpha-beta that does not cut on ties, and tries moves in the order of `ranks`.

        With `clips` it is fail-hard: an inner node's value is kept within its window.
        """

        def count(node: Node, path: Path, alpha: float, beta: float) -> int:
            depth = self.depth - len(path)
            if node.is_over or depth == 0:
                return 1 if counts_leaves else 0
            total = 1
            for move in sorted(moves_of(node), key=lambda move: ranks[*path, move]):
                child, value = node.after(move), self._worth(node, move, depth)
                window = (alpha, beta) if child.turn == node.turn else (-beta, -alpha)
                total += count(child, (*path, move), *window)
                if clips and depth > 1 and not child.is_over:
                    value = min(value, beta)
                if value > beta:
                    break
                alpha = max(alpha, value)
            return total

        return count(self.root, (), -inf, inf)

    def size(self, counts_leaves: bool) -> int:
        """Of the whole tree."""
        return sum(
            1 for _, is_leaf in self._walk(self.root, self.depth) if counts_leaves or not is_leaf
        )

    def inner_positions(self) -> int:
        visited = self._walk(self.root, self.depth)
        return len({key_of(node) for node, is_leaf in visited if not is_leaf})

    def _walk(self, node: Node, depth: int) -> Iterator[tuple[Node, bool]]:
        is_leaf = node.is_over or depth == 0
        yield node, is_leaf
        for move in () if is_leaf else moves_of(node):
            yield from self._walk(node.after(move), depth - 1)

    def __str__(self) -> str:
        return f"at depth {self.depth} with scrambled({self.spread})"


def cases_for(start: Node) -> list[Case]:
    """From seeded random games: an early position, one near the end, and one between."""
    if start.is_over:
        raise ValueError(
            f"This game of {name_of_game(start)} is over, so there is nothing to search."
        )
    chance, cases = Random(SEED), []
    for number in range(GAMES):
        game: list[Any] = [start]
        while not game[-1].is_over and len(game) < MAX_PLIES:
            game.append(game[-1].after(chance.choice(moves_of(game[-1]))))
        early, between, late = (
            game[number % 3 % (len(game) - 1)],
            game[len(game) // 2 - 1],
            game[-2],
        )
        before_late = game[max(0, len(game) - 3)]
        for root, depth in ((early, MAX_DEPTH), (between, 3), (before_late, 2), (late, 1)):
            while depth > 1 and len(moves_of(root)) ** depth > MAX_LEAVES * (
                20 if depth == 2 else 1
            ):
                depth -= 1
            cases.append(Case(root, depth, SPREADS[number % 2]))
    cases.append(Case(start, 0, SPREADS[0]))
    if game[-1].is_over:
        cases.append(Case(game[-1], 2, SPREADS[0]))
    return sorted(cases, key=lambda case: case.depth)

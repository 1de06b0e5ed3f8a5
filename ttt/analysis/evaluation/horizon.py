"""The searches of many positions at once, laid out so that other guesses cost no new search."""

from collections.abc import Hashable, Iterator, Sequence
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ttt.checks import TooLargeError
from ttt.node import Node, key_of, moves_of, sign_for, utility_of
from ttt.search.deepening import LARGEST_GUESS, LEAST_RESULT, SHRINK
from ttt.work import current_watch, progress

MAX_POSITIONS = 1_000_000  # About half a gigabyte while they are listed.

Numbers = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Choices:
    """The moves of many positions lie end to end in one array. This says whose each is."""

    def __init__(self, counts: Sequence[int]) -> None:
        self.counts = np.array(counts)
        self.firsts = self.counts.cumsum() - self.counts
        self.total = int(self.counts.sum())

    def most(self, by_move: Numbers) -> Numbers:
        """For each position, the most that any of its moves has."""
        return np.maximum.reduceat(by_move, self.firsts)

    def are_best(self, by_move: Numbers) -> Flags:
        """For each move, whether it has the most in its position."""
        are_best: Flags = by_move == self.most(by_move).repeat(self.counts)
        return are_best

    def first_best(self, by_move: Numbers) -> NDArray[np.intp]:
        """For each position, the place of the first move that has the most."""
        places = np.flatnonzero(self.are_best(by_move))
        return np.array(places[places.searchsorted(self.firsts)])


class Horizon:
    """All that lies within `depth` plies of some unfinished `roots`.

    `unfinished` lists those positions, the roots first, and `plies` says how far off each lies.
    """

    def __init__(self, roots: Sequence[Node], depth: float = inf) -> None:
        nodes: list[Any] = list(roots)
        plies = [0] * len(nodes)
        rows: dict[Hashable, int] = {key_of(node): row for row, node in enumerate(nodes)}
        parents, counts, children, signs = [], [], [], []
        with progress("Looking ahead", "positions") as job:
            for row, node in enumerate(nodes):  # The list grows as it is read.
                if plies[row] == depth:
                    break
                if node.is_over:
                    continue
                moves = moves_of(node)
                for child in map(node.after, moves):
                    children.append(rows.setdefault(key_of(child), len(nodes)))
                    signs.append(sign_for(node.turn, child))
                    if children[-1] == len(nodes):
                        nodes.append(child)
                        plies.append(plies[row] + 1)
                parents.append(row)
                counts.append(len(moves))
                _check_room(len(nodes))
                job.advance(len(nodes) - job.done)

        self._parents, self._choices = np.array(parents), Choices(counts)
        self._children, self._signs = np.array(children), np.array(signs)
        self._results = np.array([utility_of(at) if at.is_over else 0 for at in nodes], float)
        self._unfinished_rows = np.flatnonzero([not node.is_over for node in nodes])
        self.unfinished = [nodes[row] for row in self._unfinished_rows]
        self.plies = [plies[row] for row in self._unfinished_rows]

    def true_values(self) -> Numbers:
        """Of every move, if the horizon holds the whole game. Endless play is a draw."""
        sweeps = self._sweeps(np.zeros(len(self.unfinished)))
        shallower = next(sweeps)
        while not np.array_equal(deeper := next(sweeps), shallower):
            shallower = deeper
        return deeper + 0.0  # A draw is never minus zero.

    def favourites(self, guesses: Numbers, choices: Choices) -> Iterator[Flags]:
        """At depth 1, 2 and so on, which of the first positions' moves `players.alpha_beta` offers.

        `guesses` has one for each unfinished position.
        """
        shallower = np.full(choices.total, np.nan)
        seen_since = np.zeros(choices.total)
        for depth, sweep in enumerate(self._sweeps(guesses), 1):
            values = sweep[: choices.total]
            seen_since[values != shallower] = depth
            # The winner hurries, and the loser delays.
            haste = np.where(abs(values) > LEAST_RESULT, -np.sign(values) * seen_since, 0)
            yield choices.are_best(np.where(choices.are_best(values), haste, -inf))
            shallower = values

    def _sweeps(self, guesses: Numbers) -> Iterator[Numbers]:
        """What each move seems worth. Each sweep deepens every position's search by a ply."""
        seen = self._results.copy()
        seen[self._unfinished_rows] = guesses.clip(-LARGEST_GUESS, LARGEST_GUESS) * SHRINK
        while True:
            current_watch().check()
            by_move = self._signs * seen[self._children]
            yield by_move
            seen[self._parents] = self._choices.most(by_move)


def _check_room(positions: int) -> None:
    if positions > MAX_POSITIONS:
        raise TooLargeError(
            f"These searches hold over {MAX_POSITIONS:,} positions. Choose less depth, or fewer "
            "positions, as in sample=200."
        )

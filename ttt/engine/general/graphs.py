"""The positions of any game and the moves between them, listed within a limit."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import Any, TypeVar

import numpy as np

from ttt.checks import TooLargeError, quote
from ttt.node import Move, Node, key_of, moves_of, name_of_game, side_of, utility_of
from ttt.work import current_watch

MAX_POSITIONS = 2_000_000
MAX_BYTES = 1_600_000_000  # With Python and its libraries, that stays within 2 GB.
# What scoring will need, beyond the list itself.
BYTES_A_POSITION, BYTES_A_MOVE = 100, 20
PAUSE_EVERY = 500  # Moves.

# How `seems_too_large` samples: it keeps so many positions, of games cut off after so many plies.
SAMPLE, SAMPLED_PLIES = 6_000, 200
SECOND_OPINION = 60_000  # The positions listed when it is asked again, about those still to come.

Item = TypeVar("Item")


class Room:
    """The positions and the memory that one listing may take, counted from now."""

    def __init__(self, start: Node) -> None:
        self._start, self._before = start, _bytes_in_use()

    def check(self, positions: int, moves: int = 0) -> None:
        if positions > MAX_POSITIONS:
            raise too_many(self._start, f"it has more than {MAX_POSITIONS:,} positions")
        taken = _bytes_in_use() - self._before
        if taken + BYTES_A_POSITION * positions + BYTES_A_MOVE * moves > MAX_BYTES:
            reason = f"its first {positions:,} positions fill {MAX_BYTES / 1e9:g} GB"
            raise too_many(self._start, reason)


def _bytes_in_use() -> int:
    try:
        import psutil
    except ImportError:  # As in a browser's Python. Then only the positions are limited.
        return 0
    return int(psutil.Process().memory_info().rss)


def too_many(start: Node, reason: str) -> TooLargeError:
    return TooLargeError(
        f"{name_of_game(start)} is too large to list: {reason}. Start from a later position, take "
        "an estimated move from ttt.players.best, or sample games with ttt.analysis.tournament."
    )


class Graph:
    """Every position that can follow `start`, nearest first. A position's number is its row.

    `follow` gives the moves to follow from an unfinished position. `pause` is called often with
    the number of positions so far, and may raise to give up.
    """

    def __init__(
        self,
        start: Node,
        pause: Callable[[int], object],
        follow: Callable[[Any], Iterable[Move]] = moves_of,
    ) -> None:
        self.nodes: list[Node] = [start]
        self.rows: dict[Hashable, int] = {key_of(start): 0}
        self.side = side_of(start)
        self.first_moves = bytearray()  # For each row: is it the turn of the side that starts?
        self.endings: dict[int, float] = {}  # For each finished row: its utility for that side.
        # The rows that each move leads to, end to end. Row n's are from starts[n] to starts[n + 1].
        self.children, self.starts = array("i"), array("i", [0])
        try:
            self._list(pause, follow)
        except BaseException:
            self.nodes.clear()  # A notebook keeps its last traceback, and all that it refers to.
            self.rows.clear()
            raise

    def __len__(self) -> int:
        return len(self.nodes)

    def children_of(self, row: int) -> Sequence[int]:
        return self.children[self.starts[row] : self.starts[row + 1]]

    def parents_of(self, row: int) -> Sequence[int]:
        """A row for each move that leads here."""
        parents, starts = self._backwards
        return parents[starts[row] : starts[row + 1]]

    def move_counts(self) -> list[int]:
        counts: list[int] = np.diff(self.starts).tolist()
        return counts

    def leading_only_to(self, goals: Collection[int]) -> Iterator[int]:
        """The other rows from which all play comes to one of `goals`, each after its children."""
        open_moves, reached = self.move_counts(), list(goals)
        for row in checked(reached):  # The list grows as it is read.
            for parent in self.parents_of(row):
                open_moves[parent] -= 1
                if open_moves[parent] == 0 and parent not in goals:
                    reached.append(parent)
                    yield parent

    def leading_to(self, goals: Collection[int]) -> set[int]:
        """Those rows, and all from which some play comes to one of them."""
        found, reached = set(goals), list(goals)
        for row in checked(reached):  # The list grows as it is read.
            new = set(self.parents_of(row)) - found
            found |= new
            reached += new
        return found

    def lines_of_play(self, unfinished_too: bool) -> int:
        """The games from the start, or the nodes of their tree. Play must not repeat."""
        lines = dict.fromkeys(self.endings, 1)
        for row in self.leading_only_to(self.endings):
            lines[row] = unfinished_too + sum(lines[child] for child in self.children_of(row))
        return lines[0]

    @cached_property
    def can_repeat(self) -> bytearray:
        """For each row: can play go on for ever from there?"""
        can_repeat = bytearray([True]) * len(self)
        for row in chain(self.endings, self.leading_only_to(self.endings)):
            can_repeat[row] = False
        return can_repeat

    @cached_property
    def _backwards(self) -> tuple[memoryview, memoryview]:
        """As `children` and `starts`, with every move turned round."""
        children = np.asarray(self.children)
        movers = np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))
        parents = movers[children.argsort()]
        starts = np.append(0, np.bincount(children, minlength=len(self)).cumsum())
        return parents.data, starts.data

    def _list(
        self, pause: Callable[[int], object], follow: Callable[[Any], Iterable[Move]]
    ) -> None:
        nodes, rows, children = self.nodes, self.rows, self.children
        room, first = Room(nodes[0]), self.side
        sides, next_pause = {first}, PAUSE_EVERY
        wants_second_opinion = follow is moves_of
        for row, node in enumerate(nodes):  # The list grows as it is read.
            side = side_of(node)
            sides.add(side)
            self.first_moves.append(side == first)
            if node.is_over:
                self.endings[row] = utility_of(node) if side == first else -utility_of(node)
            else:
                for move in follow(node):
                    try:
                        child = node.after(move)
                        child_row = rows.setdefault(key_of(child), len(nodes))
                    except Exception as error:
                        error.add_note(f"The move was {quote(move)}, in {quote(node)}.")
                        raise
                    if child_row == len(nodes):
                        nodes.append(child)
                    children.append(child_row)
            self.starts.append(len(children))
            if row + len(children) >= next_pause:
                next_pause = row + len(children) + PAUSE_EVERY
                room.check(len(nodes), len(children))
                pause(len(nodes))
                if wants_second_opinion and len(nodes) > SECOND_OPINION:
                    wants_second_opinion = False
                    # Games from one start share its forced lines. From many, they meet far less.
                    if seems_too_large(*nodes[row:]):
                        raise _far_too_many(nodes[0])
        room.check(len(nodes), len(children))
        if len(sides) > 2:
            raise ValueError(
                f"turn must name one of two sides, but it takes each of {quote(sides)}."
            )


def checked(items: Iterable[Item], every: int = 10_000) -> Iterator[Item]:
    """The items, with a look at the watch now and then, so that a long loop can be stopped."""
    watch = current_watch()
    for count, item in enumerate(items):
        if count % every == 0:
            watch.check()
        yield item


def seems_too_large(*starts: Node) -> bool:
    """A quick test, by the birthday problem: do random games all but never meet?

    Among 6,000 positions drawn from 2,000,000, nine pairs are expected to be equal, and more if
    some positions are likelier than others. So a game that fits hardly ever shows fewer than two.
    """
    seen = Counter[Hashable]()
    meetings = 0
    for key in map(key_of, islice(_middle_games(starts), SAMPLE)):
        meetings += seen[key]
        if meetings >= 2:
            return False
        seen[key] += 1
    return True


def check_seems_to_fit(start: Node) -> Node:
    if seems_too_large(start):
        raise _far_too_many(start)
    return start


def _far_too_many(start: Node) -> TooLargeError:
    return too_many(start, f"random games show that it has over {MAX_POSITIONS:,} positions")


def _middle_games(starts: Sequence[Node]) -> Iterator[Node]:
    """Of one random game after another. Games meet in the opening, and some again at the end."""
    chance, watch = Random(0), current_watch()
    while True:
        watch.check()
        game = [chance.choice(starts)]
        while not game[-1].is_over and len(game) < SAMPLED_PLIES:
            game.append(game[-1].after(chance.choice(moves_of(game[-1]))))
        yield from game[len(game) // 3 : 1 + 3 * len(game) // 4]

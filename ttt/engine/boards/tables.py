"""Every position of a board of up to 16 cells, solved: the whole-game table.

A forward pass lists the positions ply by ply, and a backward pass scores them from the end of the
game. Both work on one representative of each symmetry class, a whole ply at a time, in numpy.

    table = whole_game(rules)
    table.outcomes(position)    # {cell: Outcome}, whichever side started
    table.classes               # Rows: one for each symmetry class
    table.children[ply]         # Where each move of each unfinished class leads
    table.moves(ply)            # The cells of those moves
    table.positions()           # Every position, with its class and its good moves

The rows describe games that X starts. For games that O starts, swap the halves of each key.
"""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttt.board import DRAW, LOSS, WIN, Position, Rules
from ttt.checks import TooLargeError
from ttt.search.limits import most_positions
from ttt.search.outcomes import Outcome
from ttt.work import current_watch

MAX_TABLE_CELLS = 16
CLASSES_KEPT = 6_000_000  # About 300 MB: all the rules of 4x4, or a great many smaller boards.

# A key holds a whole position:  bits 31..16 are X's cells, bits 15..0 are O's.
Keys = NDArray[np.uint32]
_O_HALF = 0xFFFF


class Rows(NamedTuple):
    """Parallel arrays, sorted by ply and then by key. X moves when `ply` is even."""

    keys: Keys
    ply: NDArray[np.int8]
    is_over: NDArray[np.bool_]
    value: NDArray[np.int8]  # 100, 0 or -100 for the side to move, finished positions included.
    plies: NDArray[np.int8]  # To the end of a won or lost game; 0 wherever `value` is 0.
    paths: NDArray[np.int64]  # The orders of moves that lead to this one position.
    twins: NDArray[np.int16]  # The positions in its class, itself included.


class Positions(NamedTuple):
    """Parallel arrays with every position, sorted by ply and then by key."""

    keys: Keys
    rows: NDArray[np.int32]  # Of its class.
    best: NDArray[np.uint16]  # Moves, as a bit set: the quickest wins or the slowest losses.
    keeping: NDArray[np.uint16]  # All the moves that keep the value.


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A solved game. Its arrays are shared between callers, and so are read-only."""

    rules: Rules
    classes: Rows  # Each class stands as its least key, as in `canonical`.
    starts: tuple[int, ...]  # Ply n fills rows starts[n] to starts[n + 1] of `classes`.
    # For each ply, [move, unfinished class]: a row of `classes`. Moves go by cell, ascending.
    # Under gravity a class with full columns has fewer moves, and repeats its first to fill up.
    children: tuple[NDArray[np.int32], ...]
    _images: Keys

    def outcomes(self, position: Position) -> dict[int, Outcome]:
        """Each move's exact value and distance."""
        moves = position.moves
        if not moves:
            return {}
        key, shift = _key_of(position), _shift(position.ply)
        rows = self._rows([key | (1 << (move + shift)) for move in moves], position.ply + 1)
        values, distances = self.classes.value[rows].tolist(), self.classes.plies[rows].tolist()
        return {
            move: Outcome(-value, None if value == DRAW else plies + 1)
            for move, value, plies in zip(moves, values, distances, strict=True)
        }

    def moves(self, ply: int) -> Keys:
        """Beside `children[ply]`: each move's cell as a bit, or 0 where a move only fills up."""
        rows = slice(*self.starts[ply : ply + 2])
        return _moves(self.rules, self.classes.keys[rows][~self.classes.is_over[rows]], ply)

    def row_of(self, position: Position) -> int:
        """Its class's row in `classes`, whichever side started."""
        return int(self._rows([_key_of(position)], position.ply)[0])

    def _rows(self, keys: list[int], ply: int) -> NDArray[np.intp]:
        start, end = self.starts[ply : ply + 2]
        least = _twins(self._images, np.array(keys, np.uint32)).min(0)
        return np.asarray(start + self.classes.keys[start:end].searchsorted(least))

    def endings(self, position: Position) -> tuple[int, ...]:
        """The games from here that the mover wins, draws and loses; and their tree's nodes."""
        return tuple(self._endings[:, self.row_of(position)].tolist())

    @cached_property
    def _endings(self) -> NDArray[np.int64]:
        value, is_over = self.classes.value, self.classes.is_over
        counts = np.ones((4, len(value)), np.int64)
        counts[:3] = [is_over & (value == result) for result in (WIN, DRAW, LOSS)]
        for ply in reversed(range(len(self.children))):
            start, end = self.starts[ply : ply + 2]
            rows = start + np.flatnonzero(~is_over[start:end])
            is_move = self.moves(ply) != 0
            for ours, theirs in enumerate((2, 1, 0, 3)):  # Their losses are our wins.
                counts[ours, rows] += counts[theirs].take(self.children[ply]).sum(0, where=is_move)
        return counts

    def scores(self) -> NDArray[np.int8]:
        """For each class, what best play makes the most of: a win in n plies is worth 100 - n."""
        value, plies = self.classes.value, self.classes.plies
        return np.where(value == WIN, value - plies, value + plies)

    def games_up_to_symmetry(self) -> int:
        """The games, if moves that lead to twins count as one."""
        games = self.classes.is_over.astype(np.int64)
        for ply in reversed(range(len(self.children))):
            start, end = self.starts[ply : ply + 2]
            children = np.sort(self.children[ply], axis=0)
            is_new = np.diff(children, axis=0, prepend=-1) != 0
            rows = start + np.flatnonzero(~self.classes.is_over[start:end])
            games[rows] = games[children].sum(0, where=is_new)
        return int(games[0])

    def _favourites(self, ply: int, worth: NDArray[np.int8]) -> Keys:
        """For each class at this ply, as a bit set: the moves to the classes of least `worth`."""
        is_open = ~self.classes.is_over[slice(*self.starts[ply : ply + 2])]
        replies = worth[self.children[ply]]
        is_least = replies == replies.min(0, initial=WIN)
        favourites = np.zeros(len(is_open), np.uint32)
        favourites[is_open] = (self.moves(ply) * is_least).sum(0, dtype=np.uint32)
        return favourites

    def positions(self) -> Positions:
        parts, scores = [], self.scores()
        for ply, (start, end) in enumerate(pairwise(self.starts)):
            current_watch().check()
            keys = self.classes.keys[start:end]
            # Each twin carries its place in [symmetry, class] through the sort.
            twins = _twins(self._images, keys).ravel().astype(np.uint64)
            tagged = np.sort((twins << 32) | np.arange(len(twins), dtype=np.uint64))
            tagged = tagged[_opens_run(tagged >> 32)]
            places = tagged.astype(np.int32)
            best, keeping = (
                self._images[:, self._favourites(ply, worth)].astype(np.uint16).ravel()[places]
                for worth in (scores, self.classes.value)
            )
            rows = start + places % len(keys)
            parts.append(((tagged >> 32).astype(np.uint32), rows, best, keeping))
        return Positions(*map(np.concatenate, zip(*parts, strict=True)))


_kept: OrderedDict[Rules, Table] = OrderedDict()
_kept_lock = threading.Lock()


def whole_game(rules: Rules, report: Callable[[float], object] | None = None) -> Table:
    """The table for `rules`, from memory if it was used lately.

    While it is built, `report` is called often with the share done; it may raise to give up.
    """
    check_table_size(rules)
    with _kept_lock:
        if rules in _kept:
            _kept.move_to_end(rules)
            return _kept[rules]
    table = _build(rules, report)  # Outside the lock, so that no thread waits on another's job.
    with _kept_lock:
        _kept[rules] = table
        while sum(each.starts[-1] for each in _kept.values()) > CLASSES_KEPT:
            _kept.popitem(last=False)
    return table


def forget_tables() -> None:
    with _kept_lock:
        _kept.clear()


def check_table_size(rules: Rules) -> None:
    if rules.size > MAX_TABLE_CELLS:
        digits = str(most_positions(rules.start()))
        raise TooLargeError(
            f"{rules} has {rules.size} cells and up to about {digits[0]}.{digits[1]}e"
            f"{len(digits) - 1} positions, too many to list; the most is {MAX_TABLE_CELLS} cells, "
            "as in 4x4. For the value of a position use ttt.solve or ttt.evaluate, and for "
            "statistics sample games with ttt.analysis.tournament."
        )


class _Level(NamedTuple):
    """The classes at one ply."""

    keys: Keys
    twins: NDArray[np.int16]
    paths: NDArray[np.int64]  # To any member of the class.
    has_line: NDArray[np.bool_]
    is_over: NDArray[np.bool_]
    children: NDArray[np.int32]  # [move, unfinished class]: a row of the next level.


def _build(rules: Rules, report: Callable[[float], object] | None) -> Table:
    watch = current_watch()
    levels: list[_Level] = []
    expected = most_positions(rules.start())
    listed = 0

    def pause() -> None:
        watch.depth, watch.nodes = len(levels), listed
        watch.check()
        if report:
            report(listed / expected)

    boards = np.arange(1 << rules.size, dtype=np.uint32)
    images = _images(rules)
    holds_line = np.zeros(len(boards), np.bool_)
    for line in rules.line_masks:
        holds_line |= boards & line == line

    keys, paths = np.zeros(1, np.uint32), np.ones(1, np.int64)
    while len(keys):
        ply = len(levels)
        pause()
        has_line = holds_line[keys >> _shift(ply - 1) & _O_HALF]
        is_over = has_line | (ply == rules.size)
        twins, reached = _expand(rules, images, keys, is_over, ply, pause)
        next_keys, children = _number(reached, pause)
        levels.append(_Level(keys, twins, paths, has_line, is_over, children))
        listed += int(twins.sum())
        arrivals = np.zeros(len(next_keys), np.int64)
        leaving = paths[~is_over]
        for targets, cells in zip(children, _moves(rules, keys[~is_over], ply), strict=True):
            pause()
            np.add.at(arrivals, targets, np.where(cells, leaving, 0))
        keys, paths = next_keys, arrivals
    return _assemble(rules, levels, _score(rules, levels, pause), images, pause)


def _shift(ply: int) -> int:
    """Where in a key the side that moves at `ply` keeps its cells."""
    return 0 if ply % 2 else 16


def _key_of(position: Position) -> int:
    """The side that started counts as X."""
    to_move, waiting = position.sides
    first, second = (to_move, waiting) if position.ply % 2 == 0 else (waiting, to_move)
    return (first << 16) | second


def _moves(rules: Rules, keys: Keys, ply: int) -> Keys:
    """[move, key]: each key's lowest playable cell as a bit, then its next lowest, and so on."""
    playable = ~((keys >> 16) | keys) & rules.all_bits
    most = rules.size - ply
    if rules.gravity:  # As in Position.playable_bits.
        _, columns = rules.shape
        playable &= ~(playable >> columns)
        most = min(most, columns)
    moves = np.empty((most, len(keys)), np.uint32)
    for lowest in moves:
        lowest[:] = playable & -playable
        playable ^= lowest
    return moves


def _images(rules: Rules) -> Keys:
    """[symmetry, set of cells]: the set turned or reflected."""
    moved = np.uint32(1) << np.array(rules.symmetries, np.uint32)
    images = np.zeros((len(moved), 1), np.uint32)
    for cell in range(rules.size):
        images = np.hstack([images, images | moved[:, [cell]]])
    return images


def _twins(images: Keys, keys: Keys) -> Keys:
    """[symmetry, key]: the position turned or reflected."""
    twins = images.take(keys >> 16, axis=1)
    twins <<= 16
    twins |= images.take(keys & _O_HALF, axis=1)
    return twins


def _expand(
    rules: Rules,
    images: Keys,
    keys: Keys,
    is_over: NDArray[np.bool_],
    ply: int,
    pause: Callable[[], None],
) -> tuple[NDArray[np.int16], Keys]:
    """The size of each class, and [move, unfinished class]: the class that the move leads to."""
    sizes, reached = [], []
    batch = 1 + 2**17 // len(images)  # Small enough to stay in the processor's cache.
    for start in range(0, len(keys), batch):
        pause()
        parents, is_open = keys[start : start + batch], ~is_over[start : start + batch]
        twins = _twins(images, parents)
        sizes.append((len(images) // (twins == parents).sum(0)).astype(np.int16))
        parents, twins = parents[is_open], twins.compress(is_open, axis=1)
        moves = _moves(rules, parents, ply)
        if rules.gravity:
            moves = np.where(moves, moves, moves[:1])
        children = np.empty_like(moves)
        for child, cell in zip(children, moves, strict=True):
            (twins | (images.take(cell, axis=1) << _shift(ply))).min(0, out=child)
        reached.append(children)
    return np.concatenate(sizes), np.hstack(reached)


def _number(keys: Keys, pause: Callable[[], None]) -> tuple[Keys, NDArray[np.int32]]:
    """The distinct keys in order, and the place of each of `keys` among them."""
    distinct = np.zeros(0, np.uint32)
    for row in keys:  # A row at a time, so that no one step is long enough to delay a cancel.
        pause()
        merged = np.sort(np.concatenate([distinct, row]))
        distinct = merged[_opens_run(merged)]
    places = np.empty(keys.shape, np.int32)
    for row, place in zip(keys, places, strict=True):
        pause()
        place[:] = distinct.searchsorted(row)
    return distinct, places


def _opens_run(ordered: NDArray[np.integer]) -> NDArray[np.bool_]:
    opens = np.ones(len(ordered), np.bool_)
    opens[1:] = ordered[1:] != ordered[:-1]
    return opens


def _score(rules: Rules, levels: list[_Level], pause: Callable[[], None]) -> list[NDArray[np.int8]]:
    """Minimax from the last ply back. A win in n plies scores 100 - n, and a loss n - 100."""
    scores = [np.zeros(0, np.int8)]
    for level in reversed(levels):
        pause()
        score = level.has_line * np.int8(WIN if rules.misere else LOSS)
        best = -scores[-1].take(level.children).min(0, initial=WIN)
        score[~level.is_over] = best - np.sign(best)
        scores.append(score)
    return list(reversed(scores[1:]))


def _assemble(
    rules: Rules,
    levels: list[_Level],
    scores: list[NDArray[np.int8]],
    images: Keys,
    pause: Callable[[], None],
) -> Table:
    counts = [len(level.keys) for level in levels]
    keys = np.concatenate([level.keys for level in levels])
    score = np.concatenate(scores)
    pause()
    paths = np.concatenate([level.paths // level.twins for level in levels])
    pause()
    classes = Rows(
        keys=keys,
        ply=np.repeat(np.arange(len(levels), dtype=np.int8), counts),
        is_over=np.concatenate([level.is_over for level in levels]),
        value=np.sign(score) * np.int8(WIN),
        plies=(np.int8(WIN) - np.abs(score)) * (score != DRAW),
        paths=paths,
        twins=np.concatenate([level.twins for level in levels]),
    )
    starts = (0, *np.cumsum(counts).tolist())
    children = tuple(level.children for level in levels)
    for rows, start in zip(children, starts[1:], strict=True):
        rows += start
    arrays: list[Any] = [*classes, *children]
    for array in arrays:
        array.flags.writeable = False
    return Table(rules, classes, starts, children, images)

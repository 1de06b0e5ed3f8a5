"""The shape of a board, and what ends a game on it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import permutations, product
from math import prod
from typing import TYPE_CHECKING, Any

from ttt.checks import is_whole, quote, read_mark
from ttt.node import MAX_CELLS, Plan

if TYPE_CHECKING:
    from ttt.board.position import Position

MAX_DIMENSIONS = 4
K_UNDER_GRAVITY = 4  # As in Connect Four.

Shape = int | str | Sequence[int]

_WORDS = re.compile(
    r"(?P<shape>.{0,60}?)"
    r"(?:[ ,]{1,9}k ?= ?(?P<k>[0-9]{1,9}))?"
    r"(?P<twists>(?:[ ,]{1,9}(?:mis[eè]re|gravity)){0,2})"
)
CONNECT_FOUR = re.compile(r"^connect[ _-]?(four|4)\b")


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """A board, and the run of `k` marks that wins on it (or loses, under misère).

    `shape` is 4 (for 4x4), (3, 4), (4, 4, 4) or "4x4x4". `k` defaults to the shortest side.
    Under `gravity` a mark goes in the lowest free cell of its column, as in Connect Four,
    and `k` defaults to 4, or to the shortest side if that is less.
    """

    shape: tuple[int, ...]
    k: int
    misere: bool
    gravity: bool
    name: str = field(init=False, repr=False, compare=False)  # As in "3x4 k=3 misere".
    size: int = field(init=False, repr=False, compare=False)  # The number of cells.
    all_bits: int = field(init=False, repr=False, compare=False)

    def __init__(
        self, shape: Shape = 3, k: int | None = None, *, misere: bool = False, gravity: bool = False
    ) -> None:
        sides = _read_shape(shape)
        if k is None:
            k = min(*sides, K_UNDER_GRAVITY) if gravity else min(sides)
        if not is_whole(k) or not 1 <= k <= max(sides):
            raise ValueError(
                f"k={quote(k)} does not fit a {shape_text(sides)} board. "
                f"Use a whole number from 1 to {max(sides)}."
            )
        twists = {"misere": misere, "gravity": gravity}
        for twist, is_on in twists.items():
            if is_on not in (True, False):
                raise ValueError(f"{twist} must be True or False, not {quote(is_on)}.")
        if gravity and len(sides) != 2:
            raise ValueError(f"Gravity needs rows and columns, as in 6x7, not {shape_text(sides)}.")
        fill_in = partial(object.__setattr__, self)  # A frozen class has no other way.
        fill_in("shape", sides)
        fill_in("k", int(k))
        fill_in("misere", bool(misere))
        fill_in("gravity", bool(gravity))
        words = [shape_text(sides), f"k={k}", *(twist for twist in twists if twists[twist])]
        fill_in("name", " ".join(words))
        fill_in("size", prod(sides))
        fill_in("all_bits", 2**self.size - 1)

    def start(self, first: str = "X") -> Position:
        """The empty board, with `first` to move."""
        from ttt.board.position import Position  # Each knows the other: a position holds its rules.

        return Position(self, 0, 0, read_mark(first, "first"), winner=None, is_over=False)

    @cached_property
    def plan(self) -> Plan:
        """The empty grid, which names the cells."""
        return Plan(self.shape, self.gravity)

    @cached_property
    def coordinates(self) -> tuple[tuple[int, ...], ...]:
        """Each cell's coordinates, in cell order."""
        return tuple(product(*map(range, self.shape)))

    @cached_property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """Every run of k cells in a straight direction."""
        if self.k == 1:
            return tuple((cell,) for cell in range(self.size))
        lines = []
        for direction in product((-1, 0, 1), repeat=len(self.shape)):
            stride = self._cell_at(direction)  # What a step that way adds to a cell's number.
            if stride <= 0:
                continue  # The opposite direction finds the same lines.
            # Along each axis, the places from which k - 1 steps stay on the board.
            starts = [
                [at for at in range(side) if 0 <= at + step * (self.k - 1) < side]
                for side, step in zip(self.shape, direction, strict=True)
            ]
            for point in product(*starts):
                first = self._cell_at(point)
                lines.append(tuple(range(first, first + stride * self.k, stride)))
        return tuple(sorted(lines))

    @cached_property
    def line_masks(self) -> tuple[int, ...]:
        """`lines` as bit sets: bit n stands for cell n."""
        return tuple(sum(1 << cell for cell in line) for line in self.lines)

    @cached_property
    def masks_through(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the bit sets of the lines that cross it."""
        through: list[list[int]] = [[] for _ in range(self.size)]
        for line, mask in zip(self.lines, self.line_masks, strict=True):
            for cell in line:
                through[cell].append(mask)
        return tuple(map(tuple, through))

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """The board's rotations and reflections, identity first: `symmetry[cell]` is its image."""
        if self.gravity:  # Down has to stay down, which leaves only the mirror.
            last = self.shape[1] - 1
            mirror = tuple(self._cell_at((row, last - column)) for row, column in self.coordinates)
            return tuple(sorted({tuple(range(self.size)), mirror}))
        axes = range(len(self.shape))
        strides = [prod(self.shape[axis + 1 :]) for axis in axes]
        found = set()
        # A symmetry swaps axes of equal length, and then runs along each forwards or backwards.
        for order in permutations(axes):
            if tuple(self.shape[axis] for axis in order) != self.shape:
                continue
            forwards = [range(0, self.shape[axis] * strides[axis], strides[axis]) for axis in order]
            both_ways = [(offsets, offsets[::-1]) for offsets in forwards]
            for ways in product(*both_ways):
                found.add(tuple(map(sum, product(*ways))))  # A cell is the sum of its offsets.
        return tuple(sorted(found))

    def _cell_at(self, point: Sequence[int]) -> int:
        cell = 0
        for side, at in zip(self.shape, point, strict=True):
            cell = cell * side + at
        return cell

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        gravity = ", gravity=True" if self.gravity else ""
        return f"Rules(shape={self.shape}, k={self.k}, misere={self.misere}{gravity})"

    def __reduce__(self) -> tuple[Any, ...]:
        # Leaves the derived tables out of what is sent to other processes.
        return as_rules, (str(self),)


def as_rules(board: Rules | Shape | None, k: int | None = None, misere: bool = False) -> Rules:
    """Rules from Rules, a shape, words such as "4x4 k=3 misere", or None for the ordinary game."""
    if isinstance(board, str) and (said := _read_words(board)):
        own_k = int(said["k"]) if said["k"] else None
        twists = said["twists"].replace("è", "e")
        board = Rules(said["shape"], own_k, misere="misere" in twists, gravity="gravity" in twists)
    if not isinstance(board, Rules):
        return Rules(3 if board is None else board, k, misere=misere)
    if k is None and misere is False:
        return board
    k = board.k if k is None else k
    return Rules(board.shape, k, misere=misere or board.misere, gravity=board.gravity)


def _read_words(words: str) -> re.Match[str] | None:
    return _WORDS.fullmatch(CONNECT_FOUR.sub("6x7 k=4 gravity", words.strip().lower()))


def shape_text(sides: Sequence[int]) -> str:
    # A bare "5" means 5x5, so a single row keeps a trailing x.
    return "x".join(map(str, sides)) + ("x" if len(sides) == 1 else "")


def names_its_k(board: Rules | Shape | None) -> bool:
    """Whether the words for a board give k, rather than leave it to the default."""
    if isinstance(board, str):
        said = _read_words(board)
        return bool(said and said["k"])
    return isinstance(board, Rules)


def _read_shape(shape: Any) -> tuple[int, ...]:
    sides: Any = shape
    if is_whole(shape):
        sides = (shape, shape)
    elif isinstance(shape, str):
        text = shape.strip().lower().replace("×", "x")
        if re.fullmatch(r"[0-9]{1,9}", text):
            sides = (int(text),) * 2
        elif re.fullmatch(r"([0-9]{1,9}\s*x\s*)+[0-9]{0,9}", text):
            sides = [int(side) for side in re.findall(r"[0-9]+", text)]
    elif hasattr(shape, "tolist"):
        sides = shape.tolist()
    if not isinstance(sides, tuple | list) or not all(is_whole(s) and s >= 1 for s in sides):
        raise ValueError(
            f"{quote(shape)} is not a board shape. "
            'Use whole sides of 1 or more, as in 4, (3, 4) or "4x4x4".'
        )
    if not 1 <= len(sides) <= MAX_DIMENSIONS:
        raise ValueError(
            f"{quote(shape)} has {len(sides)} dimensions; a board has 1 to {MAX_DIMENSIONS}."
        )
    sides = tuple(map(int, sides))
    if prod(sides) > MAX_CELLS:
        raise ValueError(
            f"Shape {quote(shape)} has {quote(prod(sides))} cells; "
            f"the most is {MAX_CELLS}, as in 25x25."
        )
    return tuple(sides)

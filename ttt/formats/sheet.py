"""Where a board's cells go in a flat picture. Every painter of boards starts from here."""

from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from ttt.board import Position, Rules
from ttt.board.cells import column_name

WINDOW = 9  # The most cells across a thumbnail: every line of five through its middle.


class Layer(NamedTuple):
    title: str  # Empty on a flat board.
    x: float  # Of its top left corner.
    y: float
    cells: range


class Sheet(NamedTuple):
    """The unit is one cell, and y points down."""

    width: float
    height: float
    layers: list[Layer]
    places: list[tuple[float, float]]  # Each cell's top left corner.
    column_names: list[str]
    row_names: list[str]


@lru_cache(maxsize=64)
def sheet_of(rules: Rules, gap: tuple[float, float] = (1, 1), across: int | None = None) -> Sheet:
    """Layers lie side by side, `across` to a row; by default a 4D board has a row for each block.

    `gap` is the room between layers, sideways and downwards.
    """
    blocks, depth, rows, columns = rules.grid
    layers: list[Layer] = []
    places: list[tuple[float, float]] = []
    for index in range(blocks * depth):
        block, layer = divmod(index, depth)
        number = f"{block + 1}.{layer + 1}" if len(rules.shape) == 4 else f"{layer + 1}"
        title = f"Layer {number}" if len(rules.shape) > 2 else ""
        down, right = divmod(index, across or depth)
        x, y = right * (columns + gap[0]), down * (rows + gap[1])
        layers.append(Layer(title, x, y, range(len(places), len(places) + rows * columns)))
        places += [(x + column, y + row) for row in range(rows) for column in range(columns)]
    width, height = (max(along) + 1 for along in zip(*places, strict=True))
    column_names = [column_name(column) for column in range(columns)]
    return Sheet(width, height, layers, places, column_names, [str(n + 1) for n in range(rows)])


def thumbnail(rules: Rules) -> Sheet:
    """For a small picture without coordinates: the layers lie close, and as square as can be."""
    blocks, layers, _, _ = rules.grid
    return sheet_of(rules, gap=(0.5, 0.5), across=layers if blocks > 1 else ceil(sqrt(layers)))


def is_cropped(rules: Rules) -> bool:
    return len(rules.shape) <= 2 and max(rules.shape) > WINDOW


def window(
    position: Position, around: int | None, lit: tuple[int, ...]
) -> tuple[Position, tuple[int, ...]]:
    """The part `around` a cell of a board too large for a thumbnail, and `lit` cells within it."""
    if around is None or not is_cropped(position.rules):
        return position, lit

    def span(at: int, side: int) -> range:
        first = max(0, min(at - WINDOW // 2, side - WINDOW))
        return range(first, min(side, first + WINDOW))

    *_, height, width = position.rules.grid
    rows, columns = span(around // width, height), span(around % width, width)
    cells = [row * width + column for row in rows for column in columns]

    def cropped(bits: int) -> int:
        return sum(1 << index for index, cell in enumerate(cells) if bits & (1 << cell))

    x_bits, o_bits = cropped(position.x_bits), cropped(position.o_bits)
    part = Position(Rules((len(rows), len(columns))), x_bits, o_bits, position.turn, None, False)
    return part, tuple(cells.index(cell) for cell in lit if cell in cells)

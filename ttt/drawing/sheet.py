"""Where a grid's cells go in a flat picture. Every painter of a diagram starts from here."""

from collections.abc import Collection
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from ttt.node import Diagram, Face, Plan, column_name

WINDOW = 9  # The most cells across a thumbnail: every line of five through its middle.
SEAM = 0.3  # Between two blocks.
FADED = 0.65  # A faded mark is smaller too, so that colour never speaks alone.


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
    is_thumbnail: bool = False


class Tile(NamedTuple):
    """A square to paint, and what is on it."""

    x: float  # Of its top left corner.
    y: float
    side: float
    mark: str
    is_lit: bool


@lru_cache(maxsize=64)
def sheet_of(plan: Plan, gap: tuple[float, float] = (1, 1), across: int | None = None) -> Sheet:
    """Layers lie side by side, `across` to a row; by default a 4D board has a row for each block.

    `gap` is the room between layers, sideways and downwards.
    """
    stacks, depth, rows, columns = plan.grid
    block_rows, block_columns = plan.block_shape
    downs = [row + row // block_rows * SEAM for row in range(rows)]
    rights = [column + column // block_columns * SEAM for column in range(columns)]
    layers: list[Layer] = []
    places: list[tuple[float, float]] = []
    for index in range(stacks * depth):
        stack, layer = divmod(index, depth)
        number = f"{stack + 1}.{layer + 1}" if len(plan.shape) == 4 else f"{layer + 1}"
        title = f"Layer {number}" if len(plan.shape) > 2 else ""
        above, before = divmod(index, across or depth)
        x, y = before * (columns + gap[0]), above * (rows + gap[1])
        layers.append(Layer(title, x, y, range(len(places), len(places) + rows * columns)))
        places += [(x + right, y + down) for down in downs for right in rights]
    width, height = (max(along) + 1 for along in zip(*places, strict=True))
    return Sheet(width, height, layers, places, *_names_of_axes(plan))


def _names_of_axes(plan: Plan) -> tuple[list[str], list[str]]:
    *_, rows, columns = plan.grid
    if plan.gravity:  # Its players name a move by the column's number alone.
        return [str(column + 1) for column in range(columns)], [""] * rows
    return list(map(column_name, range(columns))), [str(row + 1) for row in range(rows)]


@lru_cache(maxsize=64)
def thumbnail(plan: Plan) -> Sheet:
    """For a small picture without coordinates: the layers lie close, and as square as can be."""
    stacks, layers, _, _ = plan.grid
    sheet = sheet_of(plan, gap=(0.5, 0.5), across=layers if stacks > 1 else ceil(sqrt(layers)))
    return sheet._replace(is_thumbnail=True)


def tiles_of(diagram: Diagram, sheet: Sheet, lit: Collection[int]) -> list[Tile]:
    """One for each cell. But in a thumbnail, a block that is won is one large mark."""
    plan = diagram.plan
    tiles = [
        Tile(x, y, 1, mark, cell in lit)
        for cell, ((x, y), mark) in enumerate(zip(sheet.places, diagram.marks, strict=True))
    ]
    if not (sheet.is_thumbnail and plan.has_blocks):
        return tiles
    rows, columns = plan.block_shape
    side, merged = min(rows, columns), []
    for block, winner in enumerate(diagram.blocks):
        within = [tile for cell, tile in enumerate(tiles) if plan.block_of(cell) == block]
        if winner in ("X", "O"):
            x, y = within[0].x + (columns - side) / 2, within[0].y + (rows - side) / 2
            within = [Tile(x, y, side, winner, any(tile.is_lit for tile in within))]
        merged += within
    return merged


def is_cropped(face: Face) -> bool:
    """Whether a thumbnail shows only a part of it."""
    shape = face.diagram.plan.shape if face.may_be_cropped and face.diagram else (1,)
    return len(shape) <= 2 and max(shape) > WINDOW


def window(diagram: Diagram, around: int, lit: tuple[int, ...]) -> tuple[Diagram, tuple[int, ...]]:
    """The part of a large grid `around` a cell, and the `lit` cells within that."""

    def span(at: int, side: int) -> range:
        first = max(0, min(at - WINDOW // 2, side - WINDOW))
        return range(first, min(side, first + WINDOW))

    *_, height, width = diagram.plan.grid
    rows, columns = span(around // width, height), span(around % width, width)
    cells = [row * width + column for row in rows for column in columns]
    part = Diagram(Plan((len(rows), len(columns))), tuple(diagram.marks[cell] for cell in cells))
    return part, tuple(cells.index(cell) for cell in lit if cell in cells)

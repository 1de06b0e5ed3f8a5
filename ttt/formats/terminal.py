"""A position as text for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from ttt.board import Position
from ttt.board.cells import column_name
from ttt.formats.grids import rows_of
from ttt.formats.sheet import sheet_of

LINE_LENGTH = 80


def draw(node: object) -> str:
    """A game with `rows` is labelled as a board is. Any other is drawn by its own `str`."""
    if isinstance(node, Position):
        return _board(node)
    rows = rows_of(node)
    if rows is None:
        return str(node)
    blocks = getattr(node, "blocks", None) or [[""]]
    across = max(map(len, rows))
    down_a_block, across_a_block = len(rows) // len(blocks), across // len(blocks[0])

    def line(label: str, texts: Sequence[str]) -> str:
        cells = [(text or ".").center(3) for text in texts]
        starts = range(0, across, across_a_block)
        return f"{label:>2} " + "  ".join("".join(cells[at : at + across_a_block]) for at in starts)

    lines = [line("", [column_name(column) for column in range(across)])]
    for row, texts in enumerate(rows):
        if row > 0 and row % down_a_block == 0:
            lines.append("")
        lines.append(line(str(row + 1), texts))
    if any(map(any, blocks)):
        lines.append("Blocks won: " + "/".join("".join(b or "." for b in row) for row in blocks))
    return "\n".join(each.rstrip() for each in lines)


def _board(position: Position) -> str:
    """Its layers side by side, and the final line in brackets."""
    _, depth, _, columns = position.rules.grid
    width = 3 * columns + 5
    if len(position.rules.shape) > 2:
        width = max(width, len(sheet_of(position.rules).layers[-1].title) + 6)
    sheet = sheet_of(position.rules, across=max(1, min(depth, LINE_LENGTH // width)))
    marks, line = position.marks, position.final_line
    cells = [f"[{m}]" if cell in line else f" {m or '.'} " for cell, m in enumerate(marks)]
    header = "   " + "".join(name.center(3) for name in sheet.column_names)
    text = []
    for _, band in groupby(sheet.layers, key=lambda layer: layer.y):
        pictures = []
        for layer in band:
            starts = zip(sheet.row_names, layer.cells[::columns], strict=True)
            body = [f"{name:>2} " + "".join(cells[at : at + columns]) for name, at in starts]
            pictures.append(
                [f"    {layer.title}", header, *body] if layer.title else [header, *body]
            )
        for parts in zip(*pictures, strict=True):
            text.append("".join(part.ljust(width) for part in parts).rstrip())
    if position.rules.gravity:
        text.append(("   " + "".join(f"{at + 1:^3}" for at in range(columns))).rstrip())
    return "\n".join(text)

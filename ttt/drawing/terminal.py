"""A face as text for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from ttt.drawing.sheet import Layer, sheet_of
from ttt.node import Diagram, Node, face_of

LINE_LENGTH = 80


def draw(node: Node) -> str:
    """Its layers side by side, and the final line in brackets. A game with no grid draws itself."""
    diagram = face_of(node).diagram
    if diagram is None:
        return str(node)
    plan = diagram.plan
    _, depth, _, columns = plan.grid
    width = len(_row(diagram, "", [""] * columns)) + 2
    if len(plan.shape) > 2:
        width = max(width, len(sheet_of(plan).layers[-1].title) + 6)
    sheet = sheet_of(plan, across=max(1, min(depth, LINE_LENGTH // width)))
    text = []
    for _, band in groupby(sheet.layers, key=lambda layer: layer.y):
        for parts in zip(*(_layer(diagram, layer) for layer in band), strict=True):
            text.append("".join(part.ljust(width) for part in parts))
    if any(diagram.blocks):
        _, across = plan.blocks
        winners = [winner or "." for winner in diagram.blocks]
        rows = ("".join(winners[at : at + across]) for at in range(0, len(winners), across))
        text.append(f"Blocks won: {'/'.join(rows)}")
    return "\n".join(line.rstrip() for line in text)


def _layer(diagram: Diagram, layer: Layer) -> list[str]:
    sheet, (block_rows, _) = sheet_of(diagram.plan), diagram.plan.block_shape
    columns = len(sheet.column_names)
    lines = [f"    {layer.title}"] if layer.title else []
    lines.append(_row(diagram, "", sheet.column_names))
    for row, name in enumerate(sheet.row_names):
        if row > 0 and row % block_rows == 0:
            lines.append("")
        cells = layer.cells[row * columns : (row + 1) * columns]
        lines.append(_row(diagram, name, [_mark(diagram, cell) for cell in cells]))
    return lines


def _mark(diagram: Diagram, cell: int) -> str:
    mark = diagram.marks[cell] or "."
    return f"[{mark}]" if cell in diagram.line else mark


def _row(diagram: Diagram, name: str, texts: Sequence[str]) -> str:
    width = max(map(len, [".", *diagram.words])) + 2
    cells = [text.center(width) for text in texts]
    _, step = diagram.plan.block_shape
    blocks = ("".join(cells[at : at + step]) for at in range(0, len(cells), step))
    return f"{name:>2} {'  '.join(blocks)}"

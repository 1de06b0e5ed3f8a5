"""Laying a grid's cells out: their size, the labels round each layer, and a game's blocks."""

from collections.abc import Iterable, Sequence
from html import escape

import ipywidgets as widgets

from ttt.drawing.sheet import sheet_of
from ttt.node import Diagram, Plan
from ttt.widgets import parts

SMALL = 56  # In cells narrower than this many pixels, values are abbreviated.


class Layers:
    """A box for each layer of `plan`, which holds its share of `cells`."""

    def __init__(self, plan: Plan, cells: Sequence[widgets.Widget]) -> None:
        stacks, depth, rows, columns = plan.grid
        pitch = _cell_pitch(plan)
        self._gap = gap = 5 if plan.has_blocks else _gap_for(pitch)
        self.is_small = pitch < SMALL
        # As large as planned, or as fits the widget's width, but never too small to hit.
        fitting = f"(100cqw - 24px) / {columns} - {gap}px"
        size = f"max(var(--ttt-least) - {gap}px, min({pitch - gap}px, {fitting}))"
        across, down = f"repeat({columns}, {size})", f"repeat({rows}, {size})"
        widest = f"min(100cqw, {depth} * ({columns} * ({size} + {gap}px) + 32px))"
        self.max_width = widest if stacks > 1 else None

        sheet = sheet_of(plan, gap=(0, 0))
        letters = self._axis(sheet.column_names, f"18px / {across}")
        numbers = self._axis(sheet.row_names, f"{down} / 18px")
        layout = widgets.Layout(
            grid_template_columns=across, grid_template_rows=down, grid_gap=f"{gap}px"
        )
        self.boxes = []
        self._overlay = parts.html("ttt-overlay") if plan.has_blocks else None
        for layer in sheet.layers:
            # keyboard.js reads from this where the layer lies.
            place = f'data-x="{layer.x}" data-y="{layer.y}" data-columns="{columns}"'
            title = f'<div class="ttt-layer-title" {place}>{layer.title}</div>'
            pieces = [
                parts.html(value=title + letters),
                parts.html(value=numbers),
                widgets.GridBox([cells[cell] for cell in layer.cells], layout=layout),
            ]
            if self._overlay:
                pieces.append(self._overlay)
            self.boxes.append(widgets.GridBox(pieces).add_class("ttt-layer"))

    def show_blocks(self, diagram: Diagram, playable: Iterable[int | None]) -> None:
        """Over the cells: who has won each block, and a frame round those that have a move."""
        if self._overlay is None:
            return
        with_moves = {diagram.plan.block_of(cell) for cell in playable if cell is not None}
        boxes = []
        for block, winner in enumerate(diagram.blocks):
            if block in with_moves:
                boxes.append('<div class="ttt-block ttt-to-play"></div>')
            elif winner in ("X", "O"):
                boxes.append(f'<div class="ttt-block ttt-won ttt-{winner}"></div>')
            elif winner:
                boxes.append(f'<div class="ttt-block ttt-won">{escape(winner)}</div>')
            else:
                boxes.append('<div class="ttt-block"></div>')
        down, across = diagram.plan.blocks
        template = f"repeat({down}, 1fr) / repeat({across}, 1fr)"
        self._overlay.value = self._decoration("ttt-blocks", template, boxes)

    def close(self) -> None:
        for box in self.boxes:
            parts.close_parts(box)
            box.close()

    def _axis(self, names: Iterable[object], template: str) -> str:
        return self._decoration("ttt-axis", template, [f"<span>{name}</span>" for name in names])

    def _decoration(self, name: str, template: str, items: list[str]) -> str:
        style = f"grid-template: {template}; gap: {self._gap}px"
        return f'<div class="{name}" aria-hidden="true" style="{style}">{"".join(items)}</div>'


def _cell_pitch(plan: Plan) -> int:
    """Pixels from one cell to the next, where there is room."""
    stacks, layers, rows, columns = plan.grid
    if len(plan.shape) > 2:
        fitting = min(560 // (layers * columns), 420 // (stacks * rows))
        return max(26, min(52, fitting))
    board_width = max(344, min(460, 60 * columns))
    fitting = min(board_width // columns, 460 // rows)
    return max(24, min(114, fitting))


def _gap_for(pitch: int) -> int:
    if pitch > 70:
        return 6
    return 3 if pitch > 34 else 2

"""The grid of buttons that shows a face's cells."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import ipywidgets as widgets

from ttt.node import Diagram, Face, Move, Plan
from ttt.players.hints import rank
from ttt.widgets import parts, values
from ttt.widgets.layers import Layers
from ttt.widgets.values import Values


@dataclass
class Look:
    """What one button shows, and what it says to a screen reader."""

    text: str
    words: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)

    def add(self, name: str, words: str) -> None:
        self.classes.append(name)
        self.words.append(words)


class PaintedButton(parts.Restyled, widgets.Button):
    description: str
    tooltip: str

    def paint(self, name: str, look: Look) -> None:
        """In one message, or in none if nothing has changed."""
        text = look.text or " "  # An empty description would leave the old text on the page.
        tooltip = f"{name}: {', '.join(look.words)}" if look.words else name
        if (text, tooltip, tuple(look.classes)) != (self.description, self.tooltip, self.looks):
            with self.hold_sync():
                self.description, self.tooltip = text, tooltip
                self.restyle(*look.classes)


class _Cell(PaintedButton):
    def open(self) -> None:
        self.restyle("ttt-cell", "ttt-free")  # Before the page is told, so it costs no message.
        super().open()


class Grid(parts.Restyled, widgets.HBox):
    """Reports the number of each cell that is clicked."""

    children: Sequence[widgets.Widget]

    def __init__(self, on_click: Callable[[int], None]) -> None:
        super().__init__()
        self._on_click = on_click
        self.buttons: list[_Cell] = []
        self._layers: Layers | None = None
        self._built_for: Plan | None = None

    @property
    def is_small(self) -> bool:
        return self._layers is not None and self._layers.is_small

    def show(
        self,
        face: Face,
        last: int | None,
        worth: Values,
        hints: Collection[Move],
        picked: int | None,
    ) -> None:
        """`last` is the cell of the last move."""
        diagram = face.diagram
        plan = diagram.plan if diagram else None
        if self._built_for != plan:
            self._built_for = plan
            self._build(plan)
        if diagram is None or self._layers is None:
            return
        names, tints = _spoken_names(diagram.plan), values.tints(worth)
        # The newest mark is what the player waits for. A move may have changed the grid's size.
        newest = [last] if last is not None and last < len(names) else []
        for cell in [*newest, *range(len(names))]:
            moves = face.moves_at.get(cell, ())
            look = _plain_look(diagram, cell, bool(moves), face.node.is_over)
            if cell == last:
                look.add("ttt-last", "last move")
            if cell in diagram.line:
                look.add("ttt-line", "in the final line")
            if valued := [move for move in moves if move in worth]:
                best = max(valued, key=lambda move: rank(worth[move]))
                write = values.abbreviated if self.is_small else values.in_full
                if look.text:  # A line each, or a pit of 4 that is worth 12 would read as 412.
                    look.classes.append("ttt-valued-mark")
                look.text = f"{look.text}\n{write(worth[best])}".strip()
                look.add(tints[best], values.spoken(worth[best]))
            if hints and any(move in hints for move in moves):
                look.add("ttt-hint", "hint")
            if cell == picked:
                look.add("ttt-picked", "picked")
            self.buttons[cell].paint(names[cell], look)
        self._layers.show_blocks(diagram, face.moves_at)

    def invite(self, face: Face, turn: object, is_open: bool) -> None:
        """Look clickable or inert. Disabling the buttons would be slow, and lose the focus."""
        # Where the sides are not X and O, we cannot tell which mark a click would make.
        state = f"ttt-turn-{turn}" if turn in ("X", "O") else "ttt-turn"
        looks = {
            "ttt-hidden": face.diagram is None,
            "ttt-gravity": face.diagram is not None and face.diagram.plan.gravity,
            "ttt-over": face.node.is_over,
            "ttt-small": self.is_small,
        }
        shown = [name for name, applies in looks.items() if applies]
        self.restyle("ttt-board", state if is_open else "ttt-inert", *shown)

    def _build(self, plan: Plan | None) -> None:
        old = self._layers
        if plan is None:
            self.buttons, self._layers, self.children = [], None, []
        else:
            self.buttons = self._cells_for(plan)
            self._layers = Layers(plan, self.buttons)
            self.layout.max_width = self._layers.max_width
            self.children = self._layers.boxes
        if old:
            old.close()

    def _cells_for(self, plan: Plan) -> list[_Cell]:
        # One layout and one style for all: each widget costs a message.
        shared = {"layout": widgets.Layout(), "style": widgets.ButtonStyle()}
        names = _spoken_names(plan)
        cells = [_Cell(description=" ", tooltip=f"{name}: empty", **shared) for name in names]
        for number, cell in enumerate(cells):
            cell.on_click(lambda _, number=number: self._on_click(number))
        return cells


def _spoken_names(plan: Plan) -> Sequence[str]:
    if not plan.gravity:
        return plan.labels
    rows, columns = plan.shape
    return [
        f"column {column + 1}, height {rows - row}"
        for row in range(rows)
        for column in range(columns)
    ]


def _plain_look(diagram: Diagram, cell: int, has_move: bool, is_over: bool) -> Look:
    """A cell without advice."""
    plan, mark = diagram.plan, diagram.marks[cell]
    look = Look(mark, classes=["ttt-cell"])
    if not mark:
        look.add("ttt-free", "empty")
    elif mark in ("X", "O"):
        look.add(f"ttt-{mark}", mark)
    elif mark in ("x", "o"):
        look.classes.append("ttt-faded")
        look.add(f"ttt-{mark.upper()}", f"{mark.upper()}, faded")
    else:
        look.add("ttt-sign" if len(mark) <= 2 else "ttt-word", mark)

    if plan.gravity:
        if has_move:
            look.add("ttt-lands", "filled next")
    elif mark and has_move:
        look.add("ttt-playable", "playable")
    elif not (mark or has_move or is_over):
        look.add("ttt-shut", "not playable")

    if plan.has_blocks and (winner := diagram.blocks[plan.block_of(cell)]):
        look.words.append(f"in a block marked {winner}")
    return look

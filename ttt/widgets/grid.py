"""The grid of buttons that shows a face's cells."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import ipywidgets as widgets

from ttt.board import Rules
from ttt.board.cells import labels
from ttt.players.hints import rank
from ttt.search.node import Move
from ttt.widgets import parts, values
from ttt.widgets.faces import Face
from ttt.widgets.layers import Layers, block_of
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
        self._built_for: object = None

    @property
    def is_small(self) -> bool:
        return self._layers is not None and self._layers.is_small

    def show(self, face: Face, worth: Values, hints: Collection[Move], picked: int | None) -> None:
        if self._built_for != (face.plan, bool(face.blocks)):
            self._built_for = (face.plan, bool(face.blocks))
            self._build(face.plan, bool(face.blocks))
        if face.plan is None or self._layers is None:
            return
        names, tints = labels(face.plan), values.tints(worth)
        newest = [] if face.last is None else [face.last]  # It is what the player waits for.
        for cell in [*newest, *range(len(face.marks))]:
            look, moves = _plain_look(face, cell), face.moves_at.get(cell, ())
            if valued := [move for move in moves if move in worth]:
                best = max(valued, key=lambda move: rank(worth[move]))
                write = values.abbreviated if self.is_small else values.in_full
                look.text = f"{look.text} {write(worth[best])}".strip()
                look.add(tints[best], values.spoken(worth[best]))
            if hints and any(move in hints for move in moves):
                look.add("ttt-hint", "hint")
            if cell == picked:
                look.add("ttt-picked", "picked")
            self.buttons[cell].paint(names[cell], look)
        self._layers.show_blocks(face)

    def invite(self, face: Face, turn: object, is_open: bool) -> None:
        """Look clickable or inert. Disabling the buttons would be slow, and lose the focus."""
        # Where the sides are not X and O, we cannot tell which mark a click would make.
        state = f"ttt-turn-{turn}" if turn in ("X", "O") else "ttt-turn"
        looks = {
            "ttt-hidden": face.plan is None,
            "ttt-gravity": face.plan is not None and face.plan.gravity,
            "ttt-over": face.is_over,
            "ttt-small": self.is_small,
        }
        shown = [name for name, applies in looks.items() if applies]
        self.restyle("ttt-board", state if is_open else "ttt-inert", *shown)

    def _build(self, plan: Rules | None, has_blocks: bool) -> None:
        old = self._layers
        if plan is None:
            self.buttons, self._layers, self.children = [], None, []
        else:
            self.buttons = self._cells_for(plan)
            self._layers = Layers(plan, self.buttons, has_blocks)
            self.layout.max_width = self._layers.max_width
            self.children = self._layers.boxes
        if old:
            old.close()

    def _cells_for(self, plan: Rules) -> list[_Cell]:
        # One layout and one style for all: each widget costs a message.
        shared = {"layout": widgets.Layout(), "style": widgets.ButtonStyle()}
        cells = [
            _Cell(description=" ", tooltip=f"{name}: empty", **shared) for name in labels(plan)
        ]
        for number, cell in enumerate(cells):
            cell.on_click(lambda _, number=number: self._on_click(number))
        return cells


def _plain_look(face: Face, cell: int) -> Look:
    """A cell without advice."""
    assert face.plan
    mark, has_move = face.marks[cell], cell in face.moves_at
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

    if face.plan.gravity:
        _, columns = face.plan.shape
        if has_move:
            look.add("ttt-lands", f"next in column {cell % columns + 1}")
    elif mark and has_move:
        look.add("ttt-playable", "playable")
    elif not (mark or has_move or face.is_over):
        look.add("ttt-shut", "not playable")

    if face.blocks:
        row, column = block_of(face, cell)
        if winner := face.blocks[row][column]:
            look.words.append(f"in a block marked {winner}")
    if cell == face.last:
        look.add("ttt-last", "last move")
    if cell in face.line:
        look.add("ttt-line", "in the final line")
    return look

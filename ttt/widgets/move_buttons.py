"""A button for each move that no click on a cell can make."""

from collections.abc import Callable, Collection, Sequence

import ipywidgets as widgets

from ttt.node import Move, Node, move_name
from ttt.widgets import parts, values
from ttt.widgets.grid import Look, PaintedButton
from ttt.widgets.values import Values

MAX_BUTTONS = 200  # Each costs a message. Any further moves are offered in a list.


class MoveButtons(parts.Restyled, widgets.HBox):
    """The buttons are kept from move to move, and so is the focus."""

    children: Sequence[widgets.Widget]

    def __init__(self, on_choice: Callable[[Move], None]) -> None:
        super().__init__()
        self._on_choice = on_choice
        self._moves: Sequence[Move] = ()
        self.buttons: list[PaintedButton] = []
        self.prompt = parts.html("ttt-note")
        self.rest = parts.on_change(widgets.Dropdown(), self._choose_from_list)
        self._shared = {"layout": widgets.Layout(), "style": widgets.ButtonStyle()}
        self.children = [self.prompt, self.rest]

    def show(
        self, node: Node, moves: Sequence[Move], worth: Values, hints: Collection[Move]
    ) -> None:
        self._moves, tints = moves, values.tints(worth) if moves else {}
        self._make_buttons(min(len(moves), MAX_BUTTONS))
        for button, move in zip(self.buttons, moves, strict=False):
            name = move_name(node, move)
            look = Look(name, classes=["ttt-tool", "ttt-move"])
            if move in worth:
                look.text = f"{name} · {values.in_full(worth[move])}"
                look.add(tints[move], values.spoken(worth[move]))
            if move in hints:
                look.add("ttt-hint", "hint")
            button.paint(name, look)
        for spare in self.buttons[len(moves) :]:
            spare.paint("", Look("", classes=["ttt-hidden"]))
        self._list(node, moves[MAX_BUTTONS:])

    def close(self) -> None:
        for shared in self._shared.values():
            shared.close()
        super().close()

    def _make_buttons(self, count: int) -> None:
        for index in range(len(self.buttons), count):
            button = PaintedButton(**self._shared)
            button.on_click(lambda _, index=index: self._choose(index))
            self.buttons.append(button)
        self.children = [self.prompt, *self.buttons, self.rest]

    def _list(self, node: Node, moves: Sequence[Move]) -> None:
        options = [f"{len(moves):,} more…", *(move_name(node, move) for move in moves)]
        numbered = tuple((text, number) for number, text in enumerate(options))
        if self.rest.options != numbered:
            self.rest.options = numbered
        self.rest.index = 0
        parts.set_visible(self.rest, moves)

    def _choose_from_list(self) -> None:
        if self.rest.index:
            self._choose(MAX_BUTTONS + self.rest.index - 1)

    def _choose(self, index: int) -> None:
        if index < len(self._moves):  # The page may be a move behind.
            self._on_choice(self._moves[index])

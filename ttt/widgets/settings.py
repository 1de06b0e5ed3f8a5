"""The board and the players, chosen without code."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from ttt.board import Rules
from ttt.board.rules import shape_text
from ttt.game import Controller
from ttt.game.seating import HUMAN
from ttt.players.answers import Player, name_of
from ttt.players.names import BUILT_IN
from ttt.widgets import parts

CUSTOM = "Custom"
PRESETS = {
    "3x3, the classic": Rules(3),
    "3x4, three in a row": Rules((3, 4), 3),
    "4x4": Rules(4),
    "5x5, four in a row": Rules(5, 4),
    "7x7, five in a row": Rules(7, 5),
    "15x15, five in a row": Rules(15, 5),
    "3x3x3": Rules("3x3x3"),
    "4x4x4": Rules("4x4x4"),
    "3x3x3x3": Rules("3x3x3x3"),
}

CHALLENGE = (
    "<b>A challenge.</b> <i>blocker</i> follows a well-known recipe that is said never to lose: "
    "take the centre, then just block. Take two opposite corners against it, which may need a few "
    "games, and then open Review."
)


def usual_k(shape: tuple[int, ...]) -> int:
    """The shortest side, kept between 3 and 5 where the board allows: most games are."""
    return min(max(min(shape), 3), 5, max(shape))


class Settings(widgets.VBox):
    """Each control takes effect at once. A new board is a new game, so Undo takes it back."""

    def __init__(self, controller: Controller, send: parts.Send) -> None:
        self.controller, self._submit = controller, send
        self._showing, self._seen = False, -1
        self._choices: dict[str, str | Player] = {HUMAN: HUMAN, **BUILT_IN}
        self.preset = widgets.Dropdown(description="Board", options=[*PRESETS, CUSTOM])
        self.size = widgets.Text(description="Size", placeholder="3x4", continuous_update=False)
        self.k = widgets.IntText(description="In a row")
        self.misere = widgets.Checkbox(description="Misère: a line loses")
        self.first = widgets.Dropdown(description="Starts", options=["X", "O"])
        self.sides = {side: widgets.Dropdown(description=f"{side} is") for side in "XO"}
        self.message = parts.html()
        actions: dict[widgets.Widget, Callable[[], None]] = {
            self.preset: self._choose_preset,
            self.size: self._resize,
            **dict.fromkeys([self.k, self.misere, self.first], self._change_rules),
            **{box: partial(self._choose_player, side) for side, box in self.sides.items()},
        }
        for control, action in actions.items():
            parts.on_change(control, partial(self._apply, action))
        keys = "On the keyboard, Enter confirms a choice."
        notes = [parts.html("ttt-note", value=text) for text in (keys, CHALLENGE)]
        super().__init__([*actions, self.message, *notes])
        parts.styled(self, "ttt-stack", "ttt-on-enter")
        self.refresh()

    def refresh(self) -> None:
        game = self.controller.game
        if self._seen != game.revision:
            self._seen, self.message.value = game.revision, ""
        rules = game.start.rules
        board = rules.shape, rules.k
        names = [name for name, preset in PRESETS.items() if (preset.shape, preset.k) == board]
        self._showing = True
        try:
            self.preset.value = names[0] if names else CUSTOM
            self.size.value = shape_text(rules.shape)
            self.k.value, self.misere.value = rules.k, rules.misere
            self.first.value = self.controller.first
            for side, box in self.sides.items():
                name = self._list(self.controller.players[side] or HUMAN)
                if box.options != tuple(self._choices):
                    box.options = tuple(self._choices)
                box.value = name
        finally:
            self._showing = False

    def _list(self, player: str | Player) -> str:
        """The player's entry in the lists; the user's own functions are added as they appear."""
        name = name_of(player)
        while self._choices.setdefault(name, player) is not player:
            name += " (yours)"
        return name

    def _apply(self, action: Callable[[], None]) -> None:
        if self._showing:
            return
        self.message.value = ""
        try:
            action()
        except ValueError as error:
            self.message.value = parts.error_html(error)
            self.refresh()

    def _choose_preset(self) -> None:
        if preset := PRESETS.get(self.preset.value):
            self._start(preset.shape, preset.k)
        else:
            self.message.value = "Type its size below, such as 5x6 or 3x3x4."

    def _resize(self) -> None:
        shape = Rules(self.size.value).shape
        self._start(shape, usual_k(shape))

    def _change_rules(self) -> None:
        self._start(self.controller.game.start.rules.shape, self.k.value)

    def _start(self, shape: tuple[int, ...], k: int) -> None:
        start = Rules(shape, k, misere=self.misere.value).start(self.first.value)
        self._submit(partial(self.controller.restart, start))

    def _choose_player(self, side: str) -> None:
        def seat() -> None:
            # Two computers wait for Resume: this may be half of a change of sides.
            self.controller.computers.paused = True
            self.controller.set_player(side, self._choices[self.sides[side].value])

        self._submit(seat)

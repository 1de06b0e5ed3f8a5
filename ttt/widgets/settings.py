"""The game and the players, chosen without code."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from ttt import engine
from ttt.board import Position, Rules
from ttt.board.rules import shape_text
from ttt.game import Controller, wording
from ttt.game.seating import HUMAN
from ttt.node import Node, name_of_game
from ttt.players.answers import Player, name_of
from ttt.players.levels import DESCRIPTIONS, LEVELS, TOP
from ttt.players.names import BUILT_IN, BY_LEVEL
from ttt.variants import NAMED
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
    "Connect Four": Rules((6, 7), 4, gravity=True),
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
        self._games: dict[str, Node] = {name_of_game(start): start for start in NAMED.values()}
        self.level = parts.styled(widgets.ToggleButtons(description="Level"), "ttt-levels")
        self.level.options, self.level.index = LEVELS, None
        self.level.tooltips = [f"Level {number} {DESCRIPTIONS[number]}" for number in LEVELS]
        self.about_level = parts.html("ttt-note", "ttt-about-level")
        self.preset = widgets.Dropdown(description="Board")
        self.size = widgets.Text(description="Size", placeholder="3x4", continuous_update=False)
        self.k = widgets.IntText(description="In a row")
        self.misere = widgets.Checkbox(description="Misère: a line loses")
        self.gravity = widgets.Checkbox(description="Gravity: marks drop")
        self.first = widgets.Dropdown(description="Starts", options=["X", "O"])
        self.sides = {side: widgets.Dropdown(description=f"{side} is") for side in "XO"}
        self.message = parts.html()
        rule_controls = [self.k, self.misere, self.gravity, self.first]
        actions: dict[widgets.Widget, Callable[[], None]] = {
            self.preset: self._choose_preset,
            self.size: self._resize,
            **dict.fromkeys(rule_controls, self._change_rules),
            **{box: partial(self._choose_player, side) for side, box in self.sides.items()},
        }
        for control, action in {self.level: self._choose_level, **actions}.items():
            parts.on_change(control, partial(self._apply, action))
        keys = parts.html("ttt-note", value="On the keyboard, Enter confirms a choice.")
        challenge = parts.html("ttt-note", value=CHALLENGE)
        self._for_boards = [self.size, *rule_controls, challenge]
        super().__init__([self.level, self.about_level, *actions, self.message, keys, challenge])
        parts.styled(self, "ttt-stack", "ttt-on-enter")
        self.refresh(is_open=False)

    def refresh(self, is_open: bool = True) -> None:
        game = self.controller.game
        if self._seen != game.revision:
            self._seen, self.message.value = game.revision, ""
        self._showing = True
        try:
            self._show_game(game.start)
            self._show_level()
            # To know who can play a game of your own, it is sized up. That may take seconds.
            if is_open or engine.has_fixed_rules(game.start):
                self._show_players()
        finally:
            self._showing = False

    def _show_game(self, start: Node) -> None:
        for control in self._for_boards:
            parts.set_visible(control, isinstance(start, Position))
        if isinstance(start, Position):
            rules = start.rules
            plain = Rules(rules.shape, rules.k, gravity=rules.gravity)
            name = next((name for name in PRESETS if PRESETS[name] == plain), CUSTOM)
            self.size.value, self.k.value = shape_text(rules.shape), rules.k
            self.misere.value, self.gravity.value = rules.misere, rules.gravity
            parts.set_visible(self.gravity, len(rules.shape) == 2)
            self.first.value = self.controller.first
        else:
            name = name_of_game(start)
            if type(self._games.get(name)) is not type(start):  # So that they can come back to it.
                name += " (yours)"
                self._games[name] = start
        _offer(self.preset, [*PRESETS, *self._games, CUSTOM], name)

    def _show_level(self) -> None:
        players = self.controller.players
        opponent = players[self._opponents_side]
        numbers = [number for number in LEVELS if BY_LEVEL[number] is opponent]
        self.level.value = TOP if opponent is BUILT_IN["best"] else next(iter(numbers), None)
        self.about_level.value = (
            f"Level {self.level.value} {DESCRIPTIONS[self.level.value]}."
            if self.level.value
            else "Choose one to play against."
        )
        for part in (self.level, self.about_level):  # Two computers are chosen one by one, below.
            parts.set_visible(part, self.controller.has_human)

    @property
    def _opponents_side(self) -> str:
        return "O" if self.controller.seating.is_human("X") else "X"

    def _show_players(self) -> None:
        game, seating = self.controller.game, self.controller.seating
        chosen = {side: self._list(self.controller.players[side] or HUMAN) for side in self.sides}
        # For speed: a board's size is known at each move, and another game is sized up once.
        node = game.position if isinstance(game.start, Position) else game.start
        for side, box in self.sides.items():
            able = [
                name
                for name, player in self._choices.items()
                if isinstance(player, str)
                or name == chosen[side]
                or not seating.refusal(side, player, node)
            ]
            box.description = f"{wording.side_name(game, side)} is"
            _offer(box, able, chosen[side])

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
            self._start(preset.shape, preset.k, preset.gravity)
        elif self.preset.value in self._games:
            self._submit(partial(self.controller.restart, self._games[self.preset.value]))
        else:
            if not isinstance(self.controller.game.start, Position):
                self._resize()
            self.message.value = "Type its size below, such as 5x6 or 3x3x4."

    def _resize(self) -> None:
        shape = Rules(self.size.value or 3).shape
        if self.gravity.value and len(shape) == 2:
            self._start(shape, min(self.k.value, max(shape)), gravity=True)
        else:
            self._start(shape, usual_k(shape), gravity=False)

    def _change_rules(self) -> None:
        self._start(self.controller.game.start.rules.shape, self.k.value, self.gravity.value)

    def _start(self, shape: tuple[int, ...], k: int, gravity: bool) -> None:
        rules = Rules(shape, k, misere=self.misere.value, gravity=gravity)
        self._submit(partial(self.controller.restart, rules.start(self.first.value)))

    def _choose_level(self) -> None:
        player = BY_LEVEL[self.level.value]
        self._submit(partial(self.controller.set_player, self._opponents_side, player))

    def _choose_player(self, side: str) -> None:
        def seat() -> None:
            # Two computers wait for Resume: this may be half of a change of sides.
            self.controller.computers.paused = True
            self.controller.set_player(side, self._choices[self.sides[side].value])

        self._submit(seat)


def _offer(box: widgets.Dropdown, options: list[str], chosen: str) -> None:
    if box.options != tuple(options):  # Setting them costs a message, and drops the choice.
        box.options = tuple(options)
    box.value = chosen

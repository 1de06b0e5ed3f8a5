"""Getting games in and out: a pasted position, save and load."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as widgets

from ttt.board import Position, Rules
from ttt.formats.doubts import doubt_about_k, doubts_about_drawing
from ttt.formats.files import as_path, check_writable
from ttt.formats.moves import looks_like_moves
from ttt.formats.notation import parse
from ttt.game import Controller, Game
from ttt.widgets import parts
from ttt.widgets.settings import usual_k


class Files(widgets.VBox):
    def __init__(self, controller: Controller, send: parts.Send) -> None:
        self.controller, self._submit = controller, send
        self._seen = controller.game.revision  # What the message is about.
        example = "XO./.X./..O\nor moves: b2 a1 c3"
        self.pasted = widgets.Textarea(description="Position", placeholder=example, rows=5)
        self.path = widgets.Text("game.json", description="File")
        self.message = parts.html()
        self.overwrite = self._button("Overwrite", partial(self._save, overwrite=True))
        self.confirmation = parts.row(
            [self.overwrite, self._button("Keep it", lambda: "Not saved.")]
        )
        parts.set_visible(self.confirmation, False)
        for box in (self.path, self.pasted):  # The message was about the old text.
            parts.on_change(box, partial(self._attempt, lambda: ""))
        save, load = self._button("Save", self._save), self._button("Load", self._load)
        children = [
            parts.row([self.pasted, self._button("Play from here", self._paste)]),
            parts.row([self.path, save, load]),
            self.message,
            self.confirmation,
        ]
        super().__init__(children)
        self.add_class("ttt-stack")

    def refresh(self) -> None:
        if self._seen != self.controller.game.revision:
            self._attempt(lambda: "")

    def _button(self, text: str, action: Callable[[], str]) -> widgets.Button:
        return parts.button(text, partial(self._attempt, action))

    def _attempt(self, action: Callable[[], str]) -> None:
        parts.set_visible(self.confirmation, False)
        try:
            self.message.value = escape(action())
        except (ValueError, OSError) as error:
            self.message.value = parts.error_html(error)
        self._seen = self.controller.game.revision

    def _paste(self) -> str:
        text, first = self.pasted.value, self.controller.first
        rules = self.controller.game.start.rules
        if looks_like_moves(text):
            game = Game(rules.start(first), text)
        else:
            game = Game(_read_position(text, rules, first))
        self._submit(partial(self.controller.load, game))
        now = game.start.rules
        kind = "moves" if game.moves else "position"
        said: list[object] = [f"Playing from the pasted {kind}, on {now}."]
        if now.shape != rules.shape:
            said.append(f"The text cannot say k, so {now.k} in a row was assumed.")
        elif now.k == min(now.shape) and (doubt := doubt_about_k(game.position)):
            said.append(doubt)
        if not game.moves:
            said += doubts_about_drawing(text, game.position, has_rules=now.shape == rules.shape)
        return " ".join(map(str, said))

    def _save(self, overwrite: bool = False) -> str:
        path = self._chosen_path()
        check_writable(path)
        if path.is_file() and not overwrite:
            parts.set_visible(self.confirmation, True)
            return f"{path} exists already. Overwrite it?"
        self.controller.game.save(path)
        return f"Saved to {path}."

    def _load(self) -> str:
        path = self._chosen_path()
        self._submit(partial(self.controller.load, Game.load(path)))
        return f"Loaded {path}."

    def _chosen_path(self) -> Path:
        if not self.path.value.strip():
            raise ValueError("Type a file name first, such as game.json.")
        return as_path(self.path.value.strip())


def _read_position(text: str, rules: Rules, first: str) -> Position:
    try:  # Text cannot say k or misère, so a board that fits keeps them.
        position = parse(text, rules, None)
    except ValueError:
        shape = parse(text, None, None).rules.shape
        if shape == rules.shape:
            raise
        position = parse(text, Rules(shape, usual_k(shape), misere=rules.misere), None)
    if position.ply % 2 == 0:  # With as many marks each, the side that starts is to move.
        with suppress(ValueError):
            return parse(text, position.rules, first)
    return position

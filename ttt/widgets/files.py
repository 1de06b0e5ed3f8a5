"""Getting games in and out: a pasted position, save and load."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as widgets

from ttt.board import Position, Rules
from ttt.game import Controller, Game
from ttt.widgets import parts
from ttt.widgets.settings import Send, usual_k


class Files(widgets.VBox):
    def __init__(self, controller: Controller, send: Send) -> None:
        self.controller, self._send = controller, send
        self.pasted = widgets.Textarea(description="Position", placeholder="XO./.X./..O", rows=5)
        self.path = widgets.Text("game.json", description="File")
        self.message = parts.html()
        self.overwrite = self._button("Overwrite", partial(self._save, overwrite=True))
        self.confirmation = parts.row(
            [self.overwrite, self._button("Keep it", lambda: "Not saved.")]
        )
        parts.set_visible(self.confirmation, False)
        # The question was about the old name.
        parts.on_change(self.path, partial(self._attempt, lambda: ""))
        save, load = self._button("Save", self._save), self._button("Load", self._load)
        children = [
            parts.row([self.pasted, self._button("Play from here", self._paste)]),
            parts.row([self.path, save, load]),
            self.message,
            self.confirmation,
        ]
        super().__init__(children, _dom_classes=["ttt-stack"])

    def _button(self, text: str, action: Callable[[], str]) -> widgets.Button:
        return parts.button(text, partial(self._attempt, action))

    def _attempt(self, action: Callable[[], str]) -> None:
        parts.set_visible(self.confirmation, False)
        try:
            self.message.value = escape(action())
        except (ValueError, OSError) as error:
            self.message.value = parts.error_html(error)

    def _paste(self) -> str:
        text, rules = self.pasted.value, self.controller.game.start.rules
        try:  # Text cannot say k or misère, so a board that fits keeps them.
            position = Position.parse(text, rules)
        except ValueError:
            shape = Position.parse(text).rules.shape
            if shape == rules.shape:
                raise
            position = Position.parse(text, Rules(shape, usual_k(shape), misere=rules.misere))
        self._send(partial(self.controller.new_game, position))
        return f"Playing from the pasted position, on {position.rules}."

    def _save(self, overwrite: bool = False) -> str:
        path = self._chosen_path()
        if path.exists() and not overwrite:
            parts.set_visible(self.confirmation, True)
            return f"{path} exists already. Overwrite it?"
        self.controller.game.save(path)
        return f"Saved to {path}."

    def _load(self) -> str:
        path = self._chosen_path()
        self._send(partial(self.controller.new_game, Game.load(path)))
        return f"Loaded {path}."

    def _chosen_path(self) -> Path:
        if not self.path.value.strip():
            raise ValueError("Type a file name first, such as game.json.")
        return Path(self.path.value.strip()).expanduser()

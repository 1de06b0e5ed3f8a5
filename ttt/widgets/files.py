"""Getting games in and out: a pasted position, save and load."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as widgets

from ttt.board import Position
from ttt.game import Controller, Game
from ttt.node import Node
from ttt.reading.files import as_path, check_writable
from ttt.reading.web_tables import read_table
from ttt.widgets import parts
from ttt.widgets.pasting import in_the_pages_words, read_pasted


class Files(widgets.VBox):
    def __init__(self, controller: Controller, send: parts.Send) -> None:
        self.controller, self._submit = controller, send
        self._seen = controller.game.revision  # What the message is about.
        self.pasted = widgets.Textarea(description="Position", rows=7)
        self.pasted.add_class("ttt-paste")  # keyboard.js looks for tables here.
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
        self.pasted.placeholder = _example(self.controller.game.start)
        if self._seen != self.controller.game.revision:
            self._attempt(lambda: "")

    def receive_table(self, html: str) -> None:
        """A table was pasted into the box. Its cells are written there, to be seen and played."""

        def write_out() -> str:
            try:
                self.pasted.value, lacks_first_cell = read_table(html)
            except ValueError as error:
                self.pasted.value = ""
                raise ValueError(in_the_pages_words(error)) from None
            said = "The table is written out above, with a dot for each empty cell."
            if lacks_first_cell:
                said += " Check its top left cell, which the browser did not copy."
            return said

        self._attempt(write_out)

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
        controller = self.controller
        try:
            pasted = read_pasted(self.pasted.value, controller.game.start, controller.first)
        except ValueError as error:
            raise ValueError(in_the_pages_words(error)) from None
        self._submit(partial(controller.load, pasted.game))
        return pasted.remark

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


def _example(start: Node) -> str:
    if not isinstance(start, Position):
        return "Moves by name, with spaces between them"
    if start.rules.gravity:
        return "Columns played: 4453\nor a drawn board"
    return "XO./.X./..O\nor moves: b2 a1 c3"

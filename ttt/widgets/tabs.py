"""The tabs beside the board. Only the one that is open does any work."""

from collections.abc import Callable

import ipywidgets as widgets

from ttt.game import Controller
from ttt.widgets import panels, parts
from ttt.widgets.cache_panel import CachePanel
from ttt.widgets.files import Files
from ttt.widgets.settings import Settings
from ttt.widgets.walking import TreeTab
from ttt.work import Errand


class Tabs(widgets.Tab):
    """`step` is a button for the Game tree's toolbar."""

    def __init__(
        self,
        controller: Controller,
        send: parts.Send,
        step: widgets.Button,
        on_change: Callable[[], None],
    ) -> None:
        self.settings, self.files = Settings(controller, send), Files(controller, send)
        self._explanation = panels.ExplainPanel(controller)
        self._drawn = {
            "Cache": CachePanel(controller, send),
            "Explain": self._explanation,
            "Review": panels.ReviewPanel(controller, self._explain),
        }
        tree = TreeTab(controller, send, step)
        self.panels: dict[str, TreeTab | panels.Panel] = {"Game tree": tree, **self._drawn}
        pages = {**self.panels, "Settings": self.settings, "Files": self.files}
        super().__init__(list(pages.values()))
        self.add_class("ttt-panels")
        for index, title in enumerate(pages):
            self.set_title(index, title)
        self.observe(lambda _: on_change(), names="selected_index")

    @property
    def errands(self) -> list[Errand]:
        return [panel.errand for panel in self.panels.values()]

    def refresh(self, may_work: bool) -> None:
        self.settings.refresh()
        self.files.refresh()
        for index, panel in enumerate(self.panels.values()):
            if index == self.selected_index and may_work:
                panel.refresh()
            else:
                panel.rest()

    def report(self) -> None:
        for panel in self._drawn.values():
            panel.report()

    def fit(self, pixels: int) -> None:
        """A plot is drawn narrower, since shrinking it would shrink its text."""
        for panel in self._drawn.values():
            panel.width = max(3.2, min(panels.WIDTH, pixels / 100))

    def _explain(self, number: int) -> None:
        self.selected_index = list(self.panels).index("Explain")
        self._explanation.choose(number)

"""The tabs beside the board. Only the one that is open does any work."""

from collections.abc import Callable

import ipywidgets as widgets
import traitlets

from ttt.game import Controller
from ttt.widgets import panels, parts
from ttt.widgets.cache_panel import CachePanel
from ttt.widgets.files import Files
from ttt.widgets.settings import Settings
from ttt.widgets.walking import TreeTab
from ttt.work import Errand


class Tabs(widgets.VBox):
    """`step` is a button for the Game tree's toolbar.

    The tabs are plain buttons. The bar of an `ipywidgets.Tab` hears no clicks if JupyterLab has
    restored it off screen, as it does in a long notebook after a reload.
    """

    selected_index = traitlets.Int(0)

    def __init__(
        self,
        controller: Controller,
        send: parts.Send,
        step: widgets.Button,
        on_change: Callable[[], None],
        on_try_again: Callable[[panels.Slip], None],
    ) -> None:
        self.settings, self.files = Settings(controller, send), Files(controller, send)
        self._explanation = panels.ExplainPanel(controller)
        self._drawn = {
            "Cache": CachePanel(controller, send),
            "Explain": self._explanation,
            "Review": panels.ReviewPanel(controller, self._explain, on_try_again),
        }
        tree = TreeTab(controller, send, step)
        self.panels: dict[str, TreeTab | panels.Panel] = {"Game tree": tree, **self._drawn}
        self.pages = {**self.panels, "Settings": self.settings, "Files": self.files}
        self.buttons = {title: self._tab(title) for title in self.pages}
        bar = parts.row(self.buttons.values(), "ttt-tabs")
        super().__init__([bar, *self.pages.values()])
        self.add_class("ttt-panels")
        self._show_selected()
        self.observe(lambda _: self._show_selected(), names="selected_index")
        self.observe(lambda _: on_change(), names="selected_index")

    @property
    def errands(self) -> list[Errand]:
        return [panel.errand for panel in self.panels.values()]

    def refresh(self, may_work: bool) -> None:
        self.settings.refresh(is_open=list(self.pages)[self.selected_index] == "Settings")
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
        for panel in self._drawn.values():
            panel.width = parts.inches(pixels, panels.WIDTH)

    def _tab(self, title: str) -> widgets.Button:
        button = widgets.Button(description=title).add_class("ttt-tab")
        button.on_click(lambda _: self._open(title))
        return button

    def _open(self, title: str) -> None:
        self.selected_index = list(self.pages).index(title)

    def _show_selected(self) -> None:
        for index, (title, page) in enumerate(self.pages.items()):
            is_open = index == self.selected_index
            parts.set_visible(page, is_open)
            parts.set_class(self.buttons[title], "ttt-open", is_open)

    def _explain(self, number: int) -> None:
        self._open("Explain")
        self._explanation.choose(number)

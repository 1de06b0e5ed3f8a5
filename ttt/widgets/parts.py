"""Small pieces that all the widgets use."""

from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from ttt.checks import message_of

Send = Callable[[Callable[[], object]], None]  # Carries out one of the controller's commands.

LEAST_INCHES = 3.2


def asset(name: str) -> str:
    """The text of a stylesheet or script in this package."""
    return (files("ttt.widgets") / name).read_text(encoding="utf-8")


def stylesheet(*names: str) -> str:
    """The style that all widgets share, and then these files of this package."""
    return "".join(map(asset, ["style.css", *names]))


def styled(widget: Any, *classes: str) -> Any:
    with widget.hold_sync():
        for name in classes:
            widget.add_class(name)
    return widget


class Restyled(widgets.DOMWidget):
    looks: tuple[str, ...] = ()

    def restyle(self, *looks: str) -> None:
        """Swap the classes of the last call for these, in one message or none."""
        with self.hold_sync():
            for name in set(self.looks).difference(looks):
                self.remove_class(name)
            styled(self, *looks)
        self.looks = looks


def html(*classes: str, value: str = "") -> widgets.HTML:
    return styled(widgets.HTML(value), *classes)


def row(children: Iterable[widgets.Widget], *classes: str) -> widgets.HBox:
    return styled(widgets.HBox(list(children)), *(classes or ["ttt-row"]))


def stack(children: Iterable[widgets.Widget], *classes: str) -> widgets.VBox:
    return styled(widgets.VBox(list(children)), *(classes or ["ttt-stack"]))


def button(text: str, action: Callable[[], object], tooltip: str = "") -> widgets.Button:
    made = widgets.Button(description=text, tooltip=tooltip or text).add_class("ttt-tool")
    made.on_click(lambda _: action())
    return made


def toggle(text: str, action: Callable[[], object], tooltip: str) -> widgets.ToggleButton:
    made = widgets.ToggleButton(description=text, tooltip=tooltip).add_class("ttt-tool")
    return on_change(made, action)


def picture() -> widgets.Image:
    return styled(widgets.Image(format="png"), "ttt-picture", "ttt-hidden")


def inches(pixels: int, most: float) -> float:
    """The width at which to draw a plot. Shrinking a wider one would shrink its text."""
    return max(LEAST_INCHES, min(most, pixels / 100)) if pixels else most


def on_change(control: Any, action: Callable[[], object]) -> Any:
    control.observe(lambda _: action(), names="value")
    return control


def set_class(widget: widgets.DOMWidget, name: str, is_on: object) -> None:
    if is_on:
        widget.add_class(name)
    else:
        widget.remove_class(name)


def set_visible(widget: widgets.DOMWidget, visible: object) -> None:
    set_class(widget, "ttt-hidden", not visible)


def error_html(error: object) -> str:
    return f'<span class="ttt-error">{escape(message_of(error)[:600])}</span>'


def close_parts(widget: widgets.Widget) -> None:
    """Close everything inside `widget`. ipywidgets keeps each one alive until it is closed."""
    for part in (*getattr(widget, "children", ()), widget.layout, getattr(widget, "style", None)):
        if isinstance(part, widgets.DOMWidget):
            close_parts(part)
        if part is not None:
            part.close()

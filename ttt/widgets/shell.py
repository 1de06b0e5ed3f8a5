"""The outermost box of every widget."""

from collections.abc import Iterable, Sequence
from typing import Any

import ipywidgets as widgets

from ttt.drawing.colours import theme_css
from ttt.widgets import parts
from ttt.widgets.keyboard import Keyboard

Bundle = dict[str, Any]  # By MIME type.


class Shell(widgets.VBox):
    """Brings the styles, keeps keys from Jupyter, and closes all that is inside.

    `styles` names files in this package, which follow style.css.
    """

    children: Sequence[widgets.Widget]

    def __init__(
        self, children: Iterable[widgets.Widget], *classes: str, styles: Iterable[str] = ()
    ) -> None:
        self.keyboard = Keyboard().add_class("ttt-hidden")
        css = theme_css() + parts.stylesheet(*styles)
        inside = [parts.html("ttt-hidden", value=f"<style>{css}</style>"), self.keyboard, *children]
        super().__init__(inside)
        parts.styled(self, "ttt", *classes)

    def still(self) -> Bundle:
        """What a viewer without a kernel shows instead."""
        return {}

    def release(self) -> None:
        """Stop any work and any observing. It is called once, on closing."""

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            self.release()
            parts.close_parts(self)
        super().close()

    _ipython_display_ = None  # The way of ipywidgets 7, which would leave the still picture out.

    def _repr_mimebundle_(self, **_: Any) -> Bundle | tuple[Bundle, Bundle]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        live = {"application/vnd.jupyter.widget-view+json": view}
        data = {**live, **self.still(), "text/plain": repr(self)}
        # Colab shows an anywidget only in an output that carries its metadata, and we hold one.
        _data, metadata = self.keyboard._repr_mimebundle_() or ({}, {})
        return (data, metadata) if metadata else data

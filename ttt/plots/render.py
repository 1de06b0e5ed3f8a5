"""Plots as PNG bytes, made without pyplot so that callbacks and threads leave no figures behind."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from io import BytesIO
from threading import RLock

from matplotlib.axes import Axes
from matplotlib.figure import Figure

DPI = 150  # Shown at 100 CSS pixels an inch, so that it stays sharp on dense screens.

_drawing = RLock()  # matplotlib shares caches between figures.


def png(draw: Callable[[Axes], object], size: tuple[float, float], *, fill: bool = False) -> bytes:
    """`size` is in inches. With `fill` the Axes takes the whole figure, with no room for labels."""
    with _drawing:
        figure = Figure(figsize=size, dpi=DPI, layout=None if fill else "constrained")
        draw(figure.add_axes((0, 0, 1, 1)) if fill else figure.add_subplot())
        data = BytesIO()
        figure.savefig(data, format="png", dpi=DPI, facecolor="white")
        return data.getvalue()


def image_tag(draw: Callable[[Axes], object], alt: str) -> str:
    source = b64encode(png(draw, (6.8, 3.4))).decode()
    return f'<img alt="{escape(alt)}" width="680" src="data:image/png;base64,{source}">'

"""Plots as PNG, made without pyplot so that callbacks and threads leave no figures behind.

The kernel cannot see the notebook's theme. So a picture is drawn once, on white, and a dark page
turns its lightness round and keeps its hues.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape
from io import BytesIO
from threading import RLock
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import imread

DPI = 150  # Shown at 100 CSS pixels an inch, so that it stays sharp on dense screens.

_ON_DARK = (
    '<style>@media screen { :is([data-jp-theme-light="false"], .theme-dark) img.ttt-figure '
    "{ filter: invert(0.933) hue-rotate(180deg) } }</style>"
)

_drawing = RLock()  # matplotlib shares caches between figures.


def png(draw: Callable[[Axes], object], size: tuple[float, float], *, fill: bool = False) -> bytes:
    """`size` is in inches. With `fill` the Axes takes the whole figure, with no room for labels."""
    with _drawing:
        layout: Any = "none" if fill else "constrained"
        figure = Figure(figsize=size, dpi=DPI, facecolor="white", layout=layout)
        draw(figure.add_axes((0, 0, 1, 1)) if fill else figure.add_subplot())
        data = BytesIO()
        figure.savefig(data, format="png", dpi=DPI, facecolor="white")
        return data.getvalue()


def pdf(pages: Iterable[Figure]) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    data = BytesIO()
    with PdfPages(data, metadata={"CreationDate": None}) as file:
        for figure in pages:
            file.savefig(figure, facecolor="white", bbox_inches=figure.bbox_inches)
    return data.getvalue()


def image_tag(
    draw: Callable[[Axes], object], alt: str, size: tuple[float, float] = (6.8, 3.4)
) -> str:
    return _tag(png(draw, size), alt)


def cell_html(figure: Figure) -> str | None:
    """A cell's figure, fit for either theme. One that holds a photograph is left as it is."""
    if any(ax.images for ax in figure.axes):
        return None
    data = BytesIO()
    with _drawing:
        figure.savefig(data, format="png", dpi=DPI, bbox_inches="tight", facecolor="auto")
    titles = [ax.get_title("left") or ax.get_title() for ax in figure.axes]
    return _tag(data.getvalue(), "; ".join(filter(None, titles)))


def _tag(image: bytes, alt: str) -> str:
    width = 100 * imread(BytesIO(image)).shape[1] // DPI
    return (
        f'{_ON_DARK}<img class="ttt-figure" alt="{escape(alt)}" width="{width}" '
        f'src="data:image/png;base64,{b64encode(image).decode()}">'
    )

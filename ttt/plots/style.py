"""One look for every plot, and one meaning for each colour.

A plot takes all its colours from `palette(ax)` and none from matplotlib's settings, which belong to
the user. Lines also differ in marker, and bars in hatching, so that colour never speaks alone.
"""

from functools import partial
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from ttt.drawing.colours import DARK, LIGHT, Palette
from ttt.plots import render

MARKERS = ("o", "s", "^", "D", "v", "P", "X")
NARROW = 6  # Inches. In a narrower figure, as on a phone, long lines are broken.
MARGIN = 1  # Inches that the y axis takes of it.
LETTERS, TITLE_LETTERS = 13.5, 10.1  # To an inch.


def palette(ax: Axes) -> Palette:
    """The colours that can be read on this figure's ground."""
    red, green, blue, opacity = to_rgba(figure_of(ax).get_facecolor())
    if not opacity:  # A style with no ground shows by its lettering which one it expects.
        return DARK if sum(to_rgba(ax.title.get_color())[:3]) > 2 else LIGHT
    return DARK if red + green + blue < 1.5 else LIGHT


def axes(ax: Axes | None, size: tuple[float, float] = (7.5, 4)) -> Axes:
    """The caller's Axes, or one in a new pyplot figure so that a notebook cell shows it.

    A figure on white paper follows the notebook's theme there, and is saved as it was drawn.
    """
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=size, layout="constrained")[1]
    figure = figure_of(ax)
    if palette(ax) is LIGHT:
        figure._repr_html_ = partial(render.cell_html, figure)  # type: ignore[method-assign]
    return ax


def figure_of(ax: Axes) -> Figure:
    figure = ax.figure.figure  # The second step leaves a subfigure.
    assert isinstance(figure, Figure)
    return figure


def finish(
    ax: Axes, title: str, xlabel: str, ylabel: str, *, about: str = "", grid: bool = True
) -> Axes:
    """Title, axis labels and a quiet frame. `about` names the board, its rules and the players."""
    colours = palette(ax)
    ink = colours.ink
    title = _broken(ax, title, TITLE_LETTERS)
    about, xlabel = _broken(ax, about, LETTERS), _broken(ax, xlabel, LETTERS)
    pad = 9 + 12 * len(about.splitlines()) if about else 6
    heading: dict[str, Any] = {"fontsize": 12, "fontweight": "bold", "pad": pad}
    ax.set_title(title, loc="left", color=ink, parse_math=False, **heading)
    if about:
        above = {"xycoords": "axes fraction", "textcoords": "offset points", "gid": "about"}
        ax.annotate(literal(about), (0, 1), (0, 7), color=colours.muted, size=10, **above)  # type: ignore[arg-type]
    ax.set_xlabel(xlabel, color=ink, parse_math=False)
    ax.set_ylabel(ylabel, color=ink, parse_math=False)
    ax.set_facecolor("none")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(colours.muted)
    ax.tick_params(which="both", color=colours.muted, labelcolor=ink)
    ax.grid(False)
    if grid:
        ax.grid(axis="y", color=colours.grid)
        ax.set_axisbelow(True)
    return ax


def is_narrow(ax: Axes) -> bool:
    return figure_of(ax).get_figwidth() < NARROW


def _broken(ax: Axes, text: str, letters_to_an_inch: float) -> str:
    if not is_narrow(ax):
        return text
    letters = int(max(2, figure_of(ax).get_figwidth() - MARGIN) * letters_to_an_inch)
    return "\n".join(fill(line, letters) for line in text.splitlines())


def literal(text: object) -> str:
    """A user's text, safe for a tick or legend label: matplotlib reads $...$ as mathematics."""
    return str(text).replace("$", r"\$")

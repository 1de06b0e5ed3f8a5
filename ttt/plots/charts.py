"""The pieces that the statistical charts share."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from matplotlib.transforms import offset_copy

from ttt.checks import quote
from ttt.plots.style import MARKERS, figure_of, is_narrow, literal, palette

HATCHES = ("", "..", "//")
LETTERS_AN_INCH = 12.2  # Of an Axes' width, before a legend takes its part.
UPRIGHT_LETTERS = 2  # The width that a label takes when it stands on end.
AXIS_POINTS = 44  # The height of an x axis's numbers and two lines of its label.

# For each label: the counts, and the colour from the palette that says what they count.
Series = Mapping[str, tuple[Any, Any]]


def check_result(given: Any, analysis: str, *fields: str) -> None:
    """Refuse anything that lacks the attributes, or columns, of that analysis's result."""
    if not all(hasattr(given, name) for name in fields):
        what = "This table" if isinstance(given, pd.DataFrame) else quote(given)
        raise ValueError(f"{what} cannot be drawn. Pass the result of ttt.analysis.{analysis}.")


def by_name(results: Any, analysis: str, *fields: str) -> dict[str, Any]:
    """A dict of results to compare, each checked, under names that are safe to draw."""
    if not 1 <= len(results) <= len(MARKERS):
        raise ValueError(f"One plot compares 1 to {len(MARKERS)} results, not {len(results)}.")
    for result in results.values():
        check_result(result, analysis, *fields)
    return {literal(name): result for name, result in results.items()}


def rival_colours(ax: Axes) -> list[str]:
    """To tell results apart, one for each marker. None of them stands for a side or an outcome."""
    own = palette(ax)
    return [own.entries, own.hits, own.positions, own.ink, own.misses, own.muted, own.draw]


def check_show(show: str, *choices: str) -> None:
    if show not in choices:
        raise ValueError(f"show must be one of {', '.join(choices)}, not {quote(show)}.")


def draw_lines(ax: Axes, x: Any, series: Series) -> None:
    """Counts on a log scale. What is zero or missing is left out."""
    used = set()
    for (label, (counts, colour)), marker in zip(series.items(), MARKERS, strict=False):
        y = np.array([np.nan if pd.isna(count) or not count else float(count) for count in counts])
        # Hollow, so that a series does not hide another that equals it.
        look = {"marker": marker, "mfc": "none", "linestyle": "--" if colour in used else "-"}
        ax.plot(x, y, color=colour, label=label, **look)  # type: ignore[arg-type]
        used.add(colour)
    ax.set_yscale("log")
    low, high = ax.get_ylim()
    if high < 100 * low:  # Powers of ten alone would be one label, or none.
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.yaxis.set_major_formatter(FuncFormatter(count_label))
    ax.yaxis.set_minor_formatter(NullFormatter())
    legend(ax)


def draw_stacks(ax: Axes, x: Any, series: Series, width: float = 0.8) -> None:
    """The legend gives each series' total."""
    top = np.zeros(len(x))
    for (label, (counts, colour)), hatch in zip(series.items(), HATCHES, strict=False):
        look = {"color": colour, "hatch": hatch, "edgecolor": palette(ax).paper, "linewidth": 0}
        ax.bar(x, counts, width, top, label=label, **look)
        top = top + np.asarray(counts)
    ax.set(xmargin=0.02, ylim=(0, top.max() * 1.05))
    ax.xaxis.set_major_locator(MaxNLocator(12, steps=[1, 2, 5, 10], integer=True))
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    ax.yaxis.set_major_formatter(FuncFormatter(count_label))
    totals = [f"{label}\n{sum(counts):,}" for label, (counts, _) in series.items()]
    legend(ax, handles=ax.containers[-len(series) :], labels=totals)


def write_counts(ax: Axes, x: Any, counts: Any, share: float = 1) -> None:
    """Each count above its point or bar, on end if they would not fit that share of the width."""
    written = [(at, count) for at, count in zip(x, counts, strict=True) if count]
    places = [at for at, _ in written]
    longest = max((len(count_label(count)) for _, count in written), default=0)
    is_tight = len(far_enough_apart(ax, places, longest, share)) < len(places)
    with_room = far_enough_apart(ax, places, UPRIGHT_LETTERS, share)
    written = [(at, count) for at, count in written if at in with_room]
    card = {"facecolor": palette(ax).paper, "edgecolor": "none", "pad": 0.5}
    look: dict[str, Any] = {"color": palette(ax).ink, "size": 9, "ha": "center", "va": "bottom"}
    for at, count in written:
        text = ax.annotate(count_label(count), (at, count), (0, 6), textcoords="offset points")
        text.set(rotation=90 if is_tight else 0, bbox=card, **look)
    # Make room for them, as a share of the axis's length.
    scale, room = ax.yaxis.get_transform(), 0.028 * longest + 0.06 if is_tight else 0.1
    low, top, high = scale.transform([ax.get_ylim()[0], max(1, *counts), ax.get_ylim()[1]])
    ax.set_ylim(top=scale.inverted().transform([max(high, low + (top - low) / (1 - room))])[0])


def far_enough_apart(
    ax: Axes, places: Iterable[float], letters: float, share: float
) -> list[float]:
    """Those places along x whose labels will not collide, if the plot gets that share of `ax`."""
    scale = ax.xaxis.get_transform()
    left, right = scale.transform(ax.get_xlim())
    inches = figure_of(ax).get_figwidth() * ax.get_position().width * share
    least_gap = letters / LETTERS_AN_INCH / inches * (right - left)
    kept: list[float] = []
    for place in sorted(places, reverse=True):
        if not kept or np.ptp(scale.transform([place, kept[-1]])) >= least_gap:
            kept.append(place)
    return kept


def draw_marks(ax: Axes, marks: Mapping[str, float]) -> None:
    for label, height in marks.items():
        ax.axhline(height, color=palette(ax).muted, linestyle=":", linewidth=1)
        ax.annotate(
            f"{literal(label)}: {height:,}",
            (1, height),
            (4, 0),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            color=palette(ax).ink,
            va="center",
        )


def split_off(ax: Axes) -> Axes:
    """Give the lower part of an Axes' place to a new one."""
    if place := ax.get_subplotspec():
        parts = place.subgridspec(2, 1, height_ratios=(1, 1))
        ax.set_subplotspec(parts[0])
        return ax.figure.add_subplot(parts[1], sharex=ax)
    left, bottom, width, height = ax.get_position().bounds
    ax.set_position((left, bottom + 0.45 * height, width, 0.55 * height))
    return ax.inset_axes((0, -0.82, 1, 0.62), sharex=ax)


def legend(ax: Axes, **options: Any) -> None:
    """Beside the plot or, for lack of room, under its axis. Either way it hides nothing."""
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    if is_narrow(ax):
        below = offset_copy(ax.transAxes, figure_of(ax), y=-AXIS_POINTS, units="points")
        place = {"loc": "upper right", "bbox_to_anchor": (1, 0), "bbox_transform": below}
        place |= {"ncols": 2, "columnspacing": 1, "handlelength": 1.4, "borderaxespad": 0}
    ax.legend(frameon=False, labelcolor=palette(ax).ink, **place, **options)


def colour_key(ax: Axes, mesh: Any, label: str = "", **options: Any) -> Any:
    key = figure_of(ax).colorbar(mesh, ax=ax, shrink=0.8, **options)
    key.set_label(label, color=palette(ax).ink)
    key.ax.tick_params(color=palette(ax).muted, labelcolor=palette(ax).ink)
    key.ax.spines[:].set_visible(False)
    return key


def shades(*colours: str) -> LinearSegmentedColormap:
    return LinearSegmentedColormap.from_list("shades", colours)


def pale_shades(ax: Axes, *colours: str) -> LinearSegmentedColormap:
    """For cells that hold lettering. On the middle of a full scale, no lettering can be read."""
    paper = np.array(to_rgb(palette(ax).paper))
    halfway = [(paper + to_rgb(colour)) / 2 for colour in colours]
    return LinearSegmentedColormap.from_list("pale shades", halfway)


def ink_on(fill: Any) -> str:
    """Lettering that can be read on that colour, also once a dark page has inverted both."""
    brightness = np.dot(np.array(to_rgb(fill)) ** 2.2, (0.21, 0.72, 0.07))
    return "black" if brightness > 0.19 else "white"


def count_label(count: float, _place: object = None) -> str:
    """In full up to ten million, and then to three digits."""
    if count < 1e7:
        return f"{count:,.0f}"
    for size, word in ((1e6, "million"), (1e9, "billion"), (1e12, "trillion")):
        if count < 999.5 * size:
            return f"{count / size:.3g} {word}"
    return f"{count:.3g}".replace("e+", "e")

"""The work of several searches, side by side."""

from math import isnan
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from ttt.analysis.searching.compare import Comparison
from ttt.checks import quote
from ttt.plots import charts, render, style

BY_DEPTH_SIZE = (8, 6)


def compare(comparison: Comparison, *, ax: Axes | None = None) -> Axes:
    """Visits for each search of `analysis.compare`, with its effective branching factor b.

    A comparison of several depths has both against the depth, on two Axes. It returns the upper.
    """
    if not isinstance(comparison, Comparison):
        raise ValueError(f"Cannot plot {quote(comparison)}. Pass ttt.analysis.compare(root).")
    table = comparison.table
    if comparison.yardsticks is not None:
        return _by_depth(table, comparison.yardsticks, ax)
    ax = style.axes(ax, (7.5, 1.5 + 0.35 * len(table)))
    visits = table["visits"].fillna(0).astype(int)
    colours = style.palette(ax)
    ax.barh(range(len(table)), visits, color=colours.ink, height=0.62)
    ax.set_yticks(range(len(table)), map(style.literal, table.index))
    for row, (count, branching) in enumerate(zip(visits, table["branching"], strict=True)):
        text = f"{count:,}" if count else "too large to run"
        if not isnan(branching):
            text += f"   b = {branching:.2f}"
        place = max(count, 1), row
        ax.annotate(text, place, (5, 0), textcoords="offset points", va="center", color=colours.ink)
    ax.set(xscale="log", xlim=(1, max(10, visits.max()) ** 1.42))
    ax.invert_yaxis()
    ax.xaxis.set_major_formatter("{x:,.0f}")
    ax.xaxis.set_minor_locator(NullLocator())
    ticks = [10**power for power in range(len(str(visits.max())))]
    ax.set_xticks(ticks)
    xlabel = "nodes visited (log scale); b is the effective branching factor"
    do_agree = table["value"].nunique() <= 1
    title = "The same answer for less work" if do_agree else "The work of each search"
    return style.finish(ax, title, xlabel, "search", about=table.attrs.get("about", ""), grid=False)


def _by_depth(table: pd.DataFrame, yardsticks: pd.DataFrame, ax: Axes | None) -> Axes:
    groups = dict(list(table.groupby("search", sort=False)))
    searches = charts.by_name(groups, "compare", "visits", "branching")
    above = style.axes(ax, BY_DEPTH_SIZE)
    below = charts.split_off(above)
    for each, column in ((above, "visits"), (below, "branching")):
        if len(yardsticks):
            _draw_yardsticks(each, yardsticks[column].unstack("search"))
        looks = zip(searches.items(), charts.rival_colours(each), style.MARKERS, strict=False)
        for (name, rows), colour, marker in looks:
            heights = rows[column].astype(float).droplevel("search")
            if heights.isna().any():
                name += f"\n(too large from depth {heights.isna().idxmax()})"
            each.plot(heights, color=colour, marker=marker, markerfacecolor="none", label=name)
    above.set_yscale("log")
    above.yaxis.set_major_formatter(FuncFormatter(charts.count_label))
    above.minorticks_off()
    above.tick_params(labelbottom=False)
    below.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    charts.legend(above, handles=above.lines, labels=[line.get_label() for line in above.lines])
    about = table.attrs.get("about", "")
    style.finish(below, "", "depth in plies", "effective branching factor")
    return style.finish(above, "Work against depth", "", "visits (log scale)", about=about)


def _draw_yardsticks(ax: Axes, heights: pd.DataFrame) -> None:
    colours = style.palette(ax)
    most, least = heights["plain minimax"].astype(float), heights["best case"].astype(float)
    ax.fill_between(heights.index, least, most, color=colours.tile, linewidth=0, zorder=0)
    look: dict[str, Any] = {"color": colours.muted, "linewidth": 1.2, "zorder": 3}
    ax.plot(most, linestyle="--", label="plain minimax", **look)
    ax.plot(least, linestyle=":", label="Knuth and Moore's\nbest case", **look)


def as_image_tag(result: Comparison) -> str:
    def draw(ax: Axes) -> Axes:
        return compare(result, ax=ax)

    if result.yardsticks is None:
        return render.image_tag(draw, "Visits by search")
    if len(result.table.index.unique("search")) > len(style.MARKERS):  # Too many to tell apart.
        return ""
    return render.image_tag(draw, "Work against depth", BY_DEPTH_SIZE)

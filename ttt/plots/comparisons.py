"""The work of several searches, side by side."""

from math import isnan

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from ttt.analysis.searching.compare import Comparison
from ttt.checks import quote
from ttt.plots import render, style


def compare(comparison: Comparison, *, ax: Axes | None = None) -> Axes:
    """Visits for each search of `analysis.compare`, with its effective branching factor b."""
    if not isinstance(comparison, Comparison):
        raise ValueError(f"Cannot plot {quote(comparison)}. Pass ttt.analysis.compare(root).")
    table = comparison.table
    ax = style.axes(ax, (7.5, 1.3 + 0.35 * len(table)))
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
    return style.finish(ax, title, xlabel, "search", grid=False)


def as_image_tag(result: Comparison) -> str:
    return render.image_tag(lambda ax: compare(result, ax=ax), "Visits by search")

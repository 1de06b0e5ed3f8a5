"""The cache within one search, against its capacity, and against the size of the board."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ttt.analysis.searching.cache_profile import CacheProfile
from ttt.checks import TooLargeError, quote
from ttt.plots import charts
from ttt.plots.style import axes, finish, is_narrow, palette
from ttt.search.limits import MAX_VISITS

LARGEST_DRAWN = 10**200  # Not far above this, the axis's margins and ticks overflow a float.


def cache_profile(
    profile: CacheProfile,
    show: str = "size",
    *,
    marks: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Show the "size" during the search, or by ply the "probes" or the kinds of "entries".

    "work" sets its visits beside those with no cache. `marks` are labelled reference lines.
    """
    charts.check_result(profile, "cache_profile", "sizes", "by_ply")
    charts.check_show(show, "size", "probes", "entries", "work")
    if not isinstance(marks, Mapping | None):
        raise ValueError(f'marks must be a dict such as {{"bound": 39366}}, not {quote(marks)}.')
    ax, table = axes(ax), profile.by_ply
    colours = palette(ax)
    if show == "size":
        ax.plot(profile.sizes.index, profile.sizes["size"], color=colours.entries, linewidth=2)
        highest = max([profile.entries, *(marks or {}).values()])
        if is_log := highest > 3 * profile.entries:
            ax.set_yscale("symlog", linthresh=10, linscale=0.3)
        ax.set_ylim(0, highest * (2 if is_log else 1.1))
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(FuncFormatter(charts.count_label))
        title = f"The first search leaves {profile.entries:,} entries"
        labels = "probes so far", "entries (log scale)" if is_log else "entries"
    elif show == "probes":
        counts = {name: (table[name], getattr(colours, name)) for name in ("misses", "hits")}
        charts.draw_stacks(ax, table.index, counts)
        charts.write_counts(ax, table.index, table["probes"])
        hits, probes = table["hits"].sum(), table["probes"].sum()
        title = f"{hits:,} of {probes:,} probes hit"
        labels = "ply", "probes"
    elif show == "entries":
        names = {"exact": "exact value", "lower": "lower bound", "upper": "upper bound"}
        tints = charts.shades(colours.entries, colours.paper)
        kinds = {names[key]: (table[key], tints(0.27 * at)) for at, key in enumerate(names)}
        charts.draw_stacks(ax, table.index, kinds)
        charts.write_counts(ax, table.index, table[list(names)].sum(axis=1))
        title = f"{table['exact'].sum():,} of {profile.entries:,} entries are exact"
        labels = "ply", "entries"
    else:
        visits = profile.work["visits"]
        heights, fills = visits.fillna(MAX_VISITS), [colours.muted, colours.ink, colours.ink]
        gap = "\n" if is_narrow(ax) else " "
        searches = [f"{kind}{gap}cache" for kind in ("no", "cold", "warm")]
        bars = ax.bar(searches, heights, 0.6, color=fills)
        ax.bar_label(bars, list(map(_visits, visits)), color=colours.ink, padding=3)
        ax.set(yscale="log", ylim=(0.7, max(10, heights.max()) ** 1.12))
        ax.yaxis.set_major_formatter(FuncFormatter(charts.count_label))
        ax.minorticks_off()
        title, labels = "The work that a cache saves", ("the same search", "visits (log scale)")
    charts.draw_marks(ax, marks or {})
    return finish(ax, title, *labels, about=profile.about)


def _visits(count: Any) -> str:
    return f"over {MAX_VISITS:,}" if pd.isna(count) else f"{count:,}"


def cache_capacity(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The visits and evictions of one search against the room in its cache, and with no cache.

    A table of several policies has a line of visits for each.
    """
    charts.check_result(table, "cache_capacity", "visits", "evictions")
    ax = axes(ax)
    colours = palette(ax)
    capacities = table.index.unique(table.index.nlevels - 1)
    if has_policies := "policy" in table.index.names:
        policies = zip(table.groupby("policy", sort=False), charts.rival_colours(ax), strict=False)
        series = {str(policy): (rows["visits"], colour) for (policy, rows), colour in policies}
    else:
        series = {
            "visits": (table["visits"], colours.ink),
            "evictions": (table["evictions"], colours.entries),
        }
    ax.set(xscale="log", xmargin=0.1)
    if "no_cache" in table:
        count = table["no_cache"].iloc[0]
        height = MAX_VISITS if pd.isna(count) else count
        ax.axhline(height, color=colours.muted, ls=":", label=f"no cache\n{_visits(count)} visits")
    charts.draw_lines(ax, capacities, series)
    if not has_policies:
        charts.write_counts(ax, capacities, table["visits"], share=0.7)
    letters = len(charts.count_label(max(capacities))) + 1
    labelled = charts.far_enough_apart(ax, capacities, letters, share=0.7)
    names = [charts.count_label(each) if each in labelled else "" for each in capacities]
    ax.set_xticks(capacities, names)
    ax.minorticks_off()
    labels = (
        "capacity in entries (log scale)",
        f"{'visits' if has_policies else 'count'} (log scale)",
    )
    return finish(ax, "Work against capacity", *labels, about=table.attrs.get("about", ""))


def cache_growth(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The entries that a search leaves on each board, among the counts that limit them."""
    charts.check_result(table, "cache_growth", "cells", "bound", "entries")
    if max(table["bound"]) > LARGEST_DRAWN:
        raise TooLargeError(
            f"A board of {table['cells'].max()} cells has counts too large for a log axis. "
            "Read them in the table, or use boards up to 20x20."
        )
    ax, table = axes(ax), table.sort_values("cells", kind="stable")
    colours, cells = palette(ax), table["cells"].to_numpy(int)
    series = {
        "2 × 3^cells": (table["bound"], colours.muted),
        "positions": (table["positions"], colours.positions),
        "symmetry classes": (table["classes"], colours.positions),
        "cache entries": (table["entries"], colours.entries),
    }
    charts.draw_lines(ax, cells, series)
    ax.lines[-1].set(linestyle="none", markersize=10, markeredgewidth=2)
    ticks = []
    for size, boards in table.groupby("cells"):
        lines = [str(size), *map(str, boards.index)]
        if boards["entries"].isna().all():
            lines.append("(not searched)")
        ticks.append("\n".join(lines))
    ax.set_xticks(sorted(set(cells)), ticks)
    about = table.attrs.get("about", "")
    return finish(ax, "Growth with the board", "cells", "count (log scale)", about=about)

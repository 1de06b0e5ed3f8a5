"""The cache, move by move."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ttt.checks import quote
from ttt.game import Controller
from ttt.game.record import CacheSample
from ttt.node import name_of_game
from ttt.plots import charts, style


def cache(
    history: Any, *, marks: Mapping[str, float] | None = None, ax: Axes | None = None
) -> Axes:
    """The cache's size after every move across matches, and below it the hits and misses.

    `history` is a board from `ttt.play`, a Controller, or a table with the columns match, size,
    hits and misses. `marks` adds labelled reference lines.
    """
    table, marks = as_table(history), marks or {}
    if table.attrs.get("capacity"):
        marks = {"capacity": table.attrs["capacity"], **marks}
    table = table.set_axis(range(1, len(table) + 1))
    ax = style.axes(ax, (7.5, 4.4))
    colours, about = style.palette(ax), table.attrs.get("about", "")
    style.finish(ax, "The cache by move", "", "entries", grid=not table.empty, about=about)
    dots = 5 if len(table) <= 60 else 2
    ax.plot(table.index, table["size"], color=colours.entries, marker="o", markersize=dots)
    if len(table) and table["size"][1] <= table["misses"][1]:  # So it began empty.
        ax.plot([0, 1], [0, table["size"][1]], color=colours.entries)
    charts.draw_marks(ax, marks)
    ax.set_xlim(0, max(9, len(table)) + 0.5)
    ax.set_ylim(0, 1.15 * max([10, *table["size"], *marks.values()]))
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.tick_params(labelbottom=False)
    if table.empty:
        ax.text(0.5, 0.5, "No moves yet", transform=ax.transAxes, ha="center", color=colours.muted)

    below = _probes(ax, table, dots)
    starts = table.index[table["match"].diff().fillna(0) != 0] - 0.5
    if 0 < len(starts) <= 30:
        for each in (ax, below):
            edges = each.get_xaxis_transform()
            each.vlines(starts, 0, 1, colours.muted, ":", label="new match", transform=edges)
    if not below.get_legend_handles_labels()[0]:
        return ax
    below.legend(
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=4 if style.figure_of(ax).get_figwidth() > 5 else 2,
        frameon=False,
        borderaxespad=0,
        columnspacing=1,
        handletextpad=0.2,
        labelcolor=colours.ink,
    )
    return ax


def at_work(table: pd.DataFrame, growth: Sequence[tuple[int, int]], move: str, ax: Axes) -> None:
    """The cache by move, and below that its growth, by visits, in the search for one move."""
    figure = style.figure_of(ax)
    rows = figure.add_gridspec(2, height_ratios=(2, 1))
    top, bottom = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
    ax.remove()
    cache(table, ax=top.add_subplot())
    ax = bottom.add_subplot()
    ax.plot(*zip(*growth, strict=True), color=style.palette(ax).entries)
    ax.set(xlim=(0, None), ylim=(0, 1.1 * max(size for _, size in growth)))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(3, integer=True))
        axis.set_major_formatter("{x:,.0f}")
    style.finish(ax, f"In the search for {move}", "visits", "entries")


def _probes(ax: Axes, table: pd.DataFrame, dots: float) -> Axes:
    below, colours = charts.split_off(ax), style.palette(ax)
    is_by_search = table.attrs.get("row") == "search"
    xlabel = "searches (the searching side's moves)" if is_by_search else "plies played, both sides"
    style.finish(below, "", xlabel, "per move (log)", grid=not table.empty)
    # A human's move asks the cache nothing, which is not the same as missing nothing.
    asked, top = table[table["hits"] + table["misses"] > 0], 10
    for column, label, marker, colour, shift in (
        ("hits", "hits", "s", colours.hits, -0.12),
        ("misses", "misses", "^", colours.misses, 0.12),
        ("evictions", "evictions", "x", colours.entries, 0),
        ("uncached", "visits with no cache", "_", colours.ink, 0),
    ):
        if column in asked and len(counts := asked[column].dropna()):
            top = max(top, int(counts.max()))
            look = {"color": colour, "markersize": dots + 1, "markeredgewidth": 1.5}
            below.plot(counts.index + shift, counts, marker, label=label, **look)  # type: ignore[arg-type]
    below.set_yscale("symlog", linthresh=1, linscale=0.5)
    below.set_ylim(-0.9, 5 * top)
    digits = len(str(top))
    below.set_yticks([0, *(10**power for power in range(digits - 1, 0, -1 - digits // 3))])
    below.minorticks_off()
    below.yaxis.set_major_formatter("{x:,.0f}")
    below.xaxis.set_major_locator(MaxNLocator(integer=True))
    return below


def as_table(history: Any) -> pd.DataFrame:
    history = getattr(history, "controller", history)
    if isinstance(history, Controller):
        table = pd.DataFrame(history.cache_log, columns=list(CacheSample._fields), dtype=int)
        log = history.history.record.log
        boards = dict.fromkeys(name_of_game(logged.move.made_from) for logged in log)
        players = f"{history.name('X')} against {history.name('O')}"
        games = ", then ".join(boards) or name_of_game(history.game.start)
        table.attrs["about"] = f"{games}, {players}"
        return table
    if isinstance(history, pd.DataFrame) and set(CacheSample._fields) <= set(history.columns):
        return history
    raise ValueError(
        f"Cannot plot {quote(history)}. Pass a board from ttt.play(), a Controller, "
        "or a DataFrame with the columns match, size, hits and misses."
    )

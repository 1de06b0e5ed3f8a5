"""How a learner improves, alone or beside others."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ttt.drawing.numbers import percent
from ttt.plots import charts
from ttt.plots.style import MARKERS, axes, finish, palette

COLUMNS = ("games", "wins", "draws", "losses")


def learning_curve(
    table: pd.DataFrame | Mapping[str, pd.DataFrame], *, ax: Axes | None = None
) -> Axes:
    """The chances of a win, a draw and a loss, by the games of training.

    Of a dict of curves by label, it draws each one's wins and losses.
    """
    if isinstance(table, Mapping):
        return _several(charts.by_name(table, "learning_curve", *COLUMNS), ax)
    charts.check_result(table, "learning_curve", *COLUMNS)
    ax = axes(ax)
    colours = palette(ax)
    series = {"wins": colours.good, "draws": colours.muted, "losses": colours.bad}
    for (name, colour), marker in zip(series.items(), MARKERS, strict=False):
        label = f"{name}: {percent(table[name].iloc[-1])} at the end"
        ax.plot(table["games"], table[name], color=colour, marker=marker, mfc="none", label=label)
    charts.legend(ax)
    return _finish(ax, "Learning curve", table["games"], table.attrs.get("about", ""))


def _several(tables: Mapping[str, pd.DataFrame], ax: Axes | None) -> Axes:
    ax = axes(ax, (8.5, max(4, 1.2 + 0.55 * len(tables))))
    lines, labels = [], []
    looks = zip(charts.rival_colours(ax), MARKERS, strict=True)
    for (name, table), (colour, marker) in zip(tables.items(), looks, strict=False):
        look: dict[str, Any] = {"color": colour, "marker": marker, "mfc": "none"}
        lines += ax.plot(table["games"], table["wins"], **look)
        ax.plot(table["games"], table["losses"], linestyle="--", **look)
        end = table.iloc[-1]
        labels.append(f"{name}\nwins {percent(end['wins'])}, loses {percent(end['losses'])}")
    charts.legend(ax, handles=lines, labels=labels)
    games = [count for table in tables.values() for count in table["games"]]
    return _finish(ax, "Learning curves", games, "wins are solid, and losses dashed")


def _finish(ax: Axes, title: str, games: Iterable[int], about: str) -> Axes:
    if min(games) == 0 and max(games) > 100:  # Most happens early.
        ax.set_xscale("symlog", linthresh=10, linscale=0.4)
    ax.xaxis.set_major_formatter(charts.count_label)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_ylim(-0.03, 1.03)
    return finish(ax, title, "games of training", "exact chance", about=about)

"""A tournament's standings, to fit a slide."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ttt.analysis.strength import standings as rankings
from ttt.drawing.numbers import percent
from ttt.plots.style import axes, finish, literal, palette

MAX_ROWS, MAX_NAME = 32, 34


def standings(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each player's score and its 95% interval. `table` is a tournament's, or its standings."""
    is_ranked = isinstance(table, pd.DataFrame) and list(table.columns) == rankings.COLUMNS
    ranked = table if is_ranked else rankings.standings(table)
    players = ranked.dropna(subset="score")
    shown = players.head(MAX_ROWS)
    ax = axes(ax, (9, 1.6 + 0.26 * len(shown)))
    colours, rows = palette(ax), range(len(shown))
    ax.hlines(rows, shown["low"], shown["high"], color=colours.muted, linewidth=2)
    ax.plot(shown["score"], rows, "o", color=colours.ink, clip_on=False)
    look: dict[str, Any] = {"color": colours.ink, "va": "center", "size": 10}
    for x, title in ((1.03, "score"), (1.12, "won–drawn–lost")):
        ax.text(x, -1, title, weight="bold", **look)
    for row, each in enumerate(shown.to_dict("records")):
        notes = [f"forfeits: {each['forfeits']:,}"] if each["forfeits"] else []
        if each["distinct"] < rankings.FEW_GAMES:
            notes.append(f"different games: {each['distinct']}")
        record = "–".join(f"{each[column]:,}" for column in ("wins", "draws", "losses"))
        ax.text(1.03, row, percent(each["score"], 0), **look)
        ax.text(1.12, row, "   ".join([record, *notes]), **look)
    names = (_short(name) for name in shown["player"])
    ax.set_yticks(
        rows, [literal(f"{n}. {name}") for n, name in zip(shown["rank"], names, strict=True)]
    )
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1])
    ax.set(xlim=(-0.01, 1.55), ylim=(len(shown) - 0.4, -1.6))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    about = [ranked.attrs.get("about", "")]
    if len(players) > len(shown):
        about.append(f"the top {len(shown)} of {len(players):,}")
    if len(ranked) > len(players):
        about.append(f"{len(ranked) - len(players):,} did not play")
    xlabel = "score, with a draw as half a win, and its 95% interval"
    finish(ax, "Standings", xlabel, "", about=", ".join(filter(None, about)), grid=False)
    ax.spines["bottom"].set_bounds(0, 1)
    ax.spines["left"].set_visible(False)
    ax.xaxis.label.set_x(0.32)
    for row in rows[::2]:
        ax.axhspan(row - 0.5, row + 0.5, color=colours.tile, linewidth=0, zorder=0)
    return ax


def _short(name: str) -> str:
    """A course system puts its title first, so it is the start that goes."""
    return name if len(name) <= MAX_NAME else f"…{name[1 - MAX_NAME :]}"

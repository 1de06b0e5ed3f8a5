"""A tournament's standings and ratings, to fit a slide."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ttt.analysis.strength import ratings as elo
from ttt.analysis.strength import standings as rankings
from ttt.drawing.numbers import percent
from ttt.plots.fonts import families_for
from ttt.plots.style import axes, finish, literal, palette

MAX_ROWS, MAX_NAME = 32, 34


def standings(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each player's score and its 95% interval. `table` is a tournament's, or its standings."""
    is_ranked = isinstance(table, pd.DataFrame) and list(table.columns) == rankings.COLUMNS
    ranked = table if is_ranked else rankings.standings(table)
    players = ranked.dropna(subset="score")
    shown = players.head(MAX_ROWS)
    ax = _intervals(shown, "score", ax)
    colours, rows = palette(ax), range(len(shown))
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
    ax.tick_params("y", labelfontfamily=families_for(shown["player"]))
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
    ax.xaxis.label.set_x(0.32)
    return ax


def ratings(result: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each player's Elo rating and its 95% interval. `result` is ratings, or a tournament."""
    is_rated = isinstance(result, pd.DataFrame) and {"elo", "low", "high"} <= set(result.columns)
    rated = result if is_rated else elo.ratings(result)
    shown, facts = rated.sort_values("elo", ascending=False).head(MAX_ROWS), rated.attrs
    ax = _intervals(shown, "elo", ax)
    colours = palette(ax)
    least, most = shown["low"].min(), shown["high"].max()
    span = max(most - least, 1)
    ax.set_xticks([x for x in MaxNLocator(8).tick_values(least, most) if least <= x <= most])
    ax.set(xlim=(least - 0.03 * span, most + 0.4 * span), ylim=(len(shown) - 0.4, -1.6))
    ax.set_yticks(range(len(shown)), [literal(_short(str(name))) for name in shown.index])
    ax.tick_params("y", labelfontfamily=families_for(shown.index))

    look: dict[str, Any] = {"color": colours.ink, "va": "center", "ha": "right", "size": 10}
    elo_at, interval_at = most + 0.13 * span, most + 0.38 * span
    ax.text(elo_at, -1, "Elo", weight="bold", **look)
    ax.text(interval_at, -1, "95% interval", weight="bold", **look)
    for row, (player, each) in enumerate(shown.iterrows()):
        interval = f"{_whole(each['low'])} to {_whole(each['high'])}"
        ax.text(elo_at, row, _whole(each["elo"]), **look)
        ax.text(interval_at, row, "anchor" if player == facts.get("anchor") else interval, **look)

    zero = "the mean" if facts.get("anchor") is None else _short(str(facts["anchor"]))
    xlabel = f"Elo rating, with {zero} at 0. A lead of 200 scores 76%"
    gaps = np.flatnonzero(shown.index[:-1].isin(facts.get("above_a_gap", [])))
    for gap in gaps:
        ax.axhline(gap + 0.5, color=colours.muted, linestyle="--", linewidth=1)
    if len(gaps):
        xlabel += "\nAll above a dashed line won every game against all below: the gap may be wider"
    about = [facts.get("about", "")]
    if "different_games" in facts:
        about.append(f"{facts['different_games']:,} different games in all")
    if len(rated) > len(shown):
        about.append(f"the top {len(shown)} of {len(rated):,}")
    finish(ax, "Ratings", xlabel, "", about=", ".join(filter(None, about)), grid=False)
    ax.spines["bottom"].set_bounds(least, most)
    return ax


def _intervals(players: pd.DataFrame, column: str, ax: Axes | None) -> Axes:
    """A row for each player: a dot at `column`, on a line from its `low` to its `high`."""
    ax = axes(ax, (9, 1.6 + 0.26 * len(players)))
    colours, rows = palette(ax), range(len(players))
    ax.hlines(rows, players["low"], players["high"], color=colours.muted, linewidth=2)
    ax.plot(players[column], rows, "o", color=colours.ink, clip_on=False)
    ax.spines["left"].set_visible(False)
    for row in rows[::2]:
        ax.axhspan(row - 0.5, row + 0.5, color=colours.tile, linewidth=0, zorder=0)
    return ax


def _whole(rating: float) -> str:
    return f"{round(rating):,}".replace("-", "−")


def _short(name: str) -> str:
    """A course system puts its title first, so it is the start that goes."""
    return name if len(name) <= MAX_NAME else f"…{name[1 - MAX_NAME :]}"

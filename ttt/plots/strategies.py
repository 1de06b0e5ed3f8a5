"""How players fare."""

from collections.abc import Collection, Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ttt.analysis.strength.audit import Audit
from ttt.analysis.strength.odds import Odds
from ttt.analysis.strength.standings import FEW_GAMES
from ttt.drawing.numbers import percent
from ttt.node import Node, move_name
from ttt.plots import charts
from ttt.plots.miniboards import draw_boards
from ttt.plots.style import axes, finish, literal, palette
from ttt.starts import TAKE_ANY_GAME

BOARDS_ACROSS = 8


def odds(chances: Odds | Mapping[str, Odds], *, ax: Axes | None = None) -> Axes:
    """One result of `analysis.odds`, or a dict of them by label, as bars that sum to 100%."""
    named: Any = chances if isinstance(chances, Mapping) and chances else {"": chances}
    for each in named.values():
        charts.check_result(each, "odds", *Odds._fields)
    ax, left = axes(ax, (8.5, 1.7 + 0.5 * len(named))), np.zeros(len(named))
    colours, rows = palette(ax), range(len(named))
    parts = {
        "X wins": ([each.x_wins for each in named.values()], colours.x),
        "draw": ([each.draw for each in named.values()], colours.draw),
        "O wins": ([each.o_wins for each in named.values()], colours.o),
    }
    for column, (label, (shares, colour)) in enumerate(parts.items()):
        widths, hatch = np.array(shares, float), charts.HATCHES[column]
        ax.barh(rows, widths, 0.7, left, color=colour, hatch=hatch, ec=colours.paper, lw=0)
        left = left + widths
        # The figures stand in columns beside the bars, where the thinnest slice has room too.
        x, card = 1.13 + 0.22 * column, {"facecolor": colour, "edgecolor": "none", "pad": 3}
        ax.text(x, -0.75, label, color=charts.ink_on(colour), ha="center", va="center", bbox=card)
        for row, share in enumerate(shares):
            ax.text(x, row, percent(share), color=colours.ink, ha="center", va="center")
    boards = dict.fromkeys(getattr(each, "board", "") for each in named.values())
    names = [literal(name or getattr(each, "players", "")) for name, each in named.items()]
    ax.set_yticks(rows, names)
    ax.set_xticks(np.linspace(0, 1, 5))
    ax.set(xlim=(0, 1.68), ylim=(len(named) - 0.5, -1.1))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.spines["bottom"].set_bounds(0, 1)
    about = "; ".join(boards) if len(boards) <= 3 else f"{len(boards)} boards or positions"
    return finish(ax, "Exact odds", "chance", "X v O", about=about, grid=False)


def audit(result: Audit, *, ax: Axes | None = None) -> Axes:
    """The losing game move by move, or the verdict if there is none."""
    charts.check_result(result, "audit", "losing_game")
    who, game = f"{result.player} as {result.side}", result.losing_game
    if isinstance(result.rules, str):
        raise ValueError(
            f"plots.audit takes boards alone, and not {result.rules}. End a cell with the audit "
            f"itself, or open its losing_game with ttt.play. {TAKE_ANY_GAME}"
        )
    if game is None:
        verdict = "never loses" if result.never_loses else "is random inside: nothing is proved"
        caption = f"{result.positions:,} positions\nexamined"
        return captioned_boards(
            ax, f"{who} {verdict}", result.rules, [result.rules.start()], [caption]
        )
    moves = zip(game.positions, game.moves, strict=False)
    captions = [f"{before.turn} {move_name(before, move)}" for before, move in moves]
    return captioned_boards(
        ax, f"How {who} loses", result.rules, game.positions, ["start", *captions]
    )


def tournament(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The cross-table, strongest first: X's score in each pairing, with its 95% interval."""
    charts.check_result(table, "tournament", "player", "opponent", "side", "score")
    overall = table.groupby("player")["score"].mean().sort_values(ascending=False, kind="stable")
    names, count = list(overall.index), len(overall)
    as_x = table[table["side"] == "X"]
    scores = as_x.pivot(index="player", columns="opponent", values="score")
    causes = table[table["forfeits"] > 0].groupby("player")["error"].first()
    ax = axes(ax, (3.6 + 1.05 * count, 1.8 + 0.65 * count + 0.4 * len(causes)))
    colours, edges = palette(ax), np.arange(count + 1) - 0.5
    look: dict[str, Any] = {
        "cmap": charts.pale_shades(ax, colours.o, colours.tile, colours.x),
        "clim": (0, 1),
    }
    grid = scores.reindex(index=names, columns=names)
    mesh = ax.pcolormesh(edges, edges, grid, edgecolors=colours.paper, **look)
    ax.set_ylim(count - 0.5, -0.5)
    charts.colour_key(ax, mesh, "X's score", format=PercentFormatter(1))
    for row in as_x.to_dict("records"):
        score, low, high = (percent(row[column], 0) for column in ("score", "low", "high"))
        place = names.index(row["opponent"]), names.index(row["player"])
        ink = charts.ink_on(mesh.to_rgba(np.array(row["score"])))
        few = "*" if row.get("distinct", FEW_GAMES) < FEW_GAMES else ""
        ax.text(*place, f"{score}{few}\n{low[:-1]}–{high}", color=ink, ha="center", va="center")

    forfeits = table.groupby("player")["forfeits"].sum()
    standings = [
        f"{literal(name)}\n{percent(overall[name], 0)} overall"
        + (f"\n{forfeits[name]:,} forfeits" if forfeits[name] else "")
        for name in names
    ]
    ax.set_yticks(range(count), standings)
    ax.set_xticks(range(count), [literal(name) for name in names])
    if max(map(len, names)) > 11:
        ax.set_xticklabels(ax.get_xticklabels(), rotation=25, ha="right")
    if len(causes):
        lines = (f"{name} forfeits: {cause}" for name, cause in causes.items())
        text = "\n".join(fill(line, 30 + 12 * count, max_lines=2) for line in lines)
        below: dict[str, Any] = {"xycoords": (ax, ax.xaxis.label), "textcoords": "offset points"}
        ax.annotate(literal(text), (0, 0), (0, -8), color=colours.bad, size=9, va="top", **below)
    title, about = "X's score and its 95% interval", table.attrs.get("about", "")
    xlabel = "playing O"
    if "distinct" in as_x and (as_x["distinct"] < FEW_GAMES).any():
        xlabel += f"\n* fewer than {FEW_GAMES} different games"
    return finish(ax, title, xlabel, "playing X", about=about, grid=False)


def captioned_boards(
    ax: Axes | None,
    title: str,
    board: object,
    positions: Sequence[Node],
    captions: Sequence[str],
    highlights: Sequence[Collection[int]] = (),
    across: int = BOARDS_ACROSS,
) -> Axes:
    rows = (len(positions) - 1) // across + 1
    across = min(len(positions), across)
    pitch = 1.05 + 0.17 * captions[0].count("\n")
    ax = axes(ax, (max(6, 1.2 * across), 0.7 + 1.2 * pitch * rows))
    centres = [(at % across, at // across * pitch) for at in range(len(positions))]
    draw_boards(ax, positions, centres, 0.75, highlights)
    for (x, y), caption in zip(centres, captions, strict=True):
        ax.text(x, y + 0.43, caption, color=palette(ax).ink, ha="center", va="top")
    ax.set(xlim=(-0.5, max(5, across) - 0.5), ylim=(rows * pitch - 0.4, -0.45), aspect="equal")
    finish(ax, title, "", "", about=str(board), grid=False).set_axis_off()
    return ax

"""Who wins on which board, and a pairing drawn on its board."""

from math import hypot

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from ttt.analysis.counting.pairing import Pairing
from ttt.analysis.counting.who_wins import UNKNOWN
from ttt.drawing.sheet import sheet_of
from ttt.plots import charts
from ttt.plots.style import axes, finish, palette


def who_wins(results: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """A tile for each board and k in the result of `analysis.who_wins`."""
    charts.check_result(results, "who_wins", "board", "k", "misere", "result")
    names, is_misere = results["board"], results["misere"].all()
    if not is_misere:
        names = names.mask(results["misere"], names + " misère")
    boards, ks = list(dict.fromkeys(names)), sorted(set(results["k"]))
    inches = min(0.55, 10 / max(len(boards), 1), 7 / max(len(ks), 1))
    ax = axes(ax, (max(6.5, inches * len(boards) + 2.8), max(2.4, inches * len(ks) + 1.5)))
    colours = palette(ax)
    looks = {  # For each result: its symbol, and the tile's colour and border.
        "X wins": ("X", colours.x, colours.x),
        "O wins": ("O", colours.o, colours.o),
        "draw": ("=", colours.draw, colours.draw),
        UNKNOWN: ("?", colours.paper, colours.muted),
    }
    for board, k, result in zip(names, results["k"], results["result"], strict=True):
        symbol, fill, border = looks[result]
        x, y, ink = boards.index(board), ks.index(k), charts.ink_on(fill)
        ax.add_patch(Rectangle((x - 0.45, y - 0.45), 0.9, 0.9, facecolor=fill, edgecolor=border))
        ax.text(x, y, symbol, color=ink, size=26 * inches, weight="bold", ha="center", va="center")
    key = [
        Patch(facecolor=fill, edgecolor=border, label=f"{result} ({symbol})")
        for result, (symbol, fill, border) in looks.items()
        if result in set(results["result"])
    ]
    charts.legend(ax, handles=key)
    is_tight = max(map(len, boards), default=0) > 10 * inches
    ax.set_xticks(range(len(boards)), boards, rotation=90 if is_tight else 0)
    ax.set_yticks(range(len(ks)), list(map(str, ks)))
    ax.set(xlim=(-0.6, len(boards) - 0.4), ylim=(-0.6, len(ks) - 0.4))
    title = "Who wins with best play" + (" under misère" if is_misere else "")
    about = f"X first; k in a row {'loses' if is_misere else 'wins'}"
    return finish(ax, title, "board", "k, the marks in a row", about=about, grid=False)


def pairing(found: Pairing, *, ax: Axes | None = None) -> Axes:
    """The result of `analysis.pairing`: mates share a number, on a stroke along their line."""
    if found is None:
        raise ValueError("None cannot be drawn: that board has no pairing. Try 5x5 or larger.")
    charts.check_result(found, "pairing", "rules", "pairs")
    blocks, layers, rows, columns = found.rules.plan.grid
    if blocks * layers > 1:
        raise ValueError(f"Only a flat board's pairing can be drawn, not that of {found.rules}.")
    inches = min(0.8, 11 / columns, 10 / rows)
    ax = axes(ax, (max(5, columns * inches + 0.8), rows * inches + 1.1))
    sheet, colours = sheet_of(found.rules.plan), palette(ax)
    for x, y in sheet.places:
        ax.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, facecolor=colours.tile))
    disc = {"boxstyle": "circle,pad=0.2", "facecolor": colours.paper, "edgecolor": "none"}
    for number, pair in enumerate(found.pairs, 1):
        (x0, y0), (x1, y1) = points = [sheet.places[cell] for cell in pair]
        reach = 0.42 / hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) * reach, (y1 - y0) * reach
        for x, y in points:
            ax.plot([x - dx, x + dx], [y - dy, y + dy], color=colours.muted, linewidth=5 * inches)
            size = max(8, 14 * inches)
            ax.text(
                x, y, str(number), color=colours.ink, size=size, ha="center", va="center", bbox=disc
            )
    ax.set_xticks(range(columns), sheet.column_names)
    ax.set_yticks(range(rows), sheet.row_names)
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5), aspect="equal")
    finish(ax, f"A pair for each line of {found.rules}", "column", "row", grid=False)
    ax.spines[:].set_visible(False)
    return ax

"""Positions by ply, and the moves of one position."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import MaxNLocator

from ttt.analysis.arguments import about
from ttt.analysis.counting.census import GAMES, VALUES, Census
from ttt.board import LOSS, WIN, Position
from ttt.board.cells import read_cell
from ttt.checks import is_number, quote
from ttt.drawing.sheet import sheet_of
from ttt.node import mark_to_move
from ttt.plots import charts
from ttt.plots.style import axes, finish, palette
from ttt.search.outcomes import Outcome
from ttt.starts import boards_only


def census(counts: Census, show: str = "positions", *, ax: Axes | None = None) -> Axes:
    """Show by ply the "positions", their "values" with best play, or the "games" that end."""
    charts.check_result(counts, "census", "by_ply", "tree_nodes")
    charts.check_show(show, "positions", "values", "games")
    if show == "games" and counts.is_endless:
        raise ValueError(f"{counts.rules} has endlessly many games, since its positions repeat.")
    ax, table = axes(ax), counts.by_ply
    first = f"{mark_to_move(counts.start, counts.start)} first"
    colours, board = palette(ax), about(counts.start, first, "every legal move")
    if show == "positions":
        series = {
            "tree nodes": (table["tree_nodes"], colours.ink),
            "positions": (table["positions"], colours.positions),
            "symmetry classes": (table["classes"], colours.positions),
            "finished positions": (table["finished"], colours.muted),
        }
        tree = f"a tree of {charts.count_label(counts.tree_nodes)} nodes"
        if counts.tree_nodes < 10**15:
            tree = f"a tree of {counts.tree_nodes:,} nodes"
        if counts.is_endless:
            tree = "an endless tree"
            del series["tree nodes"]
        if not counts.knows_symmetry:
            del series["symmetry classes"]
        charts.draw_lines(ax, table.index, series)
        title = f"{counts.positions:,} positions, in {tree}"
        labels = "ply", "count (log scale)"
    else:
        columns = GAMES if show == "games" else VALUES
        x_wins, o_wins, draws = (table[column] for column in columns)
        series = {
            "X wins": (x_wins, colours.x),
            "draw": (draws, colours.draw),
            "O wins": (o_wins, colours.o),
        }
        charts.draw_stacks(ax, table.index, series)
        charts.write_counts(ax, table.index, x_wins + o_wins + draws)
        if show == "games":
            title = f"{counts.games:,} games, by how and when they end"
            labels = "ply at which the game ends", "games"
        else:
            title = f"{counts.positions:,} positions, by their result with best play"
            labels = "ply", "positions"
    ax.xaxis.set_major_locator(MaxNLocator(18, integer=True))
    return finish(ax, title, *labels, about=board)


def heat_map(
    position: Position,
    values: Mapping[Any, float | Outcome],
    *,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Colour cells by `values`: the result of `ttt.evaluate`, or any number for each cell."""
    rules = boards_only(position, "plots.heat_map").rules
    if not hasattr(values, "items"):
        raise ValueError(
            f"{quote(values)} does not map cells to values. Pass ttt.evaluate(position), or a dict."
        )
    by_cell = {read_cell(rules, cell): value for cell, value in values.items()}
    scores = {cell: _score(value) for cell, value in by_cell.items()}
    are_outcomes = any(isinstance(value, Outcome) for value in by_cell.values())

    sheet = sheet_of(rules.plan)
    places = [(int(y), int(x)) for x, y in sheet.places]
    ys, xs = (sorted(set(along)) for along in zip(*places, strict=True))
    board, heat = np.full((2, ys[-1] + 1, xs[-1] + 1), np.nan)
    for cell, place in enumerate(places):
        board[place], heat[place] = 0, scores.get(cell, np.nan)

    height, width = heat.shape
    inches = min(1, 10 / width, 8 / height)
    ax = axes(ax, (max(5, width * inches + 1.8), (height + 0.5) * inches + 1.3))
    colours = palette(ax)
    mesh: dict[str, Any] = {"edgecolors": colours.paper, "linewidth": 2 * inches}
    corners = np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5
    ax.pcolormesh(*corners, board, cmap=ListedColormap([colours.tile]), **mesh)
    limits = (LOSS, WIN) if are_outcomes else (None, None)
    ends = (colours.bad, colours.draw) if are_outcomes else (colours.tile,)
    shaded = ax.pcolormesh(
        *corners, heat, cmap=charts.pale_shades(ax, *ends, colours.good), clim=limits, **mesh
    )
    key = charts.colour_key(ax, shaded)
    if are_outcomes:
        key.set_ticks([LOSS, 0, WIN], labels=["loss", "draw", "win"])

    for cell, ((y, x), mark) in enumerate(zip(places, position.marks, strict=True)):
        if cell in by_cell:
            text = (
                str(by_cell[cell]).replace(" in", "\nin") if are_outcomes else _short(scores[cell])
            )
            colour = charts.ink_on(shaded.to_rgba(np.array(scores[cell])))
            ax.text(x, y, text, color=colour, size=min(12, 18 * inches), ha="center", va="center")
        elif mark:
            ax.text(
                x, y, mark, color=colours.mark(mark), size=30 * inches, ha="center", va="center"
            )
    for layer in sheet.layers:
        ax.text(layer.x - 0.5, layer.y - 0.6, layer.title, color=colours.ink)
    ax.set_xticks(xs, sheet.column_names * rules.plan.grid[1])
    ax.set_yticks(ys, sheet.row_names * rules.plan.grid[0])
    ax.set(ylim=(height - 0.5, -1 if len(rules.shape) > 2 else -0.5), aspect="equal")
    board_name = f"{rules}, {position.turn} to move" + (", best play" if are_outcomes else "")
    finish(
        ax, title or f"The moves of {position.turn}", "column", "row", about=board_name, grid=False
    )
    ax.spines[:].set_visible(False)
    return ax


def _score(value: Any) -> float:
    if isinstance(value, Outcome):
        return value.value
    if not is_number(value) or not np.isfinite(float(value)):
        raise ValueError(f"{quote(value)} cannot be drawn. Give each cell a finite number.")
    return float(value)


def _short(number: float) -> str:
    if 0.999 < abs(number) < 1:  # It may be a chance, which must not pass for a certainty.
        if abs(number) < 0.99999:
            return f"{number:.5f}"
        return "<1" if number > 0 else ">-1"
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e5 else f"{number:.3g}"

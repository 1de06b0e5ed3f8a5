"""The value of a game, move by move."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ttt.analysis.hindsight.review import Review
from ttt.board import DRAW, WIN
from ttt.checks import quote
from ttt.drawing.numbers import number
from ttt.plots import render, style

MAX_LETTERS = 51  # Along the axis. With more, the moves are numbered and not named.
MAX_LETTERS_IF_NARROW = 24


def review(reviewed: Review, *, ax: Axes | None = None) -> Axes:
    """The value after each move of `analysis.review`, with the mistakes marked."""
    if not isinstance(reviewed, Review):
        raise ValueError(f"Cannot plot {quote(reviewed)}. Pass ttt.analysis.review(game).")
    table = reviewed.table
    ax = style.axes(ax, (7.5, 3.4))
    values, colours = table["value_for_x"].astype(float), style.palette(ax)
    ax.plot(table.index, values, color=colours.ink, marker="o", markersize=5)
    unproved = table.index[values.isna()]
    shade = {"color": colours.grid, "alpha": 0.6, "linewidth": 0}
    for move in unproved:
        label = "not proved" if move == unproved[0] else None
        ax.axvspan(move - 0.5, move + 0.5, label=label, **shade)  # type: ignore[arg-type]
    mistakes = table.index[table["mistake"] != ""]
    ring = {"marker": "o", "facecolors": "none", "edgecolors": colours.bad, "linewidths": 2}
    if len(mistakes) and (last := reviewed.turning_point):
        ax.scatter(mistakes, values[mistakes], 220, label="mistake", **ring)  # type: ignore[arg-type]
        is_late, has_risen = last >= len(table) / 2, values[last] > values[last - 1]
        gap = "\n" if style.is_narrow(ax) else " "
        ax.annotate(
            style.literal(f"{table['side'][last]} {table['move'][last]}{gap}threw it away"),
            (last, values[last]),
            (10 if is_late else -10, 11 if has_risen else -12),
            textcoords="offset points",
            ha="right" if is_late else "left",
            va="bottom" if has_risen else "top",
            fontweight="bold",
            color=colours.ink,
        )
    if hasty := [each.number for each in reviewed.hasty_moves]:
        ring["marker"] = "s"
        ax.scatter(hasty, values[hasty], 160, label="made the loss quicker", **ring)  # type: ignore[arg-type]
    names = (table["side"] + "\n" + table["move"])[1:]
    widest = max((len(line) for name in names for line in name.splitlines()), default=0)
    room = MAX_LETTERS_IF_NARROW if style.is_narrow(ax) else MAX_LETTERS
    if len(table) * max(3, widest + 1) <= room:
        ax.set_xticks(table.index, ["start", *map(style.literal, names)])
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    margins = set(values.dropna().abs()) - {DRAW}
    top = max(margins, default=WIN)
    by = f" by {number(top)}" if len(margins) > 1 else ""
    x_wins, o_wins = (style.literal(f"{side} wins{by}") for side in reviewed.sides)
    ax.set_yticks([-top, DRAW, top], [o_wins, "draw", x_wins])
    ax.set(xlim=(-0.5, max(len(table), 2) - 0.5), ylim=(-1.5 * top, 1.5 * top))
    if len(unproved) or len(mistakes) or hasty:
        ax.legend(loc="best", frameon=False, labelcolor=colours.ink)
    return style.finish(ax, "The value after each move", "move", "with best play")


def as_image_tag(result: Review) -> str:
    return render.image_tag(lambda ax: review(result, ax=ax), "The value by move")

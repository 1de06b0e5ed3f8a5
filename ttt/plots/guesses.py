"""A heuristic's guesses beside the true values, with no search between them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ttt.analysis.evaluation.audits import HeuristicAudit
from ttt.analysis.hindsight.review import value_name
from ttt.plots import charts
from ttt.plots.style import axes, finish, palette

SIGNS = {sign: value_name(sign) for sign in (1, 0, -1)}
GUESS = "estimate for the side to move"


def histogram(result: HeuristicAudit, ax: Axes | None) -> Axes:
    ax = axes(ax)
    guesses, signs = _finite_guesses(result), np.sign(result.estimates["value"])
    low, high = guesses.min(), guesses.max()
    edges = np.histogram_bin_edges(guesses, 30)
    if (guesses % 1 == 0).all() and max(-low, high) < 1e9:  # Give each bar as many whole numbers.
        numbers = max(1, np.ceil((high - low) / 40))
        edges = np.arange(low - 0.5, high + numbers, numbers)
    counts = {
        f"truly {name}": (np.histogram(guesses[signs == sign], edges)[0], _fill(ax, sign))
        for sign, name in SIGNS.items()
    }
    middles, width = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
    charts.draw_stacks(ax, middles, counts, width)
    title = f"{result.heuristic} against the truth"
    return finish(ax, title, GUESS, "positions", about=result.board)


def scatter(result: HeuristicAudit, ax: Axes | None) -> Axes:
    """A dot for each position. Those of one value are shaken apart, the same way every time."""
    ax, depth = axes(ax), result.by_depth.index[-1]
    colours, guesses = palette(ax), _finite_guesses(result)
    values = result.estimates["value"].to_numpy(float)
    if result.has_margins:
        heights, step = values, np.diff(np.unique(values)).min(initial=np.inf).clip(max=1)
    else:
        heights, step = np.sign(values), 1
        ax.set_yticks(list(SIGNS), list(SIGNS.values()))
        ax.set_ylim(-1.5, 1.5)
    heights = heights + step * np.random.default_rng(0).uniform(-0.33, 0.33, len(values))
    erred = result.searches["blunder"][result.searches["depth"] == depth].to_numpy()
    ax.axvline(0, color=colours.grid, linewidth=1)
    dots: dict[str, Any] = {"color": colours.muted, "alpha": 0.5, "ms": 3.5, "mew": 0}
    ax.plot(guesses[~erred], heights[~erred], "o", **dots)
    ax.plot(guesses[erred], heights[erred], "x", color=colours.bad, ms=5, mew=1.3)
    xlabel = f"{GUESS}\n× where depth {depth} blunders"
    if at_stake := result.by_depth["at_stake"][depth]:
        xlabel += f": {result.rate_in_words(depth)} of {at_stake:,} at stake"
    title = f"{result.heuristic} against the truth"
    return finish(ax, title, xlabel, "true value", about=result.board, grid=False)


def ranges(audits: Mapping[str, HeuristicAudit], ax: Axes | None) -> Axes:
    """A good heuristic keeps its three ranges apart."""
    ax = axes(ax, (7.5, 1.5 + 1.05 * len(audits)))
    rows, labels = [], []
    for group, (name, audit) in enumerate(audits.items()):
        for offset, (sign, truth) in enumerate(SIGNS.items()):
            row = 4 * group + offset
            guesses = _finite_guesses(audit)[np.sign(audit.estimates["value"]) == sign]
            rows.append(row)
            labels.append(f"{name}, truly {truth}")
            if not len(guesses):
                continue
            least, low, median, high, most = np.quantile(guesses, [0, 0.25, 0.5, 0.75, 1])
            ax.plot([least, most], [row, row], color=_fill(ax, sign), linewidth=1.5)
            ax.barh(row, high - low, 0.7, low, color=_fill(ax, sign))
            ax.plot(median, row, "o", mfc=palette(ax).paper, mec=palette(ax).ink)
    ax.set_yticks(rows, labels)
    ax.set_ylim(rows[-1] + 0.8, -0.8)
    xlabel = f"{GUESS}\n(range, middle half and median)"
    title, about = "Estimates against the truth", boards_of(audits)
    return finish(ax, title, xlabel, "positions", about=about, grid=False)


def boards_of(audits: Mapping[str, HeuristicAudit]) -> str:
    return "; ".join(dict.fromkeys(audit.board for audit in audits.values()))


def _finite_guesses(audit: HeuristicAudit) -> Any:
    """An infinite guess is drawn as far out as the furthest of the others."""
    guesses = audit.estimates["estimate"].to_numpy(float)
    furthest = abs(guesses[np.isfinite(guesses)]).max(initial=0) or 1
    return guesses.clip(-furthest, furthest)


def _fill(ax: Axes, sign: int) -> str:
    colours = palette(ax)
    return {1: colours.good, 0: colours.draw, -1: colours.bad}[sign]

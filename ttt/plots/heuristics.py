"""How a heuristic fares against the truth, alone or beside others."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ttt.analysis.evaluation.audit_heuristic import HeuristicAudit
from ttt.analysis.hindsight.review import value_name
from ttt.board import DRAW, LOSS, WIN, Position
from ttt.plots import charts
from ttt.plots.strategies import captioned_boards
from ttt.plots.style import MARKERS, axes, finish, palette

FIELDS = ("estimates", "by_depth", "worst")

Audits = Mapping[str, HeuristicAudit]

VALUE_NAMES = {value: value_name(value) for value in (WIN, DRAW, LOSS)}


def audit_heuristic(
    result: HeuristicAudit | Audits, show: str = "estimates", *, ax: Axes | None = None
) -> Axes:
    """Show the "estimates" by true value, the "blunders" by depth, or the "worst" positions.

    `result` is one audit, or a dict of them by label.
    """
    charts.check_show(show, "estimates", "blunders", "worst")
    if isinstance(result, Mapping):
        audits = charts.by_name(result, "audit_heuristic", *FIELDS)
        of_several = {"estimates": _ranges, "blunders": _blunder_lines, "worst": _worst_of_each}
        return of_several[show](audits, ax)
    charts.check_result(result, "audit_heuristic", *FIELDS)
    of_one = {"estimates": _histogram, "blunders": _blunder_bars, "worst": _worst}
    return of_one[show](result, ax)


def _histogram(result: HeuristicAudit, ax: Axes | None) -> Axes:
    ax = axes(ax)
    guesses, values = result.estimates["estimate"].astype(float), result.estimates["value"]
    low, high = guesses.min(), guesses.max()
    are_few = (guesses % 1 == 0).all() and high - low <= 40
    edges = np.arange(low - 0.5, high + 1) if are_few else np.histogram_bin_edges(guesses, 30)
    counts = {
        f"truly {name}": (np.histogram(guesses[values == value], edges)[0], _fill(ax, value))
        for value, name in VALUE_NAMES.items()
    }
    middles, width = (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]
    charts.draw_stacks(ax, middles, counts, width)
    title = f"{result.heuristic} against the truth"
    return finish(ax, title, "estimate for the side to move", "positions", about=result.board)


def _ranges(audits: Audits, ax: Axes | None) -> Axes:
    """A good heuristic keeps its three ranges apart."""
    ax = axes(ax, (7.5, 1.5 + 1.05 * len(audits)))
    rows, labels = [], []
    for group, (name, audit) in enumerate(audits.items()):
        for offset, (value, truth) in enumerate(VALUE_NAMES.items()):
            row, table = 4 * group + offset, audit.estimates
            guesses = table.loc[table["value"] == value, "estimate"].astype(float)
            rows.append(row)
            labels.append(f"{name}, truly {truth}")
            if guesses.empty:
                continue
            least, low, median, high, most = guesses.quantile([0, 0.25, 0.5, 0.75, 1])
            ax.plot([least, most], [row, row], color=_fill(ax, value), linewidth=1.5)
            ax.barh(row, high - low, 0.7, low, color=_fill(ax, value))
            ax.plot(median, row, "o", mfc=palette(ax).paper, mec=palette(ax).ink)
    ax.set_yticks(rows, labels)
    ax.set_ylim(rows[-1] + 0.8, -0.8)
    xlabel = "estimate for the side to move\n(range, middle half and median)"
    title, about = "Estimates against the truth", _boards_of(audits)
    return finish(ax, title, xlabel, "positions", about=about, grid=False)


def _blunder_bars(result: HeuristicAudit, ax: Axes | None) -> Axes:
    ax, table = axes(ax), result.by_depth
    bars = ax.bar(table.index.astype(str), table["rate"], color=palette(ax).bad)
    ax.bar_label(bars, [f"{count:,}" for count in table["blunders"]], color=palette(ax).ink)
    title = f"Blunders of {result.heuristic} in {len(result.estimates):,} positions"
    return _finish_blunders(ax, title, table["rate"].max(), result.board)


def _blunder_lines(audits: Audits, ax: Axes | None) -> Axes:
    ax = axes(ax)
    tables = [audit.by_depth for audit in audits.values()]
    for table, colour, marker in zip(tables, charts.rival_colours(ax), MARKERS, strict=False):
        ax.plot(table.index, table["rate"], color=colour, marker=marker, mfc="none", clip_on=False)
    ax.set_xticks(sorted({depth for table in tables for depth in table.index}))
    charts.legend(ax, handles=ax.lines[-len(audits) :], labels=list(audits))
    highest = max(table["rate"].max() for table in tables)
    return _finish_blunders(ax, "Blunders by depth", highest, _boards_of(audits))


def _finish_blunders(ax: Axes, title: str, highest: float, about: str) -> Axes:
    ax.set_ylim(0, max(0.01, 1.12 * highest))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
    return finish(ax, title, "search depth in plies", "share of positions", about=about)


def _worst(result: HeuristicAudit, ax: Axes | None) -> Axes:
    boards = [position for position, _, _ in result.worst]
    captions = [_caption(*case) for case in result.worst]
    title = f"Where {result.heuristic} is most wrong"
    return captioned_boards(ax, title, result.board, boards, captions)


def _worst_of_each(audits: Audits, ax: Axes | None) -> Axes:
    cases = {name: audit.worst[0] for name, audit in audits.items()}
    boards = [position for position, _, _ in cases.values()]
    captions = [f"{name}\n{_caption(*case)}" for name, case in cases.items()]
    return captioned_boards(ax, "Where each is most wrong", _boards_of(audits), boards, captions)


def _caption(position: Position, guess: float, value: float) -> str:
    return f"{position.turn} to move\nguess {guess:.3g}\ntruly {value_name(value)}"


def _fill(ax: Axes, value: int) -> str:
    colours = palette(ax)
    return {WIN: colours.good, DRAW: colours.draw, LOSS: colours.bad}[value]


def _boards_of(audits: Audits) -> str:
    return "; ".join(dict.fromkeys(audit.board for audit in audits.values()))

"""How a heuristic fares against the truth, alone or beside others."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ttt.analysis.evaluation.audits import HeuristicAudit
from ttt.analysis.hindsight.review import value_name
from ttt.analysis.intervals import share_interval
from ttt.drawing.numbers import number
from ttt.drawing.strips import card_after
from ttt.node import Node, face_of, move_name
from ttt.plots import charts, guesses
from ttt.plots.strategies import BOARDS_ACROSS, captioned_boards
from ttt.plots.style import MARKERS, axes, finish, literal, palette

FIELDS = ("estimates", "by_depth", "worst")
MOST_BANDS = 7  # Of plies. A single ply of a sample has too few positions to show anything.

Audits = Mapping[str, HeuristicAudit]


def audit_heuristic(
    result: HeuristicAudit | Audits, show: str = "estimates", *, ax: Axes | None = None
) -> Axes:
    """`result` is one audit, or a dict of them by label. `show` is one of these:

    "estimates"   how the guesses are spread, by true value
    "scatter"     each guess against the truth, with the deepest search's blunders (one audit)
    "blunders"    their rate by depth, among the positions that allow one
    "plies"       their rate by ply: at each depth, or for a dict at the deepest
    "deeper"      positions in which a deeper search chose worse (one audit)
    "worst"       positions in which the guess is furthest out
    "difference"  each audit's rate less the last one's (a dict)
    """
    if isinstance(result, Mapping):
        of_several = {
            "estimates": guesses.ranges,
            "blunders": _blunder_lines,
            "plies": _plies_of_each,
            "worst": _worst_of_each,
            "difference": _differences,
        }
        charts.check_show(show, *of_several)
        return of_several[show](charts.by_name(result, "audit_heuristic", *FIELDS), ax)
    of_one = {
        "estimates": guesses.histogram,
        "scatter": guesses.scatter,
        "blunders": _blunder_bars,
        "plies": _plies_by_depth,
        "deeper": _deeper_is_worse,
        "worst": _worst,
    }
    charts.check_show(show, *of_one)
    charts.check_result(result, "audit_heuristic", *FIELDS)
    return of_one[show](result, ax)


def fit_heuristic(result: Any, *, ax: Axes | None = None) -> Axes:
    """How much each feature moves the guess, with the 95% interval of its weight."""
    charts.check_result(result, "fit_heuristic", "table", "versus")
    table = result.table
    ax = axes(ax, (7.5, 2.4 + 0.45 * len(table)))
    colours = palette(ax)
    effects = table[["weight", "low", "high"]].mul(table["spread"], axis="index")
    order = effects["weight"].abs().sort_values(ascending=False).index
    labels = []
    for row, name in enumerate(order):
        effect, low, high = effects.loc[name]
        may_be_chance = table["low"][name] <= 0 <= table["high"][name]
        inside = colours.paper if may_be_chance else colours.entries
        look: dict[str, Any] = {"color": colours.entries, "mfc": inside}
        ax.errorbar(effect, row, xerr=[[effect - low], [high - effect]], fmt="o", capsize=4, **look)
        weight, low, high = map(_brief, table.loc[name, ["weight", "low", "high"]])
        labels.append(f"{literal(name)}\n{weight} ({low} to {high})")
    ax.axvline(0, color=colours.muted, linewidth=1)
    ax.set_yticks(range(len(table)), labels)
    ax.set_ylim(len(table) - 0.4, -0.6)
    xlabel = (
        "weight × the feature's standard deviation, with its 95% interval\n"
        f"Fitted to {result.fitted_count:,} positions. A hollow dot may be chance.\n"
        f"At depth {result.versus.by_depth.index[0]}, on {len(result.held_out):,} others: "
        f"{result.outcome}"
    )
    return finish(ax, "Which features matter", xlabel, "weight", about=result.board, grid=False)


# Rates.


def _blunder_bars(result: HeuristicAudit, ax: Axes | None) -> Axes:
    ax, table = axes(ax), result.by_depth.fillna(0)
    colours, depths = palette(ax), table.index.astype(str)
    reach = _reach(table, "rate_at_stake") if result.is_sample else None
    whiskers = {"ecolor": colours.ink, "capsize": 5}
    fill: dict[str, Any] = {"color": colours.bad, "alpha": 0.55, "error_kw": whiskers}
    bars = ax.bar(depths, table["rate_at_stake"], 0.6, yerr=reach, **fill)
    counts = zip(table["blunders"], table["at_stake"], strict=True)
    ax.bar_label(bars, [f"{a:,} of {b:,}" for a, b in counts], color=colours.ink, padding=3)
    title = f"Blunders of {result.heuristic} by depth"
    return _finish_rates(ax, title, "search depth in plies", {"": result})


def _blunder_lines(audits: Audits, ax: Axes | None) -> Axes:
    ax = axes(ax)
    _draw_rivals(ax, {name: audit.by_depth for name, audit in audits.items()}, "rate_at_stake")
    return _finish_rates(ax, "Blunders by depth", "search depth in plies", audits)


def _plies_by_depth(result: HeuristicAudit, ax: Axes | None) -> Axes:
    depths = result.by_depth.index[: len(MARKERS)]
    searches = {f"depth {depth}": (result, depth) for depth in depths}
    return _by_ply(searches, f"Blunders of {result.heuristic} by ply", ax)


def _plies_of_each(audits: Audits, ax: Axes | None) -> Axes:
    deepest = {name: (audit, audit.by_depth.index[-1]) for name, audit in audits.items()}
    searches = {
        f"{name}, depth {depth}": (audit, depth) for name, (audit, depth) in deepest.items()
    }
    return _by_ply(searches, "Blunders by ply", ax)


def _by_ply(
    searches: Mapping[str, tuple[HeuristicAudit, int]], title: str, ax: Axes | None
) -> Axes:
    tables: dict[str, Any] = {name: of.by_ply.loc[depth] for name, (of, depth) in searches.items()}
    audits = {name: audit for name, (audit, _) in searches.items()}
    if all(table["at_stake"].any() for table in tables.values()):  # Leave out the empty ends.
        tables = {name: table[table["at_stake"] > 0] for name, table in tables.items()}
    first = min(table.index.min() for table in tables.values())
    last = max(table.index.max() for table in tables.values())
    is_sampled = any(audit.is_sample for audit in audits.values())
    width = (last - first) // (MOST_BANDS if is_sampled else 2 * MOST_BANDS) + 1
    for name, table in tables.items():
        sums = table[["blunders", "at_stake"]].groupby((table.index - first) // width).sum()
        rate = sums["blunders"] / sums["at_stake"]
        ends = map(share_interval, rate, sums["at_stake"])
        low, high = np.transpose(list(ends)) if audits[name].is_sample else (rate, rate)
        tables[name] = pd.DataFrame({"rate": rate, "low": low, "high": high})
    ax = axes(ax)
    _draw_rivals(ax, tables, "rate")
    bands = [(ply, min(last, ply + width - 1)) for ply in range(first, last + 1, width)]
    ax.set_xticks(range(len(bands)), [f"{a}–{b}" if a < b else str(a) for a, b in bands])
    return _finish_rates(ax, title, "ply", audits)


def _differences(audits: Audits, ax: Axes | None) -> Axes:
    *names, baseline = audits
    if not names:
        raise ValueError("A difference takes two audits or more. The last is the baseline.")
    tables = {name: audits[name].against(audits[baseline]).by_depth for name in names}
    ax = axes(ax)
    _draw_rivals(ax, tables, "difference")
    ax.axhline(0, color=palette(ax).ink, linewidth=1)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(lambda share, _: _brief(round(100 * share, 6)))
    xlabel = "search depth in plies\nBelow the line is better."
    if audits[baseline].is_sample:
        xlabel += " A 95% interval that crosses it may be chance."
    title = "Blunders beside those of " + baseline.replace(r"\$", "$")
    ylabel = "difference in percentage points,\namong the positions that allow one"
    return finish(ax, title, xlabel, ylabel, about=guesses.boards_of(audits))


def _draw_rivals(ax: Axes, tables: Mapping[str, pd.DataFrame], column: str) -> None:
    """A line for each, with whiskers. They stand a little apart, so that none hides another."""
    lines, step = [], min(0.07, 0.4 / len(tables))
    looks = zip(tables.values(), charts.rival_colours(ax), MARKERS, strict=False)
    for place, (table, colour, marker) in enumerate(looks):
        x = table.index.to_numpy(float) + step * (place - (len(tables) - 1) / 2)
        look: dict[str, Any] = {"color": colour, "marker": marker, "mfc": palette(ax).paper}
        ax.vlines(x, table["low"], table["high"], colour, linewidth=1, alpha=0.7)
        lines += ax.plot(x, table[column], clip_on=False, **look)
    places = sorted({place for table in tables.values() for place in table.index})
    ax.set(xticks=places, xlim=(places[0] - 0.4, places[-1] + 0.4))
    charts.legend(ax, handles=lines, labels=list(tables))


def _reach(table: pd.DataFrame, column: str) -> list["pd.Series[float]"]:
    return [table[column] - table["low"], table["high"] - table[column]]


def _finish_rates(ax: Axes, title: str, xlabel: str, audits: Audits) -> Axes:
    ax.set_ylim(0, max(0.01, 1.06 * ax.get_ylim()[1]))
    ticks = np.asarray(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*ax.get_ylim()))
    ax.set_yticks(ticks[ticks <= min(1, ax.get_ylim()[1])])
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if ticks[1] >= 0.01 else 1))
    ylabel = "share of the positions that allow one"
    if any(audit.is_sample for audit in audits.values()):
        ylabel += ",\nwith its 95% interval"
    return finish(ax, title, xlabel, ylabel, about=guesses.boards_of(audits))


# Positions.


def _deeper_is_worse(result: HeuristicAudit, ax: Axes | None) -> Axes:
    """A column for each position: the shallower search's move, and beneath it the deeper one's."""
    searches, depths = result.searches, list(result.by_depth.index)
    if len(depths) < 2:
        raise ValueError("This compares one depth with the next. Audit two, as in depths=[1, 2].")
    worse = searches[searches["worse"]].sort_values(["loss", "depth"], ascending=False)
    worse = worse.drop_duplicates("position").set_index("position")
    title = f"Looking deeper, {result.heuristic} chose worse in {len(worse):,} positions"
    if worse.empty:
        ax = finish(axes(ax, (7.5, 1)), title, "", "", about=result.board, grid=False)
        ax.set_axis_off()
        return ax
    rows = result.without_twins(worse.index)[:BOARDS_ACROSS]
    deeper = [(row, worse["depth"][row]) for row in rows]
    shallower = [(row, depths[depths.index(depth) - 1]) for row, depth in deeper]
    by_search, cards, captions = searches.set_index(["position", "depth"]), [], []
    for row, depth in shallower + deeper:
        node, search = result.positions[row], by_search.loc[row, depth]
        value = result.estimates["value"][row] - search["loss"]
        cards.append(card_after(node, search["move"], ""))
        move = f"{face_of(node).state.removesuffix(' to move')} {move_name(node, search['move'])}"
        captions.append(f"depth {depth}\n{literal(move)}\n{_worth(result, value)}")
    boards, lit = [card.node for card in cards], [card.highlight for card in cards]
    return captioned_boards(ax, title, result.board, boards, captions, lit, across=len(rows))


def _worst(result: HeuristicAudit, ax: Axes | None) -> Axes:
    boards = [position for position, _, _ in result.worst]
    captions = [_caption(result, *case) for case in result.worst]
    title = f"Where {result.heuristic} is most wrong"
    return captioned_boards(ax, title, result.board, boards, captions)


def _worst_of_each(audits: Audits, ax: Axes | None) -> Axes:
    boards = [audit.worst[0][0] for audit in audits.values()]
    captions = [f"{name}\n{_caption(audit, *audit.worst[0])}" for name, audit in audits.items()]
    about = guesses.boards_of(audits)
    return captioned_boards(ax, "Where each is most wrong", about, boards, captions)


def _caption(audit: HeuristicAudit, node: Node, guess: float, value: float) -> str:
    return f"{literal(face_of(node).state)}\nguess {_brief(guess)}\ntruly {_worth(audit, value)}"


def _brief(value: float) -> str:
    return number(float(f"{value:.3g}"))


def _worth(audit: HeuristicAudit, value: float) -> str:
    return value_name(value, audit.has_margins)

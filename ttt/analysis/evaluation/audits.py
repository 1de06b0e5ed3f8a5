"""What an audit finds: its tables, and how it differs from another."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import inf, nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ttt.analysis.evaluation.horizon import Flags
from ttt.analysis.evaluation.truth import Solved
from ttt.analysis.intervals import mean_interval, share_interval
from ttt.checks import quote
from ttt.drawing.numbers import number, percent
from ttt.drawing.strips import Card, strip
from ttt.node import ByNode, Move, canonical, face_of, key_of

WORST_SHOWN = 6

Case = tuple[Any, float, float]  # A position, the guess, and its true value.


class Blunder(NamedTuple):
    node: Any
    move: Move  # The worst of those that the search likes best.
    values: dict[Move, float]  # Every move's true value.


class HeuristicAudit:
    """All figures are for the side to move. docs/evaluation.md has each table's columns.

    A search blunders if any move that it likes best loses value, as by throwing away a win. A
    position is at stake if some move does.

    positions:  those that were tried
    estimates:  a row for each, with its `estimate` and its true `value`
    searches:   a row for each position and depth, with the `move` and whether it is a `blunder`
    by_depth:   the `blunders` at each depth, their `rate_at_stake`, and its 95% interval
    by_ply:     the same for each depth and ply
    worst:      (position, estimate, value) where the two are furthest apart, one for each class
    """

    def __init__(
        self, heuristic: str, solved: Solved, guesses: Any, favourites: Mapping[int, Flags]
    ) -> None:
        """`favourites` says, for each depth, which of all the moves the search likes best."""
        self.heuristic, self.board, self.positions = heuristic, solved.about, solved.nodes
        self.is_sample, self._solved = solved.is_sample, solved
        self.estimates = solved.table.assign(estimate=guesses, value=_whole_if_so(solved.values))
        self.searches = _searches(solved, favourites)
        self.by_depth = self._rates(["depth"])

    @property
    def has_margins(self) -> bool:
        """Whether wins differ in size."""
        return len(set(abs(self._solved.move_values).tolist()) - {0}) > 1

    @cached_property
    def by_ply(self) -> pd.DataFrame:
        if self.searches["ply"].isna().any():
            raise ValueError(
                "These positions do not say at which ply they lie. In place of the list give the "
                "game, with sample= and plies=."
            )
        return self._rates(["depth", "ply"])

    @cached_property
    def worst(self) -> tuple[Case, ...]:
        guesses, values = self.estimates["estimate"].tolist(), self.estimates["value"].tolist()
        rows = self.without_twins(np.argsort(-self._errors(), kind="stable"))
        return tuple((self.positions[row], guesses[row], values[row]) for row in rows)

    def worst_blunders(self, depth: int) -> list[Blunder]:
        """Those that lose most, and among them those in positions that are guessed worst."""
        searches = self.searches[(self.searches["depth"] == depth) & self.searches["blunder"]]
        searches = searches.assign(error=self._errors()[searches["position"]])
        moves = searches.sort_values(["loss", "error"], ascending=False).set_index("position")
        return [
            Blunder(self.positions[row], moves["move"][row], self._solved.values_of_moves(row))
            for row in self.without_twins(moves.index)
        ]

    def without_twins(self, rows: Any) -> list[int]:
        """The first few of these rows of `estimates`, and one alone of any that are twins."""
        by_class = ByNode[int]()
        for row in rows:
            by_class.setdefault(canonical(self.positions[row]), int(row))
            if len(by_class) == WORST_SHOWN:
                break
        return list(by_class.values())

    def against(self, other: "HeuristicAudit") -> "Difference":
        """Whether this heuristic blunders less than the other, position by position."""
        if not isinstance(other, HeuristicAudit):
            raise ValueError(f"{quote(other)} is no audit. Pass the result of audit_heuristic.")
        if list(map(key_of, self.positions)) != list(map(key_of, other.positions)):
            raise ValueError(
                "These audits tried different positions. Give both the same game, sample, plies "
                "and seed, or the same list."
            )
        depths = self.by_depth.index.intersection(other.by_depth.index)
        if depths.empty:
            raise ValueError("These audits have no depth in common. Give both the same depths.")
        rows = [self._difference(other, depth) for depth in depths]
        return Difference(self.heuristic, other.heuristic, pd.DataFrame(rows, depths), self.board)

    def rate_in_words(self, depth: int) -> str:
        """Among the positions at stake: "18.8% (11.9% to 28.4%)"."""
        rate, low, high = self.by_depth.loc[depth, ["rate_at_stake", "low", "high"]].to_numpy()
        interval = f" ({percent(low)} to {percent(high)})" if self.is_sample else ""
        return percent(rate) + interval

    def __repr__(self) -> str:
        table = self.by_depth
        rates = (f"{percent(rate)} at depth {at}" for at, rate in table["rate"].items())
        of_all = (
            f"{self.heuristic} in {len(self.positions):,} positions blunders: {', '.join(rates)}"
        )
        if not (at_stake := table["at_stake"].iloc[0]):
            return f"{of_all}\nNone of them allows a blunder."
        rates = (f"{self.rate_in_words(depth)} at depth {depth}" for depth in table.index)
        return f"{of_all}\nIn the {at_stake:,} that allow a blunder: {', '.join(rates)}"

    def _repr_html_(self) -> str:
        table = self.by_depth
        shown = pd.DataFrame({"depth": table.index, "blunders": table["blunders"].to_numpy()})
        if at_stake := table["at_stake"].iloc[0]:
            heading = f"share of the {at_stake:,} that allow one"
            heading += " (95% interval)" if self.is_sample else ""
            shown[heading] = list(map(self.rate_in_words, table.index))
        shown[f"of all {len(self.positions):,}"] = list(map(percent, table["rate"]))
        cards = [
            Card(node, face_of(node).state, remark=f"guess {number(guess)}, true {number(value)}")
            for node, guess, value in self.worst
        ]
        return (
            f"<p><b>{escape(self.heuristic)}</b> on {escape(self.board)}</p>"
            f"{shown.to_html(index=False, border=0)}"
            f"<p>Its worst guesses:</p>{strip(cards, cell_size=20)}"
        )

    def _rates(self, keys: list[str]) -> pd.DataFrame:
        groups = self.searches.groupby(keys)
        sums = groups[["blunder", "at_stake", "worse"]].sum()
        at_stake, blunders = sums["at_stake"], sums["blunder"]
        rate = blunders / at_stake  # NaN where nothing is at stake.
        low, high = rate, rate
        if self.is_sample:
            low, high = np.transpose(list(map(share_interval, rate, at_stake)))
        positions = groups.size()
        of_all = {"positions": positions, "blunders": blunders, "rate": blunders / positions}
        of_stakes = {"at_stake": at_stake, "rate_at_stake": rate, "low": low, "high": high}
        return pd.DataFrame({**of_all, **of_stakes, "worse": sums["worse"]})

    def _errors(self) -> Any:
        """How far out each guess is. A scale that is larger than the game's is shrunk to fit."""
        guesses, values = self.estimates["estimate"].to_numpy(float), self._solved.values
        most = abs(values).max()
        largest = abs(guesses[np.isfinite(guesses)]).max(initial=0)
        if largest > most > 0:
            guesses = guesses * (most / largest)
        return abs(guesses.clip(-most or -inf, most or inf) - values)

    def _difference(self, other: "HeuristicAudit", depth: int) -> dict[str, Any]:
        own, theirs = self._blunders_at_stake(depth), other._blunders_at_stake(depth)
        differences = own.astype(int) - theirs
        mean = differences.mean() if len(differences) else nan
        low, high = mean_interval(differences, least=-1) if self.is_sample else (mean, mean)
        counts = {"only_first": (own & ~theirs).sum(), "only_second": (theirs & ~own).sum()}
        interval = {"difference": mean, "low": low, "high": high, "is_clear": low > 0 or high < 0}
        return {"at_stake": len(own), **counts, **interval}

    def _blunders_at_stake(self, depth: int) -> Flags:
        searches = self.searches
        return searches["blunder"][(searches["depth"] == depth) & searches["at_stake"]].to_numpy()


@dataclass(frozen=True, eq=False, repr=False)
class Difference:
    """`by_depth` has the first's blunder rate less the second's, among the positions at stake.

    It `is_clear` where its 95% interval, from `low` to `high`, leaves out 0.
    """

    first: str
    second: str
    by_depth: pd.DataFrame
    board: str

    def __repr__(self) -> str:
        return "\n".join(map(self._in_words, self.by_depth.itertuples()))

    def _in_words(self, row: Any) -> str:
        if not row.at_stake:
            return f"At depth {row.Index} no position allows a blunder, so nothing is shown."
        way = "less" if row.difference < 0 else "more"
        rival = f"{abs(100 * row.difference):.1f} points {way} often than"
        said = f"At depth {row.Index} {self.first} blunders "
        said += f"{rival if row.difference else 'as often as'} {self.second}"
        if row.low == row.high:  # Every position was tried.
            return f"{said}."
        ends = sorted(100 * end * (-1 if row.difference < 0 else 1) for end in (row.low, row.high))
        interval = " to ".join(f"{end:.1f}".replace("-", "−") for end in ends)
        verdict = "more than chance" if row.is_clear else "this may be chance"
        return f"{said} (95% interval {interval}): {verdict}."


def _whole_if_so(values: Any) -> Any:
    are_whole = (abs(values) < 2**53).all() and not (values % 1).any()
    return values.astype(int) if are_whole else values


def _searches(solved: Solved, favourites: Mapping[int, Flags]) -> pd.DataFrame:
    choices, move_values = solved.choices, solved.move_values
    at_stake = -choices.most(-move_values) < solved.values
    moves = np.fromiter(solved.moves, object)  # A move may be a tuple.
    tables, shallower_loss = [], np.full(len(solved.nodes), inf)
    for depth, is_liked in favourites.items():
        chosen = choices.first_best(np.where(is_liked, -move_values, -inf))
        loss = solved.values - move_values[chosen]
        where = {"position": solved.table.index, "depth": depth, "ply": solved.table["ply"]}
        what = {"move": moves[chosen], "loss": loss, "blunder": loss > 0}
        worse = loss > shallower_loss
        tables.append(pd.DataFrame({**where, "at_stake": at_stake, **what, "worse": worse}))
        shallower_loss = loss
    return pd.concat(tables, ignore_index=True)

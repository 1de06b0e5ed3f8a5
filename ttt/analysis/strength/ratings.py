"""`ratings`: the Elo ratings that best explain a tournament's scores."""

from __future__ import annotations

from math import log

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ttt.analysis.intervals import Z
from ttt.checks import quote

ELO_PER_LOG_ODDS = 400 / log(10)  # A lead of 400 is odds of ten to one.
NEEDED = {"player", "opponent", "side", "games", "wins", "draws", "distinct"}

Array = NDArray[np.float64]


def ratings(table: pd.DataFrame, *, anchor: str | None = None) -> pd.DataFrame:
    """Each player's `elo` and its 95% interval, from `low` to `high`, the strongest first.

    table:  the result of `tournament`. A game that was played again is not new evidence.
    anchor: the player who is rated 0, so that every interval is of a lead over that player.
            Without one, the mean rating is 0.
    """
    games = _rows_for_x(table)
    players = pd.Index(pd.unique(games[["player", "opponent"]].to_numpy().ravel()), name="player")
    if anchor is not None and anchor not in list(players):
        raise ValueError(f"anchor={quote(anchor)} did not play. Use one of {quote(list(players))}.")
    pairs = _pairs(games, players)
    _check_all_are_linked(pairs, players)
    strengths, covariance = _fit(pairs, len(players))

    # Games tell only of differences, so each rating is a difference: from the anchor or the mean.
    is_reference = np.full(len(players), True) if anchor is None else players == anchor
    difference = np.eye(len(players)) - is_reference / is_reference.sum()
    elo = ELO_PER_LOG_ODDS * difference @ strengths
    reach = ELO_PER_LOG_ODDS * Z * np.sqrt(np.diag(difference @ covariance @ difference.T))
    rated = pd.DataFrame({"elo": elo, "low": elo - reach, "high": elo + reach}, index=players)
    rated = rated.sort_values("elo", ascending=False, kind="stable")
    rated.attrs.update(
        about=table.attrs.get("about", ""),
        different_games=int(games["distinct"].sum()),
        anchor=anchor,
        above_a_gap=_above_a_gap(games, list(rated.index)),
    )
    return rated


def _rows_for_x(table: pd.DataFrame) -> pd.DataFrame:
    """Every game is in two rows of the table, and must count once."""
    if not isinstance(table, pd.DataFrame) or not set(table.columns) >= NEEDED:
        what = "This table" if isinstance(table, pd.DataFrame) else quote(table)
        raise ValueError(f"{what} has no ratings. Pass the result of ttt.analysis.tournament.")
    rows = table[table["side"] == "X"]
    if rows.empty:
        raise ValueError("This table has no games of X's. Pass a tournament's rows for both sides.")
    return rows.assign(score=(rows["wins"] + rows["draws"] / 2) / rows["games"])


def _pairs(rows: pd.DataFrame, players: pd.Index) -> pd.DataFrame:
    """For two players who met, the `first` one's `score` with both colours, and what it rests on.

    `evidence` is the number of independent games that would tell as much. `spread` is how much
    their results vary, where tosses of a coin are 1: draws vary less, and so do sure wins for X.
    """
    x, o = (players.get_indexer(pd.Index(rows[column])) for column in ("player", "opponent"))
    score, games, distinct = rows["score"], rows["games"], rows["distinct"]
    each_colour = {
        "first": np.minimum(x, o),
        "second": np.maximum(x, o),
        "games": games,
        "points": games * np.where(x < o, score, 1 - score),
        "noise": games**2 / distinct,
        "variance": games * score * (1 - score) - rows["draws"] / 4,
    }
    sums = pd.DataFrame(each_colour).groupby(["first", "second"]).sum()
    score, evidence = sums["points"] / sums["games"], sums["games"] ** 2 / sums["noise"]
    # Four tosses are added to both, so that a few draws do not pass for certainty.
    seen = evidence * sums["variance"] / sums["games"] + 1
    of_a_coin = evidence * score * (1 - score) + 1
    columns = {"score": score, "evidence": evidence, "spread": seen / of_a_coin}
    return pd.DataFrame(columns).reset_index()


def _check_all_are_linked(pairs: pd.DataFrame, players: pd.Index) -> None:
    from scipy.sparse.csgraph import connected_components

    met = np.zeros((len(players), len(players)))
    met[pairs["first"], pairs["second"]] = 1
    _, groups = connected_components(met, directed=False)
    if groups.any():
        one, other = quote(players[0]), quote(players[int(groups.argmax())])
        raise ValueError(
            f"No chain of games links {one} to {other}, so they cannot be rated together. "
            "Let them meet, or give them an opponent in common."
        )


def _fit(pairs: pd.DataFrame, players: int) -> tuple[Array, Array]:
    """Bradley and Terry's model: the log-odds of a score are the difference of two strengths.

    Likelihood alone would send a player who never loses to infinity. Firth's penalty keeps every
    strength finite, and takes most of the bias out of a small tournament.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    score, evidence, spread = pairs[["score", "evidence", "spread"]].to_numpy().T
    # A row for each pair, with 1 and -1 for its players. Player 0 is held at 0, and has no column.
    meetings = (np.eye(players)[pairs["first"]] - np.eye(players)[pairs["second"]])[:, 1:]

    def information(weights: Array) -> Array:
        return meetings.T @ (weights[:, None] * meetings)

    def weights_at(leads: Array) -> Array:
        weights: Array = evidence * expit(leads) * expit(-leads)
        return weights

    def loss_and_slope(strengths: Array) -> tuple[float, Array]:
        leads = meetings @ strengths
        expected, weights = expit(leads), weights_at(leads)
        known = information(weights)
        likelihood = evidence @ (score * log_expit(leads) + (1 - score) * log_expit(-leads))
        penalty = np.linalg.slogdet(known)[1] / 2
        leverage = weights * (meetings @ np.linalg.inv(known) * meetings).sum(axis=1)
        slope = meetings.T @ (evidence * (score - expected) + leverage * (0.5 - expected))
        return -(likelihood + penalty), -slope

    def curvature(strengths: Array) -> Array:
        """The likelihood's. That is near enough to steer by, and saves hundreds of steps."""
        return information(weights_at(meetings @ strengths))

    level = np.zeros(players - 1)
    found = minimize(loss_and_slope, level, jac=True, hess=curvature, method="trust-exact").x
    weights = weights_at(meetings @ found)
    of_coins = np.linalg.inv(curvature(found))
    covariance = of_coins @ information(spread * weights) @ of_coins
    return np.pad(found, (1, 0)), np.pad(covariance, (1, 0))


def _above_a_gap(rows: pd.DataFrame, ranked: list[str]) -> list[str]:
    """Those who, with all above them, won every game against all below: the gap may be any size."""
    x, o = rows["player"].map(ranked.index), rows["opponent"].map(ranked.index)
    dropped_points = rows["score"].where(x < o, 1 - rows["score"]) < 1
    upper, lower = np.minimum(x, o)[dropped_points], np.maximum(x, o)[dropped_points]
    return [
        player
        for place, player in enumerate(ranked[:-1])
        if not ((upper <= place) & (lower > place)).any()
    ]

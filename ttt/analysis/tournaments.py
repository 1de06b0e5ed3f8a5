"""`tournament`: everyone plays everyone with both colours, in this process or in many."""

from __future__ import annotations

import pickle
import random
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, permutations, product
from math import ceil, sqrt
from statistics import NormalDist

import cloudpickle
import pandas as pd

from ttt.analysis.arguments import Start, about, start_of
from ttt.analysis.pools import share_out
from ttt.analysis.referee import check_can_play
from ttt.board import OTHER, Position
from ttt.checks import TooLargeError, check_whole, quote
from ttt.players.answers import Player, draw_move, name_of, weighted_moves
from ttt.players.names import as_player
from ttt.work import Watch, current_watch, progress, watching

BATCHES = 20  # For each pairing, however many games: enough to share out, and memory stays flat.
_Z = NormalDist().inv_cdf(0.975)


def tournament(
    players: Iterable[str | Player] | Mapping[str, str | Player],
    rules: Start = None,
    *,
    k: int | None = None,
    misere: bool = False,
    games: int = 100,
    seed: int | None = None,
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Each player meets each other `games` times as X, and as often as O.

    There is a row for each `player`, `opponent` and `side`, so every game is in two rows:

    wins, draws, losses:  the player's
    score, low, high:     the mean of 1, 1/2 and 0 for those, and its 95% confidence interval
    forfeits, error:      games lost to an exception or an illegal move, and the first such error
    seconds_per_move:     the one column that the seed does not fix
    """
    entrants, start = _entrants(players), start_of(rules, k, misere)
    games = check_whole("games", games, 1)
    seed = random.SystemRandom().getrandbits(64) if seed is None else check_whole("seed", seed, 0)
    sent = _fit_to_send(entrants, executor)

    size = ceil(games / BATCHES)
    totals = {pair: {"X": SideRecord(), "O": SideRecord()} for pair in permutations(entrants, 2)}
    # The pair is a tuple of its own: to Dask, jobs that differ only in a dict's order are one.
    batches = [
        partial(_play_batch, pair, {name: sent[name] for name in pair}, start, seed, numbers)
        for numbers in (range(games)[at : at + size] for at in range(0, games, size))
        for pair in totals  # Innermost, so that every pairing is tried early.
    ]
    with progress("Tournament", "games", games * len(totals)) as job:
        counts: Counter[str] = Counter()

        def show() -> None:
            job.done, job.detail = counts["games"], f"moves: {counts['moves']:,}"
            job.watch.compiling = inner.compiling
            job.advance(0)

        for player, side in product(entrants.values(), OTHER):
            check_can_play(player, start, side)
        with watching(Watch(on_check=show)) as inner:
            if executor is None:
                results = (batch(counts) for batch in batches)
            else:
                results = share_out(batches, executor, counts)  # type: ignore[assignment]
            for pair, records in zip(cycle(totals), results):
                for side, record in records.items():
                    totals[pair][side].add(record)
    table = pd.DataFrame(
        {"player": player, "opponent": opponent, "side": side, **totals[pair][side].columns()}
        for player, opponent in totals
        for side, pair in (("X", (player, opponent)), ("O", (opponent, player)))
    )
    table.attrs["about"] = about(start, f"{games:,} games a pairing")
    return table


def _play_batch(
    pair: tuple[str, str],
    sent: Mapping[str, Player | bytes],
    start: Position,
    seed: int,
    games: range,
    counts: Counter[str],
) -> dict[str, SideRecord]:
    """Some of the games of one pairing, in which the first player is X."""
    records = {"X": SideRecord(), "O": SideRecord()}
    sides = {side: _unpacked(name, sent[name]) for side, name in zip(records, pair, strict=True)}
    for number in games:
        # Each game has its own generator, so it does not matter who plays it, or when.
        chance = random.Random(repr((seed, pair, number)))
        winner = _play(start, sides, chance, records, counts)
        for side, record in records.items():
            result = {None: "draws", side: "wins", OTHER[side]: "losses"}[winner]
            record.counts[result] += 1
        counts["games"] += 1
    return records


@dataclass
class SideRecord:
    """One side's record."""

    counts: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    error: str = ""

    def add(self, other: SideRecord) -> None:
        self.counts += other.counts
        self.seconds += other.seconds
        self.error = self.error or other.error

    def columns(self) -> dict[str, object]:
        results = {name: self.counts[name] for name in ("wins", "draws", "losses")}
        games, moves = sum(results.values()), self.counts["moves"]
        score = (results["wins"] + results["draws"] / 2) / games
        low, high = wilson_interval(score, games)
        return {
            "games": games,
            **results,
            "score": score,
            "low": low,
            "high": high,
            "seconds_per_move": self.seconds / moves if moves else float("nan"),
            "forfeits": self.counts["forfeits"],
            "error": self.error,
        }


def wilson_interval(score: float, games: int) -> tuple[float, float]:
    """It keeps a width even at a score of 0 or 1. Draws make it err on the wide side."""
    pull = _Z**2 / games
    centre = (score + pull / 2) / (1 + pull)
    reach = sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
    return max(0, min(score, centre - reach)), min(1, max(score, centre + reach))


def _play(
    start: Position,
    sides: dict[str, Player],
    chance: random.Random,
    records: dict[str, SideRecord],
    counts: Counter[str],
) -> str | None:
    position, watch = start, current_watch()
    while not position.is_over:
        watch.check()
        record, began = records[position.turn], time.perf_counter()
        try:
            moves = weighted_moves(sides[position.turn], position)
        except (Exception, SystemExit) as error:
            if isinstance(error, TooLargeError) and position.ply < start.ply + 2:
                raise  # It cannot play this board at all, which is not the same as losing.
            record.counts["forfeits"] += 1
            record.error = record.error or f"{type(error).__name__} at {position.text}: {error}"
            return OTHER[position.turn]
        record.seconds += time.perf_counter() - began
        record.counts["moves"] += 1
        counts["moves"] += 1
        position = position.after(draw_move(moves, chance))
    return position.winner


def _entrants(players: Iterable[str | Player] | Mapping[str, str | Player]) -> dict[str, Player]:
    named: list[tuple[str, str | Player]] = []
    if isinstance(players, Mapping):
        named = [(str(name), player) for name, player in players.items()]
    elif isinstance(players, Iterable) and not isinstance(players, str):
        named = [(name_of(player), player) for player in players]
    if len(named) < 2:
        raise ValueError(
            f"A tournament needs two players or more, not {quote(players)}. "
            'Use a list such as ["best", "random"], or a dict from names to players.'
        )
    entrants: dict[str, Player] = {}
    for name, player in named:
        unique, copies = name, 1
        while unique in entrants:
            copies += 1
            unique = f"{name} ({copies})"
        entrants[unique] = as_player(player)
    return entrants


def _fit_to_send(
    players: dict[str, Player], executor: Executor | None
) -> Mapping[str, Player | bytes]:
    """Pickled for a process pool, which would break were it to unpickle a player and fail."""
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise ValueError(
            f"{quote(executor)} is not an executor. "
            "Use concurrent.futures.ProcessPoolExecutor(), or a Dask client's get_executor()."
        )
    sent = {}
    if isinstance(executor, ProcessPoolExecutor):
        for name, player in players.items():
            try:
                sent[name] = pickle.dumps(player)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise ValueError(
                    f"{quote(name)} cannot be sent to another process: {error}. "
                    "Define it with def at the top level of a module, or leave executor out."
                ) from error
            # With its code too, if that can go: a pool cannot import what a notebook defines.
            with suppress(pickle.PicklingError, TypeError):
                sent[name] = cloudpickle.dumps(player)
    return sent or players


def _unpacked(name: str, player: Player | bytes) -> Player:
    try:
        return as_player(pickle.loads(player)) if isinstance(player, bytes) else player
    except (AttributeError, ImportError) as error:
        raise ValueError(
            f"The pool's processes cannot find {quote(name)}: it uses something that "
            "they can neither import nor be sent. Put it in a file (start its cell with "
            "%%writefile my_player.py) and import it, or leave executor out."
        ) from error

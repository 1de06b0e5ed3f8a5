"""`tournament`: everyone plays everyone with both colours, in this process or in many."""

from __future__ import annotations

import pickle
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import cycle, permutations, product
from math import ceil
from os import PathLike
from typing import Any

import cloudpickle
import pandas as pd

from ttt.analysis.arguments import Start, about, start_of
from ttt.analysis.strength.matches import Conditions, Pair, SideRecord, read_openings
from ttt.analysis.strength.pools import share_out
from ttt.analysis.strength.referee import check_can_play
from ttt.checks import check_whole, quote
from ttt.node import OTHER, Node, opening_of
from ttt.players.answers import Player
from ttt.players.names import as_player
from ttt.work import Watch, progress, watching

BATCHES = 20  # For each pairing, however many games: enough to share out.
OPPONENTS_IN_A_CLASS = 30

Records = dict[Pair, dict[str, SideRecord]]  # For each pairing, by side.


def tournament(
    players: Iterable[Any] | Mapping[str, Any] | str | PathLike[str],
    rules: Start = None,
    *,
    k: int | None = None,
    misere: bool = False,
    games: int = 100,
    seed: int | None = None,
    executor: Executor | None = None,
    openings: int | Sequence[Node] | None = None,
    seconds: float | None = None,
    player: str | None = None,
) -> pd.DataFrame:
    """Each player meets each other `games` times as X, and as often as O.

    players:  functions, names, CS50 modules or files; or a class's download. In a class of more
              than 31, each meets 30 others.
    player:   for a class, the name of the function that chooses a move. By default, CS50's form.
    openings: a number of random plies, or a list of positions. Each is played from both sides.
    seconds:  CPU time for each move. Every player but our own then gets a process to itself.

    There is a row for each `player`, `opponent` and `side`, so every game is in two rows:

    wins, draws, losses:  the player's
    score, low, high:     the mean of 1, 1/2 and 0 for those, and its 95% confidence interval
    forfeits, error:      games lost to an exception or an illegal move, and the first such error
    seconds_per_move:     the one column that the seed does not fix
    distinct:             how many different games were played. The interval rests on those
    """
    from ttt.classroom.contest.entrants import entered  # It knows files, and their processes.

    start = start_of(rules, k, misere)
    if rules is None and k is None and isinstance(openings, list | tuple) and openings:
        start = opening_of(start_of(openings[0]))
    conditions = Conditions(start, read_openings(openings, start), as_seed(seed))
    games = check_whole("games", games, 1)
    if not isinstance(conditions.openings, int):
        games = max(games, len(conditions.openings))
    with entered(players, seconds, player, start) as field:
        if field.is_a_class:
            field.check(conditions.first_position)
        opponents = OPPONENTS_IN_A_CLASS if field.is_a_class else len(field.players)
        pairs = pairings(list(field.players), opponents, conditions.seed)
        records = _play_all(field.players, pairs, conditions, games, executor)
    return table_of(records, about(start, f"{games:,} games a pairing"), field.absent)


def as_seed(seed: int | None) -> int:
    return random.SystemRandom().getrandbits(64) if seed is None else check_whole("seed", seed, 0)


def pairings(names: list[str], opponents: int, seed: int) -> list[Pair]:
    """All of them; or, with everyone seated in a ring by lot, those of near neighbours."""
    if opponents >= len(names) - 1:
        return list(permutations(names, 2))
    ring, pairs = random.Random(seed).sample(names, len(names)), []
    for seat, name in enumerate(ring):
        for step in range(1, opponents // 2 + 1):
            neighbour = ring[(seat + step) % len(ring)]
            pairs += [(name, neighbour), (neighbour, name)]
    return pairs


def no_records() -> dict[str, SideRecord]:
    return {"X": SideRecord(), "O": SideRecord()}


def table_of(records: Records, heading: str, absent: Mapping[str, str]) -> pd.DataFrame:
    """A pairing has rows only for the sides that it was played from."""
    met = dict.fromkeys([*records, *((o, x) for x, o in records)])
    table = pd.DataFrame(
        {"player": player, "opponent": opponent, "side": side, **records[pair][side].columns()}
        for player, opponent in met
        for side, pair in (("X", (player, opponent)), ("O", (opponent, player)))
        if pair in records
    )
    table.attrs.update(about=heading, absent=dict(absent))
    return table


def check_all_can_play(entrants: Mapping[str, Player], start: Node) -> None:
    for player, side in product(entrants.values(), OTHER):
        check_can_play(player, start, side)


@contextmanager
def counting(games: int) -> Iterator[Counter[str]]:
    """Progress, from a count of the "games" and the "moves" so far."""
    counts: Counter[str] = Counter()

    def show() -> None:
        job.done, job.detail = counts["games"], f"moves: {counts['moves']:,}"
        job.watch.compiling = inner.compiling
        job.advance(0)

    with progress("Tournament", "games", games) as job, watching(Watch(on_check=show)) as inner:
        yield counts


def _play_all(
    entrants: dict[str, Player],
    pairs: list[Pair],
    conditions: Conditions,
    games: int,
    executor: Executor | None,
) -> Records:
    sent, size = _fit_to_send(entrants, executor), ceil(games / BATCHES)
    # The pair is a tuple of its own: to Dask, jobs that differ only in a dict's order are one.
    batches = [
        partial(_play_batch, pair, {name: sent[name] for name in pair}, conditions, numbers)
        for numbers in (range(games)[at : at + size] for at in range(0, games, size))
        for pair in pairs  # Innermost, so that every pairing is tried early.
    ]
    totals = {pair: no_records() for pair in pairs}
    check_all_can_play(entrants, conditions.start)
    with counting(games * len(pairs)) as counts:
        results: Iterable[dict[str, SideRecord]] = (batch(counts) for batch in batches)
        if executor is not None:
            results = share_out(batches, executor, counts)
        for pair, records in zip(cycle(pairs), results):
            for side, record in records.items():
                totals[pair][side].add(record)
    return totals


def _play_batch(
    pair: Pair,
    sent: Mapping[str, Player | bytes],
    conditions: Conditions,
    games: range,
    counts: Counter[str],
) -> dict[str, SideRecord]:
    """Some of the games of one pairing, in which the first player is X."""
    records = no_records()
    sides = {side: _unpacked(name, sent[name]) for side, name in zip(records, pair, strict=True)}
    for number in games:
        played = conditions.play(pair, sides, number, counts)
        for side, record in records.items():
            record.note(played, side)
        counts["games"] += 1
    return records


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

"""One game of a tournament, and what a side's games add up to."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import nan
from random import Random
from typing import Any
from zlib import crc32

from ttt.analysis.intervals import share_interval
from ttt.checks import TooLargeError, WorkerError, check_whole, is_whole, quote
from ttt.engine import Memory, remembering
from ttt.node import (
    OTHER,
    Move,
    Node,
    key_of,
    mark_to_move,
    moves_of,
    name_of_game,
    text_of,
    winning_mark,
)
from ttt.players.answers import Player, draw_move, weighted_moves
from ttt.starts import as_node
from ttt.work import current_watch

# Endless play is a draw. It is called so once this many plies have led to an earlier position.
MAX_REPEATS = 50
MAX_PLIES = 200_000  # A game that goes on so long without that has no known result.
MAX_TRIES = 1_000  # At a random opening that does not end the game.

Pair = tuple[str, str]  # The names of X and O.


@dataclass
class Played:
    """`moves` follow `start`. The first few of them may be a random opening."""

    pair: Pair
    start: Node
    moves: list[Move]
    opening_plies: int
    winner: str | None = None
    forfeit: str = ""  # What the loser did, if it did not play to the end.
    forfeited_at: str = ""
    seconds: dict[str, list[float]] = field(default_factory=lambda: {"X": [], "O": []})

    @property
    def fingerprint(self) -> int:
        return crc32(repr((text_of(self.start), self.moves)).encode())


@dataclass(frozen=True)
class Conditions:
    """Game number n has the same opening in every pairing, and so is played from both sides."""

    start: Node
    openings: int | Sequence[Node]
    seed: int
    memory: Memory = field(default_factory=Memory, compare=False)  # For all of the games.

    @property
    def first_position(self) -> Node:
        """Where the players take over the first game."""
        _, node = self._opening(("", ""), 0)
        return node

    def play(
        self, pair: Pair, sides: Mapping[str, Player], number: int, counts: Counter[str]
    ) -> Played:
        with remembering(self.memory):
            return self._play(pair, sides, number, counts)

    def _play(
        self, pair: Pair, sides: Mapping[str, Player], number: int, counts: Counter[str]
    ) -> Played:
        # Each game has its own generator, so it does not matter who plays it, or when.
        chance = Random(repr((self.seed, pair, number)))
        for side, player in sides.items():
            if hasattr(player, "reseed"):  # A bot in a process of its own.
                player.reseed(crc32(repr((self.seed, pair, number, side)).encode()))
        played, node = self._opening(pair, number)
        watch, seen = current_watch(), set[Hashable]()
        while not node.is_over:
            plies = len(played.moves) - played.opening_plies
            if plies - len(seen) > MAX_REPEATS:
                break
            if plies > MAX_PLIES:
                raise TooLargeError(
                    f"A game of {name_of_game(self.start)} has passed {MAX_PLIES:,} plies without "
                    "ending or coming round, so it has no result. Give it a rule that ends it."
                )
            seen.add(key_of(node))
            watch.check()
            side, began = mark_to_move(self.start, node), time.perf_counter()
            try:
                offered = weighted_moves(sides[side], node)
            except (Exception, SystemExit) as error:
                cannot_play_at_all = isinstance(error, TooLargeError) and plies < 2
                if cannot_play_at_all or isinstance(error, WorkerError):
                    raise
                cause = getattr(error, "heading", type(error).__name__)  # A bot's error has one.
                played.forfeit = f"{cause}: {str(error).rstrip('.')}."
                played.forfeited_at = _on_one_line(node)
                played.winner = OTHER[side]
                return played
            played.seconds[side].append(time.perf_counter() - began)
            played.moves.append(draw_move(offered, chance))
            counts["moves"] += 1
            node = node.after(played.moves[-1])
        played.winner = winning_mark(self.start, node)
        return played

    def _opening(self, pair: Pair, number: int) -> tuple[Played, Node]:
        """The game so far, and where it stands."""
        if not isinstance(self.openings, int):
            start = self.openings[number % len(self.openings)]
            return Played(pair, start, [], 0), start
        chance = Random(repr((self.seed, "opening", number))) if self.openings else None
        for _ in range(MAX_TRIES):
            node, moves = self.start, list[Move]()
            while chance and len(moves) < self.openings and not node.is_over:
                moves.append(chance.choice(moves_of(node)))
                node = node.after(moves[-1])
            if not (moves and node.is_over):
                return Played(pair, self.start, moves, len(moves)), node
        raise ValueError(f"openings={self.openings} random plies end the game. Use fewer.")


def read_openings(openings: Any, start: Node) -> int | list[Node]:
    if openings is None or is_whole(openings):
        return check_whole("openings", openings or 0, 0)
    if not isinstance(openings, list | tuple) or not openings or hasattr(openings, "after"):
        raise ValueError(
            f"openings must be a number of plies, or a list of positions, not {quote(openings)}."
        )
    nodes = list(map(as_node, openings))
    for node in nodes:
        if name_of_game(node) != name_of_game(start) or node.is_over:
            raise ValueError(f"{quote(node)} is no unfinished game of {name_of_game(start)}.")
    return nodes


def _on_one_line(node: Node) -> str:
    return "/".join(text_of(node).splitlines())


@dataclass
class SideRecord:
    """One side's games in one pairing."""

    counts: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    error: str = ""
    fingerprints: set[int] = field(default_factory=set)

    def note(self, played: Played, side: str) -> None:
        result = {None: "draws", side: "wins", OTHER[side]: "losses"}[played.winner]
        self.counts[result] += 1
        self.counts["moves"] += len(played.seconds[side])
        self.seconds += sum(played.seconds[side])
        self.fingerprints.add(played.fingerprint)
        if played.forfeit and result == "losses":
            self.counts["forfeits"] += 1
            self.error = self.error or f"{played.forfeit} At {played.forfeited_at}"

    def add(self, other: SideRecord) -> None:
        self.counts += other.counts
        self.seconds += other.seconds
        self.error = self.error or other.error
        self.fingerprints |= other.fingerprints

    def columns(self) -> dict[str, object]:
        results = {name: self.counts[name] for name in ("wins", "draws", "losses")}
        games, moves = sum(results.values()), self.counts["moves"]
        score = (results["wins"] + results["draws"] / 2) / games
        low, high = share_interval(score, len(self.fingerprints))
        return {
            "games": games,
            **results,
            "score": score,
            "low": low,
            "high": high,
            "seconds_per_move": self.seconds / moves if moves else nan,
            "forfeits": self.counts["forfeits"],
            "error": self.error,
            "distinct": len(self.fingerprints),
        }

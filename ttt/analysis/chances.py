"""`odds`: how a game between two players ends, as exact fractions."""

from collections import defaultdict
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from ttt import players
from ttt.analysis.jobs import Start, check_size, progress, start_of
from ttt.analysis.referee import Referee
from ttt.board import Position
from ttt.board.errors import quote
from ttt.board.symmetry import canonical
from ttt.players.calling import Player, as_player, name_of

MOST_FREE_CELLS = 16

# These treat rotations and reflections alike on a small board. No other player is assumed to.
SYMMETRIC = (
    players.random,
    players.easy,
    players.medium,
    players.rulebook,
    players.minimax,
    players.best,
)


class Odds(NamedTuple):
    x_wins: Fraction
    o_wins: Fraction
    draw: Fraction

    def __repr__(self) -> str:
        parts = zip(("X wins", "O wins", "draw"), self, strict=True)
        return ", ".join(f"{name} {chance} ({float(chance):.2%})" for name, chance in parts)


def odds(x: str | Player, o: str | Player, rules: Start = None) -> Odds:
    """The chances that X wins, O wins and neither does, when each breaks its ties evenly.

    `rules` may also be a Position to play on from. A player must offer its ties and not draw lots
    itself, since what happens inside it cannot be counted.
    """
    start, sides = start_of(rules), {"X": as_player(x), "O": as_player(o)}
    check_size(start, MOST_FREE_CELLS, "exact odds", "sample games with ttt.analysis.tournament")
    is_small = start.rules.size <= MOST_FREE_CELLS
    may_fold = is_small and all(player in SYMMETRIC for player in sides.values())

    # Probability flows down a ply at a time, as whole shares: adding Fractions is far slower.
    # Every tie divides `split`, so no share is ever rounded.
    split = lcm(*range(1, len(start.moves) + 1))
    level, whole = {start: 1}, 1
    endings: dict[str | None, Fraction] = defaultdict(Fraction)
    referee = Referee()
    with progress("Exact odds", "positions") as bar:
        while level:
            following: dict[Position, int] = defaultdict(int)
            ended: dict[str | None, int] = defaultdict(int)
            for position, share in level.items():
                bar.update()
                if position.is_over:
                    ended[position.winner] += share
                    continue
                moves = referee.ask(sides[position.turn], position)
                if referee.saw_chance:
                    raise ValueError(
                        f"{quote(name_of(sides[position.turn]))} is random inside, as seen at "
                        f"{position.text}, so its odds cannot be exact. Let it return all the "
                        "cells it likes equally, or sample games with ttt.analysis.tournament."
                    )
                each = share * split // len(moves)
                for move in moves:
                    following[position.after(move)] += each
            for winner, share in ended.items():
                endings[winner] += Fraction(share, whole)
            level, whole = _folded(following) if may_fold else following, whole * split
    return Odds(endings["X"], endings["O"], endings[None])


def _folded(level: dict[Position, int]) -> dict[Position, int]:
    classes: dict[Position, int] = defaultdict(int)
    for position, share in level.items():
        classes[canonical(position)[0]] += share
    return classes

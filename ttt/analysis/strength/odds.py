"""`odds`: the exact chances of a game, by asking the players or from the whole-game table."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm
from operator import add
from typing import Any, NamedTuple

import numpy as np

from ttt import players
from ttt.analysis.arguments import Start, about, start_of
from ttt.analysis.plies import walk
from ttt.analysis.strength.chains import chances_of_winning
from ttt.analysis.strength.referee import Referee, check_can_play
from ttt.board import DRAW, LOSS, WIN, Position
from ttt.checks import quote
from ttt.drawing.numbers import percent
from ttt.engine import Table, check_size, cost, remembering, table_of
from ttt.node import OTHER, Node, mark_to_move, text_of
from ttt.players import searching
from ttt.players.answers import Player, Weights, name_of
from ttt.players.names import as_player
from ttt.work import progress

LONGEST_FRACTION = 10**30  # Weights that are floats lead to thousands of digits.

# These treat rotations and reflections alike on a small board. No other player is assumed to.
SYMMETRIC = (
    players.random,
    players.easy,
    players.medium,
    players.rulebook,
    players.minimax,
    players.best,
)

# Players that the table can stand in for. Each has a number for every class, and likes equally the
# moves that lead to the lowest. Values are the opponent's there.
ON_TABLE: dict[Player, Callable[[Table], Any]] = {
    players.random: lambda table: np.zeros_like(table.classes.value),
    players.easy: lambda table: ~(table.classes.is_over & (table.classes.value == LOSS)),
    players.minimax: lambda table: table.classes.value,
    players.best: Table.scores,
}


class Chances(NamedTuple):
    x_wins: Fraction
    o_wins: Fraction
    draw: Fraction


class Odds(Chances):
    """Three fractions, which remember for a chart's sake whose they are."""

    board = ""
    players = ""

    def __repr__(self) -> str:
        return ", ".join(
            f"{name} {chance} ({percent(chance, 2)})"
            if chance.denominator < LONGEST_FRACTION
            else f"{name} about {percent(chance, 2)}"
            for name, chance in zip(("X wins", "O wins", "draw"), self, strict=True)
        )


@remembering()
def odds(
    x: str | Player,
    o: str | Player,
    rules: Start = None,
    *,
    k: int | None = None,
    misere: bool = False,
) -> Odds:
    """The chances that X wins, O wins and neither does, when each draws among the moves it likes.

    `rules` may also be a Position, or a node of any game, to play on from. Endless play is a draw.
    A player must offer its ties, or its weights, and not draw lots itself, since what happens
    inside it cannot be counted.
    """
    start, sides = start_of(rules, k, misere), {"X": as_player(x), "O": as_player(o)}
    check_size(start, "exact odds", "sample games with ttt.analysis.tournament")
    referee = Referee()

    def ask(position: Node) -> Weights:
        player = sides[mark_to_move(start, position)]
        weights = referee.ask(player, position)
        if referee.saw_chance:
            raise ValueError(
                f"{quote(name_of(player))} is random inside, as seen at "
                f"{text_of(position)}, so its odds cannot be exact. Let it return all the cells it "
                "likes equally, or {cell: weight}, or sample games with ttt.analysis.tournament."
            )
        return weights

    def both_in(known: Any) -> bool:
        is_small = cost(start).has_table
        return is_small and all(any(side is each for each in known) for side in sides.values())

    if not isinstance(start, Position):
        wins = chances_of_winning(start, ask)
        found = Odds(wins["X"], wins["O"], 1 - wins["X"] - wins["O"])
    elif both_in(ON_TABLE):
        for side, player in sides.items():
            if player is players.minimax and len(start.moves) > searching.MAX_FREE_CELLS:
                check_can_play(player, start, side)
        found = odds_on_table(start, sides)
    else:
        found = odds_by_asking(start, ask, fold=both_in(SYMMETRIC))
    found.board, found.players = about(start), f"{name_of(x)} v {name_of(o)}"
    return found


def odds_by_asking(start: Position, ask: Callable[[Position], Weights], fold: bool = False) -> Odds:
    """Probability flows down a ply at a time. With `fold`, one of each set of twins is asked."""
    # Shares are whole numbers wherever they can be, since adding Fractions is far slower.
    split = lcm(*range(1, len(start.moves) + 1))  # Every tie divides it.
    endings: dict[str | None, Fraction] = defaultdict(Fraction)

    def shared_out(position: Position, share: Any) -> list[tuple[int, Any]]:
        job.advance()
        weights = ask(position)
        total = sum(weights.values())
        each = Fraction(share * split) / total if split % total else share * (split // total)
        return [(move, each * weight) for move, weight in weights.items()]

    with progress("Exact odds", "positions") as job:
        for ply, level in enumerate(walk(start, 1, shared_out, add, fold)):
            for winner in ("X", "O", None):
                ended = sum(
                    share for at, share in level.items() if at.is_over and at.winner == winner
                )
                endings[winner] += Fraction(ended, split**ply)
    return Odds(endings["X"], endings["O"], endings[None])


def odds_on_table(start: Position, sides: Mapping[str, Player]) -> Odds:
    """The same flow over symmetry classes, a whole ply at once, in Python's unbounded integers."""
    table, turn, whole = table_of(start.rules), start.turn, 1
    dislikes = {side: ON_TABLE[player](table) for side, player in sides.items()}
    endings: dict[str | None, Fraction] = defaultdict(Fraction)
    shares = np.zeros(table.starts[-1], object)  # Each class's chance, times its ply's `whole`.
    shares[table.row_of(start)] = 1
    with progress("Exact odds", "plies", len(table.children) - start.ply) as job:
        for ply in range(start.ply, len(table.children)):
            rows = slice(*table.starts[ply : ply + 2])
            here, is_over = shares[rows], table.classes.is_over[rows]
            for winner, value in ((turn, WIN), (OTHER[turn], LOSS), (None, DRAW)):
                ended = here[is_over & (table.classes.value[rows] == value)].sum()
                endings[winner] += Fraction(ended, whole)
            reached = np.flatnonzero(here[~is_over])
            if not len(reached):
                break
            children = table.children[ply][:, reached]
            dislike = dislikes[turn][children]
            is_a_move = table.moves(ply)[:, reached] != 0
            liked = is_a_move & (dislike == dislike.min(0))
            ties = liked.sum(0)
            split = lcm(*np.unique(ties).tolist())
            each = here[~is_over][reached] * (split // ties).astype(object)
            for targets, is_liked in zip(children, liked, strict=True):
                job.advance(0)
                np.add.at(shares, targets[is_liked], each[is_liked])
            turn, whole = OTHER[turn], whole * split
            job.advance()
    return Odds(endings["X"], endings["O"], endings[None])

"""The answer key. It shares no search with the built-in players, so it can grade them too."""

from functools import cache

from ttt.board import DRAW, Position, Rules
from ttt.search.outcomes import Outcome, best_moves

RULES = Rules(3)
START = RULES.start()


@cache
def all_positions() -> tuple[Position, ...]:
    """Every position with X starting, the openings first, as a player meets them in a game."""
    found, level = [], [START]
    while level:
        found += level
        level = list(dict.fromkeys(each.after(move) for each in level for move in each.moves))
    return tuple(found)


@cache
def unfinished(side: str | None = None) -> tuple[Position, ...]:
    return tuple(each for each in all_positions() if not each.is_over and side in (None, each.turn))


@cache
def outcomes(position: Position) -> dict[int, Outcome]:
    """What each move leads to for its maker."""
    found = {}
    for move in position.moves:
        child = position.after(move)
        reply = Outcome(child.utility, 0) if child.is_over else best_outcome(child)
        found[move] = Outcome(-reply.value, None if reply.value == DRAW else (reply.plies or 0) + 1)
    return found


@cache
def best_outcome(position: Position) -> Outcome:
    return max(outcomes(position).values(), key=lambda outcome: outcome.rank)


def right_moves(position: Position) -> tuple[int, ...]:
    """The moves that keep the value, however slowly they win."""
    known = outcomes(position)
    value = best_outcome(position).value
    return tuple(move for move in known if known[move].value == value)


def best_line(position: Position) -> tuple[int, ...]:
    """The moves from here to the end, with best play by both sides."""
    if position.is_over:
        return ()
    move = best_moves(outcomes(position))[0]
    return (move, *best_line(position.after(move)))

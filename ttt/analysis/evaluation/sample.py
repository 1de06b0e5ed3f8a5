"""`sample`: positions of any game, as they come up in sensible play.

Each is from a game of its own, so that an interval may treat them as independent.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from math import inf
from random import Random
from typing import Any

from ttt.analysis.arguments import Start, about, listed, start_of
from ttt.board import Position
from ttt.board.threats import completing_cells, sensible_moves
from ttt.checks import check_whole, seeded
from ttt.node import Move, Node, in_steady_order, key_of, moves_of, plies_left, sign_for, utility_of
from ttt.work import current_watch, progress

PATIENCE = 10_000  # After this many moves with nothing new, the game has no more to give.
TRIAL_GAMES, LONGEST_TRIAL = 10, 100  # For a game that does not say how long it can be.


class NothingToSampleError(ValueError):
    """Sensible play comes upon no position that is wanted."""


def sample(
    rules: Start, count: int, *, plies: Iterable[int] | None = None, seed: int | None = 0
) -> list[Any]:
    """`count` different unfinished positions, or fewer if play comes upon no more.

    Both sides move at random, but take a win in one and give none away. A position that has one
    is left out. `plies`, such as `range(10, 31)`, says how many moves after the start they lie.
    """
    return [node for node, _ in sample_with_plies(start_of(rules), count, plies, seed)]


def sample_with_plies(
    start: Node, count: int, plies: Iterable[int] | None, seed: int | None
) -> list[tuple[Any, int]]:
    count, found = check_whole("count", count, 1), []
    with progress("Sampling", "positions", count) as job:
        for drawn in islice(_draws(start, plies, seed), count):
            found.append(drawn)
            job.advance()
    if not found:
        where = "" if plies is None else " at those plies"
        raise NothingToSampleError(
            f"{about(start)} has no position to sample{where}: sensible play has ended, or has a "
            "win in one. Start earlier, or ask for other plies."
        )
    return found


def sampled(
    start: Node, *, plies: Iterable[int] | None = None, seed: int | None = 0
) -> Iterator[Any]:
    """The positions of `sample`, in its order, for as long as they are wanted and there are any."""
    return (node for node, _ in _draws(start, plies, seed))


def safe_moves(node: Node) -> list[Move]:
    """Those that neither lose at once, nor let the opponent win at once."""

    def is_safe(child: Node) -> bool:
        if child.is_over:
            return _result_for(node, child) >= 0
        return child.turn == node.turn or not _has_win_in_one(child)

    return [move for move in moves_of(node) if is_safe(node.after(move))]


def _draws(start: Node, plies: Iterable[int] | None, seed: int | None) -> Iterator[tuple[Any, int]]:
    chance = seeded(seed)
    wanted = _every_ply(start, chance) if plies is None else _checked(plies, start)
    seen: set[Hashable] = set()
    fruitless_moves = 0
    while wanted and fruitless_moves < PATIENCE:
        current_watch().check()
        ply = chance.choice(wanted)
        game = list(islice(_sensible_game(start, chance), ply + 1))
        if len(game) > ply and key_of(game[ply]) not in seen:
            seen.add(key_of(game[ply]))
            fruitless_moves = 0
            yield game[ply], ply
        else:
            fruitless_moves += max(1, len(game))


def _checked(plies: Iterable[int], start: Node) -> list[int]:
    asked = {check_whole("ply", ply, 0) for ply in listed("plies", plies)}
    return sorted(ply for ply in asked if ply < plies_left(start))


def _every_ply(start: Node, chance: Random) -> list[int]:
    if plies_left(start) < inf:
        return list(range(int(plies_left(start))))
    trials = (islice(_sensible_game(start, chance), LONGEST_TRIAL) for _ in range(TRIAL_GAMES))
    longest = max(len(list(trial)) for trial in trials)
    return list(range(2 * longest))  # Other games may well last longer.


def _sensible_game(start: Node, chance: Random) -> Iterator[Node]:
    """Its positions, until it is over or a side has a win in one."""
    node: Node | None = start
    if start.is_over or _has_win_in_one(start):
        return
    while node is not None:
        yield node
        node = _after_a_safe_move(node, chance)


def _after_a_safe_move(node: Node, chance: Random) -> Node | None:
    """None if the game ends here, or is about to."""
    moves = _candidates(node)
    while moves:
        child = node.after(moves.pop(chance.randrange(len(moves))))
        if child.is_over:
            if _result_for(node, child) >= 0:
                return None
        elif not _has_win_in_one(child):
            return child
        elif child.turn == node.turn:  # It moves again, and wins.
            return None
    return None


def _candidates(node: Node) -> list[Move]:
    if isinstance(node, Position):  # For speed: where a block is due, nothing else is safe.
        return list(sensible_moves(node))
    return in_steady_order(moves_of(node))  # Even a list may have been made from a set.


def _has_win_in_one(node: Node) -> bool:
    if isinstance(node, Position):  # For speed.
        return not node.rules.misere and bool(completing_cells(node, node.turn))
    children = map(node.after, moves_of(node))
    return any(child.is_over and _result_for(node, child) > 0 for child in children)


def _result_for(mover: Node, end: Node) -> float:
    return sign_for(mover.turn, end) * utility_of(end)

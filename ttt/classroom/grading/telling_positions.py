"""Positions of a match whose truth can be found, to show what a heuristic misjudges.

How large a position may be is a matter of counting, so the same are found on any machine.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ttt import engine
from ttt.checks import TooLargeError
from ttt.classroom.grading.key import FREE_CELLS
from ttt.node import ByNode, Move, Node, plies_left
from ttt.players.answers import Player

MOST_POSITIONS = 20
LARGEST_GAME, LARGEST_ENDING = 200_000, 1_000  # The positions that may be listed.


class TellingPosition(NamedTuple):
    """Solved, and one in which the guess decides whether the search goes wrong."""

    node: Node
    values: dict[Move, float]  # What each move leads to with best play, for its maker.


def is_solved_whole(start: Node) -> bool:
    """If so its table is made, and kept for as long as the caller is `remembering`."""
    with suppress(TooLargeError):
        engine.check_size(start, "solving", "sample it")
        return _can_be_solved(start, LARGEST_GAME)
    return False


def telling_positions(games: Iterable[Sequence[Node]], blind: Player) -> list[TellingPosition]:
    """From each game the earliest in which `blind`, a search with no heuristic, may go wrong."""
    found = ByNode[TellingPosition]()
    for game in games:
        earliest = None
        for node in reversed(game[:-1]):
            if not _can_be_solved(node, LARGEST_ENDING):
                break
            values = engine.move_values(node, seconds=inf)
            if any(values[move] < max(values.values()) for move in blind(node)):
                earliest = TellingPosition(node, values)
        if earliest:
            found[earliest.node] = earliest
        if len(found) == MOST_POSITIONS:
            break
    return list(found.values())


def _can_be_solved(node: Node, most_listed: int) -> bool:
    def stop_if_long(listed: int) -> None:
        if listed > most_listed:
            raise _TooLong

    if engine.cost(node).needs_prover:
        return plies_left(node) <= FREE_CELLS[engine.cost(node)]
    if not engine.is_listed(node):
        with suppress(_TooLong):
            engine.general_table(node, stop_if_long)
    return engine.is_listed(node)


class _TooLong(Exception):
    """Stops a listing."""

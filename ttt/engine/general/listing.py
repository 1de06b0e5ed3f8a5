"""When a game is listed, and when that is not worth trying."""

from collections.abc import Callable
from contextlib import suppress

from ttt.checks import TooLargeError
from ttt.engine.general.graphs import Graph, seems_too_large
from ttt.engine.general.memory import OPENINGS, memory_for
from ttt.engine.general.retrograde import GeneralTable
from ttt.node import Node, check_node, is_same
from ttt.work import Clock, current_watch, progress

# In a game that is too large, a move may still list an ending this small, in this share of time.
MAX_ENDING, ENDING_SHARE = 3_000, 0.2


class _GaveUp(Exception):
    """Stops the listing of a game."""


def kept_table(node: Node) -> GeneralTable | None:
    """A table that still holds, and has this position."""
    return memory_for(node).table_with(node)


def general_table(start: Node, pause: Callable[[int], object] | None = None) -> GeneralTable:
    """The table of all that can follow `start`, which is its row 0.

    While positions are listed `pause` is called often, with their number; it may raise to give up.
    """
    memory = memory_for(check_node(start))
    kept = memory.table_with(start)
    if kept and is_same(kept.graph.nodes[0], start):
        return kept
    if start in memory.refusals:
        raise TooLargeError(memory.refusals[start])

    def report(listed: int) -> None:
        job.advance(listed - job.done)
        memory.make_room(listed)
        if pause:
            pause(listed)

    with progress("Listing the game", "positions") as job:
        try:
            table = GeneralTable(Graph(start, report))
        except TooLargeError as refusal:
            memory.refusals[start] = str(refusal)
            memory.is_too_large[type(start)] = True
            raise
    memory.keep(table)
    return table


def table_for_a_move(node: Node, clock: Clock) -> GeneralTable | None:
    """A table with this position, unless the game is too large or the watch is hurried first.

    A game gets one try at a whole table, for which the clock is stopped.
    """

    def stop_if_hurried(_: int) -> None:
        if watch.hurried:
            raise _GaveUp

    def stop_unless_small(listed: int) -> None:
        if listed > MAX_ENDING or clock.has_passed(ENDING_SHARE):
            raise _GaveUp

    watch = current_watch()
    if kept := kept_table(node):
        return kept
    if _is_of_a_large_game(node):
        with suppress(_GaveUp, TooLargeError):
            return general_table(node, stop_unless_small)
    else:
        with clock.stopped(), suppress(_GaveUp, TooLargeError):
            return general_table(node, stop_if_hurried)
    return None


def _is_of_a_large_game(node: Node) -> bool:
    memory, kind = memory_for(node), type(node)
    if kind not in memory.is_too_large:
        opening = OPENINGS.get(kind, memory.opening)
        sized_up = opening if opening is not None and type(opening) is kind else node
        memory.is_too_large[kind] = seems_too_large(check_node(sized_up))
    return memory.is_too_large[kind]

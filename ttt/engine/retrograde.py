"""The general table: any game's positions, scored backwards from its endings.

Minimax cannot score a game whose positions repeat, since it never reaches the bottom. Working
backwards can. A side wins a position if it is to move and one move wins, or if the other side is
to move and every move loses. What neither side wins in that way is a draw, by endless play if not
otherwise. Where wins differ in size, the largest are traced back first.
"""

from __future__ import annotations

import threading
from array import array
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from ttt.checks import TooLargeError
from ttt.engine import graphs
from ttt.engine.graphs import Graph, checked, seems_too_large
from ttt.search.node import Move, Node, check_node, moves_of, sign_for
from ttt.search.outcomes import Outcome
from ttt.work import Clock, current_watch, progress

MAX_KEPT = 16  # Tables. Together they also hold no more positions than one may.
# In a game that is too large, a move may still list an ending this small, in this share of time.
MAX_ENDING, ENDING_SHARE = 3_000, 0.2


class GeneralTable:
    """A solved game: for each row of its graph, the value and the plies to the end."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.values: list[float] = [0] * len(graph)  # For the side that moves at the start.
        self.plies = array("i", [0]) * len(graph)  # 0 wherever the value is.
        endings = defaultdict(list)
        for row, utility in graph.endings.items():
            if utility != 0:
                endings[utility].append(row)
        self.has_margins = len({abs(utility) for utility in endings}) > 1
        # For each row, the moves not yet known to lose. Only a win's loser counts them down.
        open_moves = graph.move_counts()
        for utility in sorted(endings, key=abs, reverse=True):
            self._trace_back(utility, endings[utility], open_moves)

    def _trace_back(self, utility: float, won: list[int], open_moves: list[int]) -> None:
        """Give `utility` to every row from which its winner can force one of the endings `won`.

        Rows are taken nearest the end first. So the winner gets the first move that is found, which
        is the quickest, and the loser the last, which is the slowest.
        """
        graph, values, plies, first_wins = self.graph, self.values, self.plies, utility > 0
        for row in won:
            values[row] = utility
        for row in checked(won):  # The list grows as it is read.
            for parent in graph.parents_of(row):
                if values[parent] != 0:
                    continue
                if graph.first_moves[parent] != first_wins:
                    open_moves[parent] -= 1
                    if open_moves[parent] > 0:
                        continue
                values[parent], plies[parent] = utility, plies[row] + 1
                won.append(parent)

    def holds(self, node: Node) -> bool:
        # Named tuples of different games may be equal, so the class has to agree too.
        return type(node) is type(self.graph.nodes[0]) and node in self.graph.rows

    def outcomes(self, node: Node) -> dict[Move, Outcome]:
        """Each move's exact value and distance."""
        if node.is_over:
            return {}
        graph, found = self.graph, {}
        sign = sign_for(graph.side, node)
        for move, listed in zip(moves_of(node), graph.children_of(graph.rows[node]), strict=True):
            # Equal nodes may order their moves differently; nodes with no __eq__ are never found.
            row = graph.rows.get(node.after(move), listed)
            value = self.values[row]
            plies = None if value == 0 else self.plies[row] + 1
            found[move] = Outcome(sign * value, plies, self.has_margins)
        return found

    def can_repeat(self, node: Node) -> bool:
        return bool(self.graph.can_repeat[self.graph.rows[node]])


_kept: list[GeneralTable] = []  # The newest is last.
_refusals: dict[tuple[type, Node], str] = {}
_too_large: set[type] = set()
_lock = threading.Lock()


class _GaveUp(Exception):
    """Stops the listing of a game."""


def kept_table(node: Node) -> GeneralTable | None:
    """A table that was made lately, and has this position."""
    with _lock:
        tables = _kept[::-1]
    return next((table for table in tables if table.holds(node)), None)


def general_table(start: Node, pause: Callable[[int], object] | None = None) -> GeneralTable:
    """The table of all that can follow `start`, which is its row 0.

    While positions are listed `pause` is called often, with their number; it may raise to give up.
    """
    kept = kept_table(check_node(start))
    if kept and kept.graph.rows[start] == 0:
        return kept
    if (type(start), start) in _refusals:
        raise TooLargeError(_refusals[type(start), start])

    def report(listed: int) -> None:
        job.advance(listed - job.done)
        _make_room(listed)
        if pause:
            pause(listed)

    with progress("Listing the game", "positions") as job:
        try:
            table = GeneralTable(Graph(start, report))
        except TooLargeError as refusal:
            _refusals[type(start), start] = str(refusal)
            _too_large.add(type(start))
            raise
    with _lock:
        _kept.append(table)
        del _kept[:-MAX_KEPT]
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

    watch, game = current_watch(), type(node)
    if kept := kept_table(node):
        return kept
    size_up(node)
    if game in _too_large:
        with suppress(_GaveUp, TooLargeError):
            return general_table(node, stop_unless_small)
    else:
        with clock.stopped(), suppress(_GaveUp, TooLargeError):
            return general_table(node, stop_if_hurried)
    return None


def size_up(node: Node) -> None:
    """Note if a game is too large. That is far plainer at its opening than from mid-game."""
    if type(node) not in _too_large and seems_too_large(check_node(node)):
        _too_large.add(type(node))


def forget_general_tables() -> None:
    with _lock:
        _kept.clear()
        _refusals.clear()
        _too_large.clear()


def _make_room(positions: int) -> None:
    with _lock:
        while _kept and positions + sum(len(each.graph) for each in _kept) > graphs.MAX_POSITIONS:
            del _kept[0]

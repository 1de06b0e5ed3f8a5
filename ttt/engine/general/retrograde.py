"""The general table: any game's positions, scored backwards from its endings.

Minimax cannot score a game whose positions repeat, since it never reaches the bottom. Working
backwards can. A side wins a position if it is to move and one move wins, or if the other side is
to move and every move loses. What neither side wins in that way is a draw, by endless play if not
otherwise. Where wins differ in size, the largest are traced back first.
"""

from __future__ import annotations

from array import array
from collections import defaultdict

from ttt.engine.general.graphs import Graph, checked
from ttt.node import Move, Node, key_of, moves_of, sign_for
from ttt.search.outcomes import Outcome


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
        return key_of(node) in self.graph.rows

    def outcomes(self, node: Node) -> dict[Move, Outcome]:
        """Each move's exact value and distance."""
        if node.is_over:
            return {}
        graph, found = self.graph, {}
        sign = sign_for(graph.side, node)
        for move, listed in zip(
            moves_of(node), graph.children_of(graph.rows[key_of(node)]), strict=True
        ):
            # Equal nodes may order their moves differently; nodes with no __eq__ are never found.
            row = graph.rows.get(key_of(node.after(move)), listed)
            value = self.values[row]
            plies = None if value == 0 else self.plies[row] + 1
            found[move] = Outcome(sign * value, plies, self.has_margins)
        return found

    def can_repeat(self, node: Node) -> bool:
        return bool(self.graph.can_repeat[self.graph.rows[key_of(node)]])

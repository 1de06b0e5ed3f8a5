"""True values. They are needed only where a search's own calls say nothing."""

from contextlib import suppress
from typing import Any

from ttt import engine
from ttt.checks import TooLargeError
from ttt.node import ByNode, Move, side_of, sign_for
from ttt.search.tree import Tree

PROOF_SECONDS = 3  # For one position. Once a proof has failed, no other is tried.


class Truth:
    def __init__(self) -> None:
        self._values = ByNode[float]()
        self._has_given_up = False

    def value(self, node: Any) -> float | None:
        """For the side to move. None if it is out of reach."""
        if isinstance(node, Tree):
            true: float = sign_for("MAX", node) * node.true_value
            return true
        if known := engine.from_book(node):
            return known.value
        if node not in self._values and not self._has_given_up:
            with suppress(TimeoutError, TooLargeError):
                self._values[node] = engine.solve(node, seconds=PROOF_SECONDS).value
            self._has_given_up = node not in self._values
        value: float | None = self._values.get(node)
        return value

    def keeps_value(self, node: Any, move: Move) -> bool | None:
        child = node.after(move)
        before, after = self.value(node), self.value(child)
        if before is None or after is None:
            return None
        return node.turn == "CHANCE" or sign_for(side_of(node), child) * after == before

    def right_move(self, node: Any) -> Move:
        """Of a node whose value is known."""
        if isinstance(node, Tree):
            return node.promising_moves()[0]
        return (engine.from_book(node) or engine.solve(node)).move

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
        self._solutions = ByNode[engine.Solution]()
        self._has_given_up = False

    def value(self, node: Any) -> float | None:
        """For the side to move. None if it is out of reach."""
        if isinstance(node, Tree):
            true: float = sign_for("MAX", node) * node.true_value
            return true
        if node not in self._solutions and not self._has_given_up:
            with suppress(TimeoutError, TooLargeError):
                self._solutions[node] = engine.look_up_or_solve(node, seconds=PROOF_SECONDS)
            self._has_given_up = node not in self._solutions
        return self._solutions[node].value if node in self._solutions else None

    def keeps_value(self, node: Any, move: Move) -> bool | None:
        child = node.after(move)
        before, after = self.value(node), self.value(child)
        if before is None or after is None:
            return None
        return node.turn == "CHANCE" or sign_for(side_of(node), child) * after == before

    def better_than(self, node: Any, move: Move) -> Move:
        """A best move, if this one is proved to lose value."""
        if move is None or self.keeps_value(node, move) is not False:
            return None
        return node.promising_moves()[0] if isinstance(node, Tree) else self._solutions[node].move

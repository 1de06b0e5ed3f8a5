"""The right alpha-beta, with a method for each step that a known fault may change."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from math import inf
from typing import Any, ClassVar

from ttt.classroom.grading.search_case import Answer
from ttt.node import Heuristic, Move

ORDERS = ("as given", "reversed", "by guess")
EXACT, AT_LEAST, AT_MOST = "exact", "at least", "at most"

Window = tuple[float, float]


class Feature(Enum):
    """What a tree must have, for some faults to show in it."""

    END = "finished game"
    DOUBLE_MOVE = "side that moves twice running"
    TRANSPOSITION = "position that is reached in two ways"
    TWO_DEPTHS = "position that is reached at two depths"
    MARGINS = "pair of wins of different sizes"
    FALSY_MOVE = "move such as 0, which counts as false"


@dataclass
class Search:
    """Right in each of its styles. Call it as a student's function is called."""

    order: str = "as given"
    prunes: bool = True
    cuts_on_ties: bool = True
    fails_hard: bool = False

    cause = ""
    needs: ClassVar[Feature | None] = None
    worst = -inf

    def __call__(self, root: Any, depth: int, heuristic: Heuristic) -> Answer:
        self.root, self.heuristic = root, heuristic
        return self.search(root, depth, -inf, inf)

    def search(self, node: Any, depth: int, alpha: float, beta: float) -> Answer:
        if node.is_over:
            return self.ending(node, depth), None
        if depth <= 0:
            return self.guess(node), None
        best, chosen = max(self.worst, alpha if self.fails_hard else -inf), None
        for move in self.moves(node):
            child = node.after(move)
            sign = self.sign(node, child)
            window = self.window(node, sign, max(alpha, best), beta)
            value = sign * self.search(child, depth - 1, *window)[0]
            if self.prefers(value, best, chosen):
                best, chosen = value, move
            if self.prunes and self.cuts(best, beta):
                return min(best, beta) if self.fails_hard else best, chosen
        return best, chosen

    def ending(self, node: Any, depth: int) -> float:
        return float(node.utility)

    def guess(self, node: Any) -> float:
        return self.heuristic(node)

    def moves(self, node: Any) -> Sequence[Move]:
        moves = list(node.moves)
        if self.order == "by guess":
            moves.sort(key=lambda move: self.heuristic(node.after(move)))
        return moves[::-1] if self.order == "reversed" else moves

    def sign(self, node: Any, child: Any) -> int:
        return 1 if child.turn == node.turn else -1

    def window(self, node: Any, sign: int, alpha: float, beta: float) -> Window:
        return (alpha, beta) if sign > 0 else (-beta, -alpha)

    def prefers(self, value: float, best: float, chosen: Move) -> bool:
        return value > best

    def cuts(self, best: float, beta: float) -> bool:
        return best >= beta if self.cuts_on_ties else best > beta


class WithTable(Search):
    """Right, as the start of those below."""

    cause, needs = "a table that is trusted too far", Feature.TRANSPOSITION

    def __call__(self, root: Any, depth: int, heuristic: Heuristic) -> Answer:
        self.table: dict[object, tuple[Answer, str]] = {}
        return super().__call__(root, depth, heuristic)

    def search(self, node: Any, depth: int, alpha: float, beta: float) -> Answer:
        if node.is_over or depth <= 0:
            return super().search(node, depth, alpha, beta)
        key = self.key(node, depth)
        if key in self.table:
            (value, move), kind = self.table[key]
            if {EXACT: True, AT_LEAST: value >= beta, AT_MOST: value <= alpha}[kind]:
                return value, move
        answer = super().search(node, depth, alpha, beta)
        self.table[key] = answer, self.kind(answer[0], alpha, beta)
        return answer

    def key(self, node: Any, depth: int) -> object:
        return node, depth

    def kind(self, value: float, alpha: float, beta: float) -> str:
        if value <= alpha:
            return AT_MOST
        return AT_LEAST if value >= beta else EXACT

"""The known faults of a search. Each is the right alpha-beta with one step changed.

The lab chooses its cases to expose them, and names one as a cause if it gives a student's answers.
A fault's docstring names it for the teacher, and its `cause` is a key of `report.ADVICE`.
"""

from math import inf
from typing import Any, ClassVar

from ttt.classroom.grading.search_case import Answer
from ttt.classroom.grading.search_model import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    Feature,
    Search,
    Window,
    WithTable,
)
from ttt.node import Heuristic, Move

# The depth, and the leaves.


class TooShallow(Search):
    """a ply too few"""

    cause = "a depth off by one"

    def __call__(self, root: Any, depth: int, heuristic: Heuristic) -> Answer:
        return super().__call__(root, depth - 1, heuristic)


class TooDeep(Search):
    """a ply too many"""

    cause = "a depth off by one"

    def __call__(self, root: Any, depth: int, heuristic: Heuristic) -> Answer:
        return super().__call__(root, depth + 1, heuristic)


class GuessesAtEnd(Search):
    """the heuristic asked of every finished game"""

    cause, needs = "the heuristic asked of a finished game", Feature.END

    def ending(self, node: Any, depth: int) -> float:
        return self.guess(node)


class TestsDepthFirst(GuessesAtEnd):
    """the depth tested before the end of the game"""

    def ending(self, node: Any, depth: int) -> float:
        return self.guess(node) if depth == 0 else node.utility


class TruncatesGuess(Search):
    """a guess cut to an int"""

    cause = "a guess cut to a whole number"

    def guess(self, node: Any) -> float:
        return int(self.heuristic(node))


class Hurries(Search):
    """a bonus for a quick win"""

    needs = Feature.END  # No cause, since every student has a bonus of another size.

    def ending(self, node: Any, depth: int) -> float:
        return float(node.utility * (1 + depth / 100))


# Signs.


class NeverNegates(Search):
    """a child's value not negated"""

    cause = "wrong sign"

    def sign(self, node: Any, child: Any) -> int:
        return 1

    def window(self, node: Any, sign: int, alpha: float, beta: float) -> Window:
        return -beta, -alpha


class NegatesGuess(Search):
    """a guess negated"""

    cause = "wrong sign"

    def guess(self, node: Any) -> float:
        return -self.heuristic(node)


class NegatesUtility(Search):
    """a won game scored as lost"""

    cause = "wrong sign"
    needs: ClassVar[Feature | None] = Feature.END

    def ending(self, node: Any, depth: int) -> float:
        return float(-node.utility)


class NegatesLeaves(NegatesGuess, NegatesUtility):
    """every leaf negated"""

    needs = None


class NegatesResult(Search):
    """the result negated"""

    cause = "wrong sign"

    def __call__(self, root: Any, depth: int, heuristic: Heuristic) -> Answer:
        value, move = super().__call__(root, depth, heuristic)
        return -value, move


class TakesTheLeast(NegatesLeaves, NegatesResult):
    """the least value taken, where the greatest is due"""


class KeepsRootsView(Search):
    """a leaf's value taken to be for the side that moves at the root"""

    cause = "wrong sign"

    def ending(self, node: Any, depth: int) -> float:
        return float(self.sign(self.root, node) * node.utility)

    def guess(self, node: Any) -> float:
        return self.sign(self.root, node) * self.heuristic(node)


class Alternates(Search):
    """the sides taken to alternate"""

    cause, needs = "the sides taken to alternate", Feature.DOUBLE_MOVE

    def sign(self, node: Any, child: Any) -> int:
        return -1


# The best so far.


class StartsAtZero(Search):
    """the best so far started at 0"""

    cause = "a best value that starts too high"
    worst = 0


class StartsAtLoss(Search):
    """no move given in a lost position"""

    cause, needs = "a best value that starts too high", Feature.END

    def search(self, node: Any, depth: int, alpha: float, beta: float) -> Answer:
        value, move = super().search(node, depth, alpha, beta)
        return value, None if value <= -getattr(node, "win_value", 1) else move


class TakesZeroForNoMove(Search):
    """the move 0 taken for no move"""

    cause, needs = "the move 0 taken for no move", Feature.FALSY_MOVE

    def prefers(self, value: float, best: float, chosen: Move) -> bool:
        return not chosen or value > best


class ChoosesOnBound(Search):
    """a move chosen on a bound"""

    cause = "a move chosen on a bound"

    def prefers(self, value: float, best: float, chosen: Move) -> bool:
        return value >= best


class StopsAtAnyWin(Search):
    """a cut at the first win"""

    cause, needs = "a cut at the first win", Feature.MARGINS

    def cuts(self, best: float, beta: float) -> bool:
        return best >= 1 or super().cuts(best, beta)


# Windows.


class NegatesWithoutSwapping(Search):
    """the window (-alpha, -beta)"""

    cause = "a wrong window"

    def window(self, node: Any, sign: int, alpha: float, beta: float) -> Window:
        return sign * alpha, sign * beta


class SwapsWithoutNegating(Search):
    """the window (beta, alpha)"""

    cause = "a wrong window"

    def window(self, node: Any, sign: int, alpha: float, beta: float) -> Window:
        return (alpha, beta) if sign > 0 else (beta, alpha)


class AlwaysTurnsWindow(Search):
    """the window turned round for a side that moves again"""

    cause, needs = "a wrong window", Feature.DOUBLE_MOVE

    def window(self, node: Any, sign: int, alpha: float, beta: float) -> Window:
        return -beta, -alpha


# Tables.


class TrustsBounds(WithTable):
    """a table that takes any bound for a value"""

    def kind(self, value: float, alpha: float, beta: float) -> str:
        return EXACT


class TrustsUpperBounds(WithTable):
    """a table that takes an upper bound for a value"""

    def kind(self, value: float, alpha: float, beta: float) -> str:
        return AT_LEAST if value >= beta else EXACT


class TrustsLowerBounds(WithTable):
    """a table that takes a lower bound for a value"""

    def kind(self, value: float, alpha: float, beta: float) -> str:
        return AT_MOST if value <= alpha else EXACT


class SwapsBounds(WithTable):
    """a table with its upper and lower bounds swapped"""

    def kind(self, value: float, alpha: float, beta: float) -> str:
        swapped = {AT_MOST: AT_LEAST, AT_LEAST: AT_MOST, EXACT: EXACT}
        return swapped[super().kind(value, alpha, beta)]


class ForgetsDepth(WithTable):
    """a table that leaves out the depth"""

    needs = Feature.TWO_DEPTHS

    def key(self, node: Any, depth: int) -> object:
        return node


# Where two give the same answers, the earlier is named.
FAULTS: tuple[type[Search], ...] = (
    TooShallow,
    TooDeep,
    GuessesAtEnd,
    TestsDepthFirst,
    TruncatesGuess,
    Hurries,
    NeverNegates,
    NegatesGuess,
    NegatesUtility,
    NegatesLeaves,
    NegatesResult,
    TakesTheLeast,
    KeepsRootsView,
    Alternates,
    StartsAtZero,
    StartsAtLoss,
    TakesZeroForNoMove,
    ChoosesOnBound,
    StopsAtAnyWin,
    NegatesWithoutSwapping,
    SwapsWithoutNegating,
    AlwaysTurnsWindow,
    TrustsBounds,
    TrustsUpperBounds,
    TrustsLowerBounds,
    SwapsBounds,
    ForgetsDepth,
)


# These two give right answers, and prune less than they could.


class NeverCuts(Search):
    """no pruning"""

    def cuts(self, best: float, beta: float) -> bool:
        return False


class OpensWindowAtRoot(Search):
    """a full window for each of the root's moves"""

    def window(self, node: Any, sign: int, alpha: float, beta: float) -> Window:
        return (-inf, inf) if node is self.root else super().window(node, sign, alpha, beta)


SHORTFALLS: tuple[type[Search], ...] = (NeverCuts, OpensWindowAtRoot)

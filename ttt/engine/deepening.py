"""Alpha-beta to a depth, for any game: one depth, or one after another while there is time."""

from collections.abc import Callable, Iterator, Sequence
from math import inf, nextafter
from typing import Any, NamedTuple

from ttt.checks import is_number, quote
from ttt.search.node import Move, Node, moves_of, side_of, utility_of
from ttt.search.searcher import Heuristic
from ttt.work import current_watch

MAX_DEPTH = 200  # Each ply takes two of Python's thousand frames.
MAX_REMEMBERED = 200_000
CHECK_EVERY = 50  # Positions.


class Scores(NamedTuple):
    """What one depth found. A move that is worse than the best may have only an upper bound."""

    values: dict[Move, float]
    depth: int
    saw_every_end: bool  # No value rests on a guess.

    @property
    def top(self) -> float:
        return max(self.values.values())

    @property
    def best_moves(self) -> list[Move]:
        top = self.top
        return [move for move, value in self.values.items() if value == top]


class _OutOfTime(Exception):
    """Unwinds the search."""


class Deepener:
    """Guesses by `heuristic`, or else by the game's own `guess()`, or else 0."""

    def __init__(self, root: Node, heuristic: Heuristic | None = None) -> None:
        self.root, self._watch = root, current_watch()
        self._heuristic = heuristic or getattr(type(root), "guess", None)
        self._favourites: dict[Node, Move] = {}  # The best move last time, which is tried first.
        self._hits = self._visits = self._guesses = 0
        self._largest_guess: float = 0
        self._is_late: Callable[[], bool] = lambda: False

    @property
    def can_guess(self) -> bool:
        return self._heuristic is not None

    def is_result(self, value: float) -> bool:
        """Whether a value is a win or a loss: none of the guesses can account for it."""
        return abs(value) > self._largest_guess

    def is_whole_result(self, value: float) -> bool:
        """Whether it is also as large as a result can be, so that no depth can change it."""
        return self.is_result(value) and abs(value) >= getattr(self.root, "win_value", inf)

    def deepen(self, is_late: Callable[[], bool], each_exactly: bool = False) -> Iterator[Scores]:
        """Depth 1 whatever the time, and then each further depth that is finished in time."""
        for depth in range(1, MAX_DEPTH + 1):
            try:
                scores = self._score(depth, each_exactly)
            except _OutOfTime:
                return
            yield scores
            if scores.saw_every_end or is_late():
                return
            self._is_late = is_late

    def _score(self, depth: int, each_exactly: bool) -> Scores:
        """The root's moves, in its own order."""
        root, guesses_before = self.root, self._guesses
        values: dict[Move, float] = {}
        floor = -inf
        for move in self._ordered(root):
            values[move] = self._value_of_move(root, move, depth, floor, inf)
            if not each_exactly:  # Just below the best so far, so that a tie is exact too.
                floor = max(floor, nextafter(values[move], -inf))
        self._favourites[root] = max(values, key=values.__getitem__)
        remembered = len(self._favourites)  # Each of them was once a miss.
        self._watch.depth, self._watch.table = depth, (remembered, self._hits, remembered)
        in_order = {move: values[move] for move in moves_of(root)}
        return Scores(in_order, depth, self._guesses == guesses_before)

    def _value_of_move(
        self, node: Node, move: Move, depth: int, alpha: float, beta: float
    ) -> float:
        child = node.after(move)
        if side_of(child) == node.turn:  # The same side moves again.
            return self._value(child, depth - 1, alpha, beta)
        return -self._value(child, depth - 1, -beta, -alpha)

    def _value(self, node: Node, depth: int, alpha: float, beta: float) -> float:
        self._visits += 1
        if self._visits % CHECK_EVERY == 0:
            self._watch.nodes += CHECK_EVERY
            self._watch.check()
            if self._is_late():
                raise _OutOfTime
        if node.is_over:
            return utility_of(node)
        if depth == 0:
            return self._guess(node)
        best, best_move = -inf, None
        for move in self._ordered(node):
            value = self._value_of_move(node, move, depth, max(alpha, best), beta)
            if value > best:
                best, best_move = value, move
            if best >= beta:
                break
        if len(self._favourites) < MAX_REMEMBERED:
            self._favourites[node] = best_move
        return best

    def _ordered(self, node: Any) -> Sequence[Move]:
        moves: Sequence[Move] = moves_of(node)
        if hasattr(node, "promising_moves"):
            moves = list(node.promising_moves())
        favourite = self._favourites.get(node)
        if favourite not in moves:
            return moves
        self._hits += 1
        return [favourite, *(move for move in moves if move != favourite)]

    def _guess(self, node: Node) -> float:
        self._guesses += 1
        if self._heuristic is None:
            return 0
        guess = self._heuristic(node)
        if type(guess) is not int and not is_number(guess):  # The first test is only for speed.
            raise ValueError(
                f"The heuristic gave {quote(guess)} for {node!r}; it must be a number."
            )
        self._largest_guess = max(self._largest_guess, abs(guess))
        return guess

"""Iterative deepening: alpha-beta to one depth after another, for as long as there is time.

It is the search of `run(deepen=True)`, made fit for a player. It finds every move that ties for
best, and shrinks each guess until the smallest win is larger. So a heuristic may be on any scale,
and a value shows whether it is a result or a guess.
"""

from collections.abc import Callable, Iterator
from math import inf, nextafter
from typing import NamedTuple

from ttt.node import Heuristic, Move, Node, moves_of, own_guess, win_value
from ttt.search.outcomes import Appraisal, Outcome, best_moves
from ttt.search.searcher import Searcher, checked_guess
from ttt.search.trace import Limit
from ttt.work import current_watch

MAX_DEPTH = 200  # Each ply takes four of Python's thousand frames.
LARGEST_GUESS = 2.0**500  # An infinite guess counts as this.
SHRINK = 2.0**-600  # A power of two, so that different guesses stay different.
LEAST_RESULT = LARGEST_GUESS * SHRINK  # Any value that is larger comes from a finished game.


class Findings(NamedTuple):
    """What one depth found: for each move an Outcome if it saw one, and otherwise a guess."""

    appraisals: dict[Move, Appraisal]
    depth: int
    is_final: bool  # No deeper search could change them.

    @property
    def moves(self) -> list[Move]:
        return list(self.appraisals)

    @property
    def outcomes(self) -> dict[Move, Outcome]:
        return {move: each for move, each in self.appraisals.items() if isinstance(each, Outcome)}

    @property
    def remark(self) -> str:
        """On the best moves."""
        if outcomes := list(self.outcomes.values()):
            return f"proved: {outcomes[0]}"
        return f"estimated at depth {self.depth}"


def deepen(
    root: Node,
    heuristic: Heuristic | None = None,
    is_late: Callable[[], bool] = lambda: False,
    *,
    every_move: bool = False,
) -> Iterator[Findings]:
    """Depth 1 whatever the time, and then each further depth that is finished in time.

    The findings hold the moves that tie for best, unless `every_move` is wanted. Without a
    `heuristic` it guesses by the game's own `guess()`, or else 0.
    """
    if heuristic is None:
        heuristic = own_guess(root) or (lambda _: 0)
    searcher = _Deepener(root, heuristic)
    for depth in searcher.deepen_to(Limit(MAX_DEPTH, heuristic)):
        try:
            findings = searcher.look_ahead(depth, every_move)
        except _OutOfTime:
            return
        yield findings
        if findings.is_final or is_late():
            return
        searcher.is_late = is_late  # From now on there is an answer to fall back on.


class _OutOfTime(Exception):
    """Unwinds the search."""


class _Deepener(Searcher):
    def __init__(self, root: Node, heuristic: Heuristic) -> None:
        super().__init__(root, prune=True, order=True)
        self.heuristic, self.guesses = heuristic, 0
        self.is_late: Callable[[], bool] = lambda: False

    def look_ahead(self, depth: int, every_move: bool) -> Findings:
        guesses_before = self.guesses
        values = self._values_of_moves(depth, every_move)
        saw_every_end = self.guesses == guesses_before
        appraisals: dict[Move, Appraisal] = {}
        for move, value in values.items():
            if abs(value) > LEAST_RESULT:
                appraisals[move] = Outcome(value, self._plies_to(value, move))
            else:
                appraisals[move] = Outcome(0, None) if saw_every_end else value / SHRINK
        # Where wins differ in size, a deeper search may find a larger one.
        are_whole_results = all(abs(value) >= win_value(self.root) for value in values.values())
        findings = Findings(appraisals, depth, saw_every_end or are_whole_results)
        if findings.outcomes and not every_move:  # The winner hurries, and the loser delays.
            best = {move: appraisals[move] for move in best_moves(findings.outcomes)}
            return findings._replace(appraisals=best)
        return findings

    def guess(self, node: Node, heuristic: Heuristic) -> float:
        self.guesses += 1
        guess = checked_guess(node, heuristic)
        return max(-LARGEST_GUESS, min(LARGEST_GUESS, guess)) * SHRINK

    def check_limits(self) -> None:
        if self.is_late():
            raise _OutOfTime

    def _values_of_moves(self, depth: int, every_move: bool) -> dict[Move, float]:
        """Those that are exact, in the root's own order."""
        values: dict[Move, float] = {}
        floor = -inf
        for move in self.ordered(self.root):
            values[move] = self._value_of_move(move, depth, floor, inf)
            if not every_move:  # Just below the best so far, so that a tie is exact too.
                floor = max(floor, nextafter(values[move], -inf))
        favourite = max(values, key=values.__getitem__)
        self.note_favourite(self.root, favourite)
        self._report_depth(depth)
        least = -inf if every_move else values[favourite]
        return {move: values[move] for move in moves_of(self.root) if values[move] >= least}

    def _report_depth(self, depth: int) -> None:
        """The favourites are this search's table. Each entry began as a miss."""
        entries = misses = len(self.favourites or ())
        watch = current_watch()
        watch.depth, watch.table = depth, (entries, self.favourites_tried, misses)

    def _plies_to(self, result: float, move: Move) -> int:
        """The first depth at which a move shows its result is the distance to that result."""
        window = nextafter(result, -inf), nextafter(result, inf)
        depth = 1
        while self._value_of_move(move, depth, *window) != result:
            depth += 1
        return depth

    def _value_of_move(self, move: Move, depth: int, alpha: float, beta: float) -> float:
        self.limit, self.path = Limit(depth, self.heuristic), [self.root]
        return -self.value_of(self.root.after(move), -beta, -alpha)

"""`run`: the search of `textbook`, with a cache, move ordering, a depth limit and a trace.

One level of the recursion goes through these calls:

    visit      counts and traces the call
    step       `layers.with_cache`, if there is a cache: answers from it, or else goes on to
    expand     scores a leaf, or else runs the loop over the moves
    the loop   `algorithms.minimax` or `alpha_beta`, which calls for each child:
    value_of   which visits that child
"""

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from inspect import isroutine
from math import inf
from typing import Any

from ttt.board import Position
from ttt.checks import check_whole, is_number, quote, without_numpy
from ttt.node import (
    Heuristic,
    Move,
    Node,
    check_node,
    has_own_order,
    has_twins,
    key_of,
    max_side,
    moves_of,
    own_guess,
    plies_left,
    promising_moves,
    side_of,
    sign_for,
    utility_of,
    win_value,
)
from ttt.search import limits
from ttt.search.algorithms import alpha_beta, minimax
from ttt.search.cache import Cache, Entry
from ttt.search.layers import SearchLevel, with_cache
from ttt.search.trace import Limit, Stats, Trace
from ttt.search.tree import Tree
from ttt.work import current_watch

Order = Callable[[Any], Iterable[Move]]

MAX_FAVOURITES = 200_000


@dataclass(frozen=True)
class Result:
    value: float  # For the side to move at the root; for MAX if that is chance.
    move: Move  # Keeps the value; None once the game is over, or if chance moves.
    proved: bool  # False when the value may rest on the heuristic.
    stats: Stats
    trace: Trace | None = field(repr=False)
    root: Node = field(repr=False)

    def value_for(self, side: Hashable) -> float:
        """The value in the view of "MAX" or "MIN", or of a side of the game, such as "X"."""
        if side in ("MAX", "MIN"):
            for_max = sign_for(max_side(self.root), self.root) * self.value
            return for_max if side == "MAX" else -for_max
        if isinstance(self.root, Tree):
            raise ValueError(f'side must be "MAX" or "MIN", not {quote(side)}.')
        if isinstance(self.root, Position) and side not in ("X", "O"):
            raise ValueError(f'side must be "X", "O", "MAX" or "MIN", not {quote(side)}.')
        return sign_for(side, self.root) * self.value


def run(
    root: Node,
    *,
    prune: bool = False,
    cut_on_tie: bool = True,
    cache: bool | Cache | None = False,
    symmetry: bool = False,
    order: bool | Order | None = None,
    depth: int | None = None,
    heuristic: Heuristic | None = None,
    deepen: bool = False,
    trace: bool = False,
) -> Result:
    """Search `root` with minimax, or with alpha-beta if `prune` is set.

    cut_on_tie: cut when a value equals beta (Russell and Norvig), or only above it (CS188).
    cache:      True for a fresh one, or a `Cache` to keep between runs.
    symmetry:   rotations and reflections share a cache entry; this turns the cache on.
    order:      True for the game's own ordering, or a function from a node to its moves in order.
    depth:      the plies to look ahead; there, `heuristic(node)` guesses for the side to move.
    deepen:     search to depth 1, then 2, and so on, trying first the moves that were best before.
    trace:      record every visit in `result.trace`.
    """
    if not isinstance(cache, bool | Cache | None):
        raise ValueError(f"cache must be True, False or a ttt.search.Cache, not {quote(cache)}.")
    if not (isinstance(order, bool | None) or callable(order)):
        raise ValueError(
            f"order must be True or a function from a position to its moves, not {quote(order)}."
        )
    table = cache if isinstance(cache, Cache) else None
    if table is None and (cache or symmetry):
        table = Cache()
    limit = _depth_limit(check_node(root), depth, heuristic)
    record = None
    if trace:
        record = Trace(prune=prune, cut_on_tie=cut_on_tie, cache=table is not None, limit=limit)
        record.search_again = partial(run, prune=True, cache=True, order=order, heuristic=heuristic)
    kind = TreeSearcher if isinstance(root, Tree) else Searcher
    searcher = kind(root, prune, cut_on_tie, table, symmetry, order, limit, record)
    searcher.refuse_if_hopeless()
    if deepen and (shallower := _limit_before_last(root, depth, heuristic)):
        for _ in searcher.deepen_to(shallower):
            searcher.search()
        searcher.limit = limit
    return searcher.search()


@dataclass
class Searcher:
    """One search: its options, and its state as it goes."""

    root: Node
    prune: bool = False
    cut_on_tie: bool = True
    cache: Cache | None = None
    symmetry: bool = False
    order: bool | Order | None = None
    limit: Limit | None = None
    trace: Trace | None = None

    def __post_init__(self) -> None:
        self.stats = Stats()
        self.path: list[Node] = []  # The nodes being expanded, from the root down.
        self.reaches = operator.ge if self.cut_on_tie else operator.gt
        self.folds_twins = self.symmetry and has_twins(self.root)
        self.most_visits = limits.MAX_VISITS if self.trace is None else limits.MAX_TRACED_VISITS
        self.win_value = win_value(self.root)
        self.favourites: dict[Hashable, Move] | None = (
            None  # When deepening: the best moves so far.
        )
        self.favourites_tried = 0
        self.step = self._cached(context=None)

    def deepen_to(self, last: Limit) -> Iterator[int]:
        """Iterative deepening: set the limit to each depth in turn, for the caller to search to.

        The best moves that one search finds are the favourites of the next.
        """
        self.favourites = {}
        for depth in range(1, last.depth + 1):
            self.limit = Limit(depth, last.heuristic)
            yield depth

    def search(self) -> Result:
        if self.trace is not None:
            self.trace.begin(self.limit)
        try:
            found = self.visit(self.root, -inf, inf)
        except RecursionError:
            if len(self.path) < 50:  # Then it is the game's own code that recurses.
                raise
            raise limits.too_long(len(self.path)) from None
        self.stats.cache_size = len(self.cache or ())
        is_decided = abs(found.value) == self.win_value < inf  # No guess is worth that much.
        is_proved = self.limit is None or is_decided
        return Result(found.value, found.move, is_proved, self.stats, self.trace, self.root)

    def value_of(self, child: Node, alpha: float = -inf, beta: float = inf) -> float:
        """The recursion: what `child` is worth to the opponent of the side that moved there."""
        if child.turn == self.path[-1].turn:
            # The loop negates the value and the window. That side moves again, so undo both.
            return -self.visit(child, -beta, -alpha).value
        return self.visit(child, alpha, beta).value

    def visit(self, node: Node, alpha: float, beta: float) -> Entry:
        self.stats.visits += 1
        if self.stats.visits % 100 == 0:
            self._report()
        step = self.step
        if self.limit and self.cache is not None:
            step = self._cached(self._horizon(self.limit))
        if self.trace is None:
            return step(node, alpha, beta)
        self.trace.enter(node, alpha, beta, self._counters())
        entry = step(node, alpha, beta)
        self.trace.leave(entry, self._counters(), self.folds_twins)
        return entry

    def expand(self, node: Node, alpha: float, beta: float) -> Entry:
        """Search a node that the cache could not answer, and say what kind of answer came back."""
        if node.is_over:
            self.stats.leaves += 1
            return Entry(utility_of(node), "exact", None)
        if self.limit and len(self.path) == self.limit.depth:
            self.stats.leaves += 1
            return Entry(self.guess(node, self.limit.heuristic), "exact", None)
        moves = self.ordered(node)
        if self.trace is not None:
            self.trace.open_visits[-1].moves = moves
        self.path.append(node)
        if not self.prune:
            value, move = minimax(node, moves, self.value_of)
        else:
            value, move = alpha_beta(node, moves, self.value_of, alpha, beta, self.reaches)
        self.path.pop()
        if self.favourites is not None:
            self.note_favourite(node, move)
        if not self.prune:
            return Entry(value, "exact", move)
        failed_high, failed_low = self.reaches(value, beta), self.reaches(alpha, value)
        if failed_high and move != moves[-1]:  # The loop stopped at `move`, and skipped the rest.
            self.stats.cutoffs += 1
        # Nothing lies beyond an infinite value, so that is exact whatever the window.
        if failed_high and value < inf:
            return Entry(value, "lower", move)  # A skipped move may be better still.
        if failed_low and value > -inf:
            return Entry(value, "upper", move)  # The true value may be lower still.
        return Entry(value, "exact", move)

    def ordered(self, node: Node) -> tuple[Move, ...]:
        moves = self._by_promise(node) if self.order else moves_of(node)
        favourite = self.favourites.get(key_of(node)) if self.favourites else None
        if favourite is None or favourite not in moves:
            return moves
        self.favourites_tried += 1
        return (favourite, *(move for move in moves if move != favourite))

    def note_favourite(self, node: Node, move: Move) -> None:
        if self.favourites is not None and len(self.favourites) < MAX_FAVOURITES:
            self.favourites[key_of(node)] = move

    def guess(self, node: Node, heuristic: Heuristic) -> float:
        guess, win = checked_guess(node, heuristic), self.win_value
        if abs(guess) >= win and win < inf:
            raise ValueError(
                f"The heuristic gave {guess} for {node}, which outweighs a win. Keep it strictly "
                f"between -{win} and {win}. ttt.players.alpha_beta takes one on any scale."
            )
        return guess

    def refuse_if_hopeless(self) -> None:
        depth, has_cache = self.limit.depth if self.limit else None, self.cache is not None
        if limits.is_hopeless(self.root, depth, self.prune, has_cache, self.most_visits):
            raise self._too_large(f"it would run past {self.most_visits:,} visits")

    def check_limits(self) -> None:
        if self.stats.visits > self.most_visits:
            raise self._too_large(f"it passed {self.most_visits:,} visits")

    def _horizon(self, limit: Limit) -> Hashable:
        """A guessed result holds only for the same heuristic, looking as many plies ahead."""
        heuristic: Any = limit.heuristic
        if not isroutine(heuristic):
            heuristic = heuristic.__call__  # The object may be unhashable; its method never is.
        return limit.depth - len(self.path), heuristic, self.symmetry

    def _cached(self, context: Hashable) -> SearchLevel:
        """`expand`, behind the cache if there is one."""
        if self.cache is None:
            return self.expand
        return with_cache(
            self.expand, self.cache, self.folds_twins, context, self.reaches, self.stats
        )

    def _by_promise(self, node: Any) -> tuple[Move, ...]:
        if not callable(self.order):
            return promising_moves(node)
        legal, given = moves_of(node), self.order(node)
        moves = list(given) if isinstance(given, Iterable) else []
        if len(moves) != len(legal) or any(move not in moves for move in legal):
            raise ValueError(
                f"order gave {quote(moves or given)} for {node!r}. "
                f"It must give each of the moves {quote(legal)} once."
            )
        return tuple(sorted(legal, key=moves.index))

    def _counters(self) -> Stats:
        self.stats.cache_size = len(self.cache or ())
        return self.stats

    def _report(self) -> None:
        watch = current_watch()
        watch.nodes += 100
        watch.check()
        self.check_limits()

    def _too_large(self, reason: str) -> Exception:
        is_on = {"prune": self.prune, "cache": self.cache is not None}
        if has_twins(self.root):
            is_on["symmetry"] = self.symmetry
        if has_own_order(self.root):
            is_on["order"] = bool(self.order)
        return limits.too_large(reason, [f"{name}=True" for name in is_on if not is_on[name]])


class TreeSearcher(Searcher):
    """A `Tree` may also have chance nodes, whose values are in MAX's view."""

    def value_of(self, child: Node, alpha: float = -inf, beta: float = inf) -> float:
        if side_of(child) == side_of(self.path[-1]):
            return -self.visit(child, -beta, -alpha).value
        return self.visit(child, alpha, beta).value

    def expand(self, node: Any, alpha: float, beta: float) -> Entry:
        if not node.chances or (self.limit and len(self.path) == self.limit.depth):
            return super().expand(node, alpha, beta)
        if self.trace is not None:
            self.trace.open_visits[-1].moves = node.moves
        self.path.append(node)
        # An average needs each outcome's exact value, so below it the window opens wide again.
        value = node.average([-self.value_of(child, -inf, inf) for child in node.children])
        self.path.pop()
        return Entry(value, "exact", None)


def _depth_limit(root: Node, depth: int | None, heuristic: Heuristic | None) -> Limit | None:
    """None if the search will reach the end of the game anyway."""
    check_heuristic(heuristic)
    if depth is None or check_whole("depth", depth, 0) >= plies_left(root):
        return None
    heuristic = own_guess(root) if heuristic is None else heuristic
    if heuristic is None:
        raise ValueError(
            f"A search to depth={depth} needs a guess for unfinished games, and "
            f"{type(root).__name__} has no guess(). Pass one, such as heuristic=lambda node: 0."
        )
    return Limit(depth, heuristic)


def _limit_before_last(root: Node, depth: int | None, heuristic: Heuristic | None) -> Limit | None:
    """Of the last search but one, when deepening. None if there is only one."""
    if root.is_over:
        return None
    last = plies_left(root) if depth is None else min(depth, plies_left(root))
    if last == inf:
        raise ValueError(
            f"deepen=True needs a depth to stop at, and {type(root).__name__} has no plies_left. "
            "Pass one, such as depth=4."
        )
    return _depth_limit(root, int(last) - 1, heuristic) if last > 1 else None


def check_heuristic(heuristic: Heuristic | None) -> None:
    if heuristic is not None and not callable(heuristic):
        raise ValueError(f"heuristic must be a function of a position, not {quote(heuristic)}.")


def checked_guess(node: Node, heuristic: Heuristic) -> float:
    if type(guess := heuristic(node)) is int:  # The usual case needs no more checks.
        return guess
    plain: float = without_numpy(guess)
    if not is_number(plain):
        raise ValueError(f"The heuristic gave {quote(guess)} for {node!r}; it must be a number.")
    return plain

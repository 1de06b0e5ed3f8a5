"""`follow`: somebody's own search, recorded and held against the true values."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from math import inf
from typing import Any

from ttt.board import OTHER, Position
from ttt.checks import quote
from ttt.classroom.following.judge import Judge, Verdict
from ttt.classroom.following.recorder import Call, Recorder, read_lists
from ttt.search.cache import Bound, Cache, Entry
from ttt.search.limits import MAX_TRACED_VISITS
from ttt.search.node import Node, check_node, max_side, side_of, sign_for
from ttt.search.searcher import run
from ttt.search.trace import Stats, Trace, Visit
from ttt.search.tree import Tree


@dataclass(frozen=True)
class Followed:
    verdict: Verdict
    why: str  # One sentence.
    first_wrong: Visit | None  # Or the call in which the search failed.
    stats: Stats
    trace: Trace
    root: Node
    maximiser: Hashable  # The side that its code maximises for.

    def __repr__(self) -> str:
        return self.why


def follow(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Followed:
    """Run a search of your own, record its calls, and find the first whose result is wrong.

    One argument is where it starts: a `Position`, a `Tree`, another `Node`, or 3x3 lists.
    """
    if not callable(function):
        raise ValueError(
            f"{quote(function)} is not a function. Write follow(search, tree), not "
            "follow(search(tree))."
        )
    given = [*arguments, *keywords.values()]
    owner = getattr(function, "__self__", None)  # The search may be a method of its node.
    starts: list[Any] = [check_node(each) for each in (*given, owner) if hasattr(each, "after")]
    starts += [each for each in given if isinstance(read_lists(each), Position)]
    if not starts:
        raise ValueError(
            f"There is nothing to search among {quote(given)}. Pass a Position, a Tree such as "
            "Tree([[3, 12], [2, 4]]), or a legal 3x3 board as lists: of others it cannot tell "
            "the rules."
        )
    recorder = Recorder(starts[0], 2 * MAX_TRACED_VISITS)
    recorder.run(partial(function, *arguments, **keywords))
    root = recorder.root.node
    side = "X" if isinstance(root, Position) else max_side(root)
    judge = Judge(recorder, _truth(recorder.root), side, partial(sign_for, side))
    verdict, culprit, why = judge.ruling()
    trace, stats = Trace(prune=False, cut_on_tie=True, cache=False, limit=None), Stats()
    trace.prune = any(call.window for call in judge.calls)
    visits = dict(_replay(recorder.root, judge, trace, stats))
    minimises = isinstance(root, Position) and judge.reading.view and judge.reading.sign(root) < 0
    maximiser = OTHER[root.turn] if minimises else max_side(root)
    wrong = visits[culprit] if culprit else None
    return Followed(verdict, why, wrong, stats, trace, root, maximiser)


def _truth(root: Call) -> Callable[[Any], float]:
    """A node's value for the side to move; on a `Tree` with guesses, as deep as the search went."""
    table, last = Cache(), max(root.walk(), key=lambda call: (call.depth, not call.node.is_over))
    is_limited = isinstance(last.node, Tree) and last.node.children and last.node.value is not None

    @cache
    def truth(node: Any) -> float:
        depth = max(0, last.node.ply - node.ply) if is_limited else None
        return run(node, prune=True, cache=table, order=True, depth=depth).value

    return truth


def _replay(call: Call, judge: Judge, trace: Trace, stats: Stats) -> Iterator[tuple[Call, Visit]]:
    """Enter a call in the trace as `run` would have: in the view of the side to move."""
    sign, (low, high) = judge.reading.sign(call.node), call.window or (-inf, inf)
    alpha, beta = (low, high) if sign > 0 else (-high, -low)
    stats.visits += 1
    stats.leaves += call.node.is_over
    trace.enter(call.node, alpha, beta, stats)
    visit, tried = trace.open_visits[-1], [child.move for child in call.children]
    for child in call.children:
        yield from _replay(child, judge, trace, stats)
    if tried:
        visit.moves = (*tried, *(move for move in call.node.moves if move not in tried))
        stats.cutoffs += bool(visit.pruned)
    side = side_of(call.node)
    values = [sign_for(side, child.node) * child.value for child in visit.children]
    best, given = max(values, default=0), judge.reading.value(call)
    is_move = call is judge.root and judge.played is not None
    value = best if given is None or (is_move and tried) else sign * given
    move = tried[values.index(best)] if tried and call.node.turn != "CHANCE" else None
    move = judge.played if is_move and judge.played in tried else move
    bound: Bound = "lower" if beta <= value < inf else "upper" if alpha >= value > -inf else "exact"
    trace.leave(Entry(value, "exact" if call.node.is_over else bound, move), stats)
    visit.returned = "" if call.has_failed else quote(call.result)
    yield call, visit

"""A recorded search as the trace that `run` would have made of it, for the stepper."""

from collections.abc import Iterator
from math import inf

from ttt.checks import quote
from ttt.classroom.following.calls import Call
from ttt.classroom.following.readings import Reading, Span
from ttt.node import Move, side_of, sign_for
from ttt.search.cache import Bound, Entry
from ttt.search.trace import Stats, Trace, Visit


class Replay:
    """`played` is the move that the first call gave, if it gave one."""

    def __init__(self, root: Call, way: Reading, played: Move) -> None:
        self._root, self._way, self._played = root, way, played
        has_windows = any(call.window for call in root.walk())
        has_hits = any(call.is_hit for call in root.walk())
        self.trace = Trace(prune=has_windows, cut_on_tie=True, cache=has_hits, limit=None)
        self.stats = Stats()
        self.scores: dict[Visit, float] = {}
        self.visits = dict(self._enter(root))

    def _enter(self, call: Call) -> Iterator[tuple[Call, Visit]]:
        """Values and windows go in the view of the side to move."""
        way, trace, stats = self._way, self.trace, self.stats
        window = way.window(call)
        stats.visits += 1
        trace.enter(call.node, *window, stats)
        if call.is_hit:
            stats.cache_hits += 1
        elif not call.children and call.parent:
            stats.leaves += 1
        visit, tried = trace.open_visits[-1], [child.move for child in call.children]
        for child in call.children:
            yield from self._enter(child)
        if tried:
            visit.moves = (*tried, *call.untried)
            stats.cutoffs += bool(visit.pruned)
        if trace.cache and not call.is_hit:
            stats.cache_size += 1

        values = [sign_for(side_of(call.node), each.node) * each.value for each in visit.children]
        value = max(values, default=0)
        move = tried[values.index(value)] if tried and call.node.turn != "CHANCE" else None
        if call is self._root and self._played is not None:
            move = self._played if self._played in tried else move
        elif way.score(call) is not None:
            value, self.scores[visit] = way.value(call), way.score(call)
        trace.leave(
            Entry(value, "exact" if call.node.is_over else _bound(value, window), move), stats
        )
        visit.returned = "" if call.has_failed else quote(call.result)
        yield call, visit


def _bound(value: float, window: Span) -> Bound:
    if window.high <= value < inf:
        return "lower"
    return "upper" if window.low >= value > -inf else "exact"

"""`follow`: somebody's own search, recorded and held against the true values."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import inf
from typing import Any

from ttt import engine
from ttt.board import Position
from ttt.checks import TooLargeError, quote
from ttt.classroom.following.calls import Call
from ttt.classroom.following.hints import form_line, hidden_in
from ttt.classroom.following.judge import MAX_SEARCHED_IN_FULL, Judge, Verdict
from ttt.classroom.following.readers import FormReader, ListReader, Reader, read_lists
from ttt.classroom.following.recorder import Recorder
from ttt.classroom.form_players import lent_in_place
from ttt.classroom.notation import Notation
from ttt.classroom.running.silence import silenced
from ttt.engine import remembering
from ttt.node import OTHER, Node, check_node, key_of, max_side, side_of, sign_for
from ttt.reading.legality import refuse_floating
from ttt.search.cache import Bound, Cache, Entry
from ttt.search.limits import MAX_TRACED_VISITS
from ttt.search.searcher import run
from ttt.search.trace import Stats, Trace, Visit
from ttt.search.tree import Tree

PROOF_SECONDS = 10  # For the true value of one position of a large board.


@dataclass(frozen=True)
class Followed:
    verdict: Verdict
    why: str
    first_wrong: Visit | None  # Or the call in which the search failed.
    stats: Stats
    trace: Trace
    root: Node
    maximiser: Hashable  # The side that its code maximises for.
    suspect: Visit | None = None  # `first_wrong`, or else the call that it cannot tell about.

    def __repr__(self) -> str:
        return self.why


def follow(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Followed:
    """Run a search of your own, record its calls, and find the first whose result is wrong.

    One argument is where it starts: a `Position`, a `Tree`, another `Node`, or 3x3 lists. For any
    other way of writing a board, use `ttt.Form`.
    """
    _check_function(function)
    given = [*arguments, *keywords.values()]
    owner = getattr(function, "__self__", None)  # The search may be a method of its node.
    readers = [Reader(check_node(each)) for each in (*given, owner) if hasattr(each, "after")]
    readers += [ListReader(each) for each in given if isinstance(read_lists(each), Position)]
    if not readers:
        raise ValueError(
            f"There is nothing to search among {quote(given)}. Pass a Position, a Tree such as "
            "Tree([[3, 12], [2, 4]]), or a legal 3x3 board as lists: of others it cannot tell "
            f"the rules. {form_line(function, arguments, keywords)}"
        )
    return _follow(readers[0], function, arguments, keywords)


def follow_in(
    form: Notation, function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> Followed:
    _check_function(function)
    return _follow(FormReader(form), function, arguments, keywords)


def _check_function(function: Any) -> None:
    if not callable(function):
        raise ValueError(
            f"{quote(function)} is not a function. Write follow(search, tree), not "
            "follow(search(tree))."
        )


@remembering()
def _follow(
    reader: Reader, function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> Followed:
    def ask(position: Position) -> Any:
        """The same call, with another board in place of each that it was given."""

        def swapped(value: Any) -> Any:
            return value if reader.read(value) is None else reader.written(position)

        given = (*arguments, *keywords.values())
        with silenced():
            if any(reader.read(value) is not None for value in given):
                named = {name: swapped(value) for name, value in keywords.items()}
                return function(*map(swapped, arguments), **named)
            with lent_in_place(recorder.start_board, reader.written(position)):
                return function(*arguments, **keywords)

    recorder = Recorder(reader, 2 * MAX_TRACED_VISITS)
    recorder.run(function, arguments, keywords)
    root = recorder.root.node
    if isinstance(reader, FormReader):
        _check_board(reader, recorder, partial(form_line, function, arguments, keywords))
    judge = Judge(recorder, _truth(recorder.root), ask)
    ruling = judge.ruling()
    why = ruling.why
    if ruling.form_would_settle and isinstance(reader, ListReader):
        known = {"after": recorder.second_board, "first_cell": judge.first_cell}
        if not recorder.root.children:
            known["kept_in"] = hidden_in(function, arguments, reader.start)
        why += f" {form_line(function, arguments, keywords, reader.first_board, **known)}"

    has_windows = any(call.window for call in judge.calls)
    trace = Trace(prune=has_windows, cut_on_tie=True, cache=_mark_hits(judge.calls), limit=None)
    stats = Stats()
    visits = dict(_replay(recorder.root, judge, trace, stats))
    reading = judge.values.reading
    minimises = isinstance(root, Position) and reading.view and reading.sign(root) < 0
    maximiser = OTHER[root.turn] if minimises else max_side(root)
    suspect = visits[ruling.call] if ruling.call else None
    wrong = None if ruling.verdict == "unsure" else suspect
    return Followed(ruling.verdict, why, wrong, stats, trace, root, maximiser, suspect)


def _check_board(reader: FormReader, recorder: Recorder, hint: Callable[[], str]) -> None:
    """Refuse a form that does not describe what the search was seen to have."""
    root, form = recorder.root.node, reader.form
    if root is None:
        raise recorder.error or ValueError(f"No call had a board of {form}. {hint()}")
    if form.kept_in and not reader.has_found_kept_board:
        raise ValueError(f"No call had a board in kept_in={form.kept_in!r}. {hint()}")
    if not isinstance(root, Position):
        raise ValueError(f"No game reaches {root}: both sides have a line.")
    if not root.rules.gravity:
        return
    try:
        refuse_floating(root.rules, root.marks)
    except ValueError as error:
        raise ValueError(f"{error} bottom_up says whether the first row is the lowest.") from None


def _truth(root: Call) -> Callable[[Any], float]:
    """A node's value for the side to move; on a `Tree` with guesses, as deep as the search went."""
    table, last = Cache(), max(root.walk(), key=lambda call: (call.depth, not call.node.is_over))
    is_limited = isinstance(last.node, Tree) and last.node.children and last.node.value is not None

    @lru_cache(maxsize=None, typed=True)
    def truth(node: Any) -> float:
        if isinstance(node, Position) and node.plies_left > MAX_SEARCHED_IN_FULL:
            try:
                return engine.solve(node, seconds=PROOF_SECONDS).value
            except TimeoutError as error:
                raise TooLargeError(str(error)) from None
        depth = max(0, last.node.ply - node.ply) if is_limited else None
        return run(node, prune=True, cache=table, order=True, depth=depth).value

    return truth


def _mark_hits(calls: list[Call]) -> bool:
    """A call that made none, on a node that was searched before, found it in a cache of its own."""
    searched = set()
    for call in calls:
        if call.children:
            searched.add(key_of(call.node))
        elif key_of(call.node) in searched and not (call.is_spent or call.has_failed):
            call.is_hit = True
    return any(call.is_hit for call in calls)


def _replay(call: Call, judge: Judge, trace: Trace, stats: Stats) -> Iterator[tuple[Call, Visit]]:
    """Enter a call in the trace as `run` would have: in the view of the side to move."""
    reading = judge.values.reading
    sign, (low, high) = reading.sign(call.node), call.window or (-inf, inf)
    alpha, beta = (low, high) if sign > 0 else (-high, -low)
    stats.visits += 1
    trace.enter(call.node, alpha, beta, stats)
    if call.is_hit:
        stats.cache_hits += 1
    elif call.node.is_over:
        stats.leaves += 1
    visit, tried = trace.open_visits[-1], [child.move for child in call.children]
    for child in call.children:
        yield from _replay(child, judge, trace, stats)
    if tried:
        visit.moves = (*tried, *call.untried)
        stats.cutoffs += bool(visit.pruned)
    if trace.cache and not call.is_hit:
        stats.cache_size += 1

    values = [sign_for(side_of(call.node), child.node) * child.value for child in visit.children]
    best, given = max(values, default=0), reading.value(call)
    is_move = call is judge.root and judge.played is not None
    value = best if given is None or (is_move and tried) else sign * given
    move = tried[values.index(best)] if tried and call.node.turn != "CHANCE" else None
    if is_move and judge.played in tried:
        move = judge.played
    trace.leave(
        Entry(value, "exact" if call.node.is_over else _bound(value, alpha, beta), move), stats
    )
    visit.returned = "" if call.has_failed else quote(call.result)
    yield call, visit


def _bound(value: float, alpha: float, beta: float) -> Bound:
    if beta <= value < inf:
        return "lower"
    return "upper" if alpha >= value > -inf else "exact"

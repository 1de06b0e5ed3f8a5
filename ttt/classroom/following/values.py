"""The first question: is the value of each call right? It is wrong only if no reading fits it."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import inf, isclose
from types import CodeType
from typing import Any

from ttt.board import Position
from ttt.checks import is_number
from ttt.classroom.following.calls import Call, parts
from ttt.classroom.following.readings import Reading, Truth, View, readings


@dataclass
class Values:
    reading: Reading  # The likeliest.
    # For each function below the root: the readings that fit all of its calls.
    fitting: dict[CodeType | None, list[Reading]] = field(default_factory=dict)
    wrong: Call | None = None  # The first that is wrong for certain.
    doubtful: Call | None = None  # Or else one that cannot be checked,
    doubt: str = ""  # and why not.
    guesses: bool = False  # It stops at a depth limit.
    drifts: bool = False  # It adds or takes something off at every level.


def check_values(calls: list[Call], view: View, truth: Truth) -> Values:
    """`calls` are in the order of returning, so the root is last."""
    *below, root = calls
    unlike = _one_of_each_kind(below)
    ways = list(
        dict.fromkeys(readings(unlike or calls, view, truth, _counts_outcomes(calls, truth)))
    )
    # Each function may have a view of its own, as one that only negates another's result does.
    fitting = {call.code: ways for call in unlike}
    for call in unlike:
        fitting[call.code] = [way for way in fitting[call.code] if way.fits(call, truth)]
    shared = [way for way in ways if all(way in each for each in fitting.values())]
    reading = min(shared or ways, key=lambda way: _strain(way, unlike, root, truth))
    found = Values(reading, fitting)
    faults = [call for call in unlike if not fitting[call.code] and not reading.fits(call, truth)]
    if not faults:
        return found

    # These put every value above them in doubt.
    for call in faults:
        if reading.value(call) is None:
            found.doubtful, found.doubt = call, "which holds no number"
            return found
    for call in guesses_among(calls):
        if call in faults:
            found.doubtful, found.doubt = call, "which may be a guess at a depth limit"
            found.guesses = True
            return found
    if drifting := next((way for way in ways if _drifts(way, below, truth)), None):
        return Values(drifting, {code: [drifting] for code in fitting}, drifts=True)
    return _with_first_fault(found, faults, truth)


def guesses_among(calls: list[Call]) -> list[Call]:
    """The calls that may have stopped at a depth limit."""
    deepest, tried = max(call.depth for call in calls), [child.move for child in calls[-1].children]
    deepens = len(set(tried)) < len(tried)  # As iterative deepening does.
    at_limit = [call for call in calls[:-1] if call.depth == deepest or call.is_spent or deepens]
    stopped = [call for call in at_limit if not (call.children or call.node.is_over)]
    return [call for call in stopped if call.stray is None and not call.is_hit]


def _one_of_each_kind(calls: list[Call]) -> list[Call]:
    """A search comes by the same nodes again and again; one call stands for those like it."""
    kinds: dict[Any, Call] = {}
    for call in calls:
        numbers = tuple(part if is_number(part) else None for part in parts(call.result))
        bounds = call.window or tuple(filter(is_number, call.unknowns))
        kinds.setdefault((call.code, call.node, bounds, numbers, not call.children), call)
    return list(kinds.values())


def _counts_outcomes(calls: list[Call], truth: Truth) -> bool:
    """Whether only win, draw or loss matters, and not by how much."""
    root = calls[-1].node
    if isinstance(root, Position):
        return True
    is_a_tree = hasattr(root, "children")
    return not is_a_tree and len({abs(truth(call.node)) for call in calls} - {0}) <= 1


def _strain(way: Reading, calls: list[Call], root: Call, truth: Truth) -> tuple[int, ...]:
    """How unlikely it is that the search was meant to be read this way."""
    wrong_ends = sum(not way.fits(call, truth) for call in calls if call.node.is_over)
    wrong_calls = sum(not way.fits(call, truth) for call in calls)
    inner = [call for call in (*calls, root) if call.children]
    recursive = [call for call in inner if call.depth or call.code is call.children[0].code]
    whole = [call for call in recursive if not call.untried]
    not_backing_up = sum(not way.backs_up(call) for call in whole)
    backs_up = bool(whole) and not_backing_up == 0
    is_learnt = way.draws not in (None, (0, 0)) or way.scale != (1, 0)
    good_signs = [wrong_ends == 0, backs_up].count(True)
    is_flipped = way.flip < 0
    against_windows = _turns_its_window(inner) not in (None, way.view is None)
    return (
        *(against_windows, -good_signs, is_flipped, not backs_up, is_learnt),
        *(wrong_ends, not_backing_up, wrong_calls),
    )


def _turns_its_window(inner: list[Call]) -> bool | None:
    """Whether a first child gets (-β, -α), as in negamax, or (α, β). None if that never shows."""
    for call in inner:
        first = call.children[0]
        if call.window and first.window and first.node.turn != call.node.turn:
            alpha, beta = call.window
            if alpha != -beta and first.window in ((alpha, beta), (-beta, -alpha)):
                return first.window != (alpha, beta)
    return None


def _drifts(way: Reading, calls: list[Call], truth: Truth) -> bool:
    """Whether it only shifts the best child's value, by a little and alike at each depth.

    A draw is then not always worth 0, but that is no fault while it ranks the moves rightly.
    """
    ends = [call for call in calls if call.node.is_over]
    if not way.draws or any(way.value(call) is None for call in calls):
        return False
    if not all(way.is_exact(call, truth) for call in ends):
        return False
    shifts = defaultdict(list)
    for call in calls:
        if not call.children:
            continue
        favourite = max(call.children, key=lambda child: way.for_mover(child, call))
        shifts[call.depth].append(way.for_mover(call, call) - way.for_mover(favourite, call))
        keeps_value = -truth(favourite.node) == truth(call.node)
        if not (keeps_value or call.window or call.unknowns):
            return False
    a_win = min((abs(way.value(call)) for call in ends if truth(call.node)), default=inf)
    are_alike = all(isclose(min(each), max(each), abs_tol=1e-9) for each in shifts.values())
    sizes = [abs(each[0]) for each in shifts.values()]
    return are_alike and 0 < max(sizes, default=0) < a_win


def _with_first_fault(found: Values, faults: list[Call], truth: Truth) -> Values:
    def could_be_a_bound(call: Call) -> bool:
        if call.node.is_over:
            return False
        if call.window:  # With α above β, it is unclear what a result promises.
            return call.window[0] > call.window[1]
        value = found.reading.value(call)
        is_one_given = any(is_number(each) and abs(each) == abs(value) for each in call.unknowns)
        rests_on_bounds = not all(found.reading.is_exact(child, truth) for child in call.children)
        return bool(call.unknowns) and bool(call.untried or is_one_given or rests_on_bounds)

    if all(map(could_be_a_bound, faults)):
        found.doubtful = faults[0]
        found.doubt = "which may be a bound, but no α below a β shows that"
    else:
        found.wrong = next(call for call in faults if call.window or not could_be_a_bound(call))
    return found

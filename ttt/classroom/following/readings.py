"""The ways to read the results of somebody's own search, which does not say what they mean."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import product
from math import inf, isclose, isfinite
from typing import Any, NamedTuple

from ttt.board import Position
from ttt.checks import is_number
from ttt.classroom.following.calls import Call, parts
from ttt.node import max_side, side_of, sign_for

SAMPLE = 2000  # Calls by which the readings are ranked.


class Span(NamedTuple):
    """A window, or what is known of a value."""

    low: float = -inf
    high: float = inf

    def times(self, sign: int) -> "Span":
        return self if sign > 0 else Span(-self.high, -self.low)

    def clamp(self, value: float) -> float:
        return max(self.low, min(self.high, value))

    def equates(self, value: float, other: float) -> bool:
        """Within a window, all values at or past one edge are alike."""
        return value == other or isclose(self.clamp(value), self.clamp(other), abs_tol=1e-9)


class Reading(NamedTuple):
    slot: int  # Where the value is, in a result such as (value, move).
    side: Hashable  # Whose view the values are in, or None for each node's mover's.
    flip: int  # -1 for the opposite of that.
    draws: Span | None  # If only win, draw or loss counts: what a draw is worth.
    scale: tuple[float, float] = (1, 0)  # Otherwise: score = scale[0] * utility + scale[1].
    centre: float = 0  # What negating leaves as it is: 0.5 where a reply is worth 1 - value.
    drifts: bool = False  # It adds or takes off a little at every level.

    def sign(self, node: Any) -> int:
        """What turns a value for the side to move into this view."""
        return self.flip * (1 if self.side is None else sign_for(self.side, node))

    def score(self, call: Call) -> Any:
        """The number as it was returned, or None."""
        given = parts(call.result)
        score = given[self.slot] if len(given) > 1 else next(iter(given), None)
        return score if is_number(score) else None

    def value(self, call: Call, at: Call | None = None) -> float:
        """For the side that moves at this call, or at another."""
        turn = sign_for(side_of(at.node), call.node) if at else 1
        return (float(self.score(call)) - self.centre) * self.sign(call.node) * turn

    def window(self, call: Call) -> Span:
        """For the side to move."""
        alpha, beta = call.window or Span()
        return Span(alpha - self.centre, beta - self.centre).times(self.sign(call.node))

    def best(self, call: Call) -> float:
        return max(self.value(child, call) for child in call.children)

    def takes_the_best(self, call: Call) -> bool:
        """A cache may have given it a better value than any call did."""
        value, best = self.value(call), self.best(call)
        return self.window(call).equates(value, best) or (value > best and bool(call.untried))

    def compare(self, node: Any, value: float, true: float) -> int:
        """1 if a value is too high for the true one, and -1 if too low. Both are the mover's."""
        sign = self.sign(node)
        score, true = sign * value + self.centre, sign * true
        if self.draws:
            claimed = (score > self.draws.high) - (score < self.draws.low)
            return sign * _sign_of(claimed - _sign_of(true))
        true = self.scale[0] * true + self.scale[1]
        return 0 if isclose(score, true, abs_tol=1e-9) else sign * _sign_of(score - true)

    def fits(self, call: Call, true: float, window: Span | None = None) -> bool:
        """Is the result the true value, or else a true bound outside the window?"""
        value, (low, high) = self.value(call), window or self.window(call)
        if self.compare(call.node, value, true) == 0:
            return True
        fails_low = value <= low and low > -inf and self.compare(call.node, low, true) >= 0
        fails_high = value >= high and high < inf and self.compare(call.node, high, true) <= 0
        return fails_low or fails_high


def readings(root: Call, has_best_move: Callable[[Reading], bool]) -> list[Reading]:
    """The likeliest first. There are none if some call below the root returned no number."""
    *below, _ = calls = list(root.walk())
    ends = [call for call in below if call.node.is_over]
    side = "X" if isinstance(root.node, Position) else max_side(root.node)
    sizes = {abs(end.node.utility) for end in ends} - {0}
    draws = Span(0, 0) if len(sizes) <= 1 and not hasattr(root.node, "children") else None
    width = max(len(parts(call.result)) for call in below)
    found = []
    for slot in range(width) if width <= 2 else (0, -1, 1):
        numbers = [Reading(slot, None, 1, None).score(call) for call in below]
        for flip, whose in product((1, -1), (side, None)) if None not in numbers else ():
            plain = Reading(slot, whose, flip, draws)
            plain = plain._replace(drifts=bool(draws) and _drifts(plain, below))
            found += [plain, *_rescaled(plain, ends, numbers)]
    sample = calls[-SAMPLE:]

    def is_borne_out(way: Reading) -> bool:
        """Some call has to show that a reply is worth 1 - value, or the like."""
        inner = (call for call in below if call.children)
        return not way.centre or any(isclose(way.value(c), way.best(c)) for c in inner)

    found = list(filter(is_borne_out, found))
    return sorted(dict.fromkeys(found), key=lambda way: _strain(way, sample, has_best_move(way)))


def _rescaled(plain: Reading, ends: list[Call], numbers: list[float]) -> Iterator[Reading]:
    """Any other scale is learnt from the finished games, but for those cut off by a window."""
    if not ends:  # Then only a reply that is worth 1 - value could show another scale.
        is_a_share = plain.side is None and any(0 < number < 1 for number in numbers)
        yield from [plain._replace(centre=0.5, draws=Span(0.5, 0.5))] if is_a_share else []
        return
    ends = [end for end in ends if plain.score(end) not in (end.window or ())]
    scores = sorted({(plain.sign(end.node) * end.node.utility, plain.score(end)) for end in ends})
    if plain.draws:
        # With no draw to go by, it would lie half-way. 0 alone may be a loss, from 0 to 1.
        middle = (float(min(numbers)) + max(numbers)) / 2 if any(numbers) else 0.5
        drawn = [float(score) for utility, score in scores if utility == 0] or [middle]
        if all(map(isfinite, drawn)):
            learnt = plain._replace(draws=Span(min(drawn), max(drawn)))
            yield learnt
            if plain.side is None:
                yield learnt._replace(centre=drawn[0])
    elif scores:
        (least, low), (most, high) = scores[0], scores[-1]
        if least < most and low < high:
            stretch = (high - low) / (most - least)
            yield plain._replace(scale=(stretch, low - stretch * least))
        elif most * high > 0:
            yield plain._replace(scale=(high / most, 0))


def _strain(way: Reading, calls: list[Call], has_best_move: bool) -> tuple[int, ...]:
    """How unlikely it is that the search was meant to be read this way."""
    *below, root = calls
    inner = [call for call in below if call.children]
    if any(call.code is root.code for call in below) and way.score(root) is not None:
        inner.append(root)
    ends = [call for call in below if call.node.is_over]
    wrong_ends = sum(not way.fits(end, end.node.utility) for end in ends)
    not_best = 0 if way.drifts else sum(not way.takes_the_best(call) for call in inner)
    # To take a 0 shows nothing of a view in which only one side's wins have the right sign.
    signs = {way.value(end) * end.node.utility < 0 for end in ends if end.node.utility}
    is_shown = any(way.value(call) or len(signs) < 2 for call in inner)
    always_best = is_shown and not_best == 0 and has_best_move
    is_unusual = way.flip < 0 and way.side != "X"  # To score for O is as usual as to score for X.
    is_learnt = way.draws not in (None, (0, 0)) or way.scale != (1, 0)
    good_signs = (wrong_ends == 0) + always_best
    is_belied = sum(_sign_taken(way, call) for call in inner) < 0
    return is_belied, -good_signs, is_unusual, not always_best, is_learnt, wrong_ends, not_best


def _sign_taken(way: Reading, call: Call) -> int:
    """1 if it returns what one of its calls gave, and -1 if it returns the negative of that."""
    value, values = way.value(call), [way.value(child, call) for child in call.children]
    return (value in values) - (-value in values)


def _drifts(way: Reading, calls: list[Call]) -> bool:
    """Whether it only adjusts each best value by a little, and by one rule at each depth.

    That is how some prefer a quick win: `best - depth`, a step towards 0, or `0.9 * best`.
    """
    guesses = (abs(way.value(call)) for call in calls if call.stops_short and not call.is_hit)
    wins = (abs(way.value(call)) for call in calls if call.node.is_over and call.node.utility)
    largest_guess = max(guesses, default=0)
    a_win = min((win for win in wins if win and win >= largest_guess), default=inf)
    inner = (call for call in calls if call.children)
    levels, signs = defaultdict(list), 0
    for call in inner:
        best, value = way.best(call), way.value(call)
        is_small = value == best or abs(value - best) < a_win
        if call.window or not call.untried:  # Otherwise its best may have come from a cache.
            levels[call.depth, abs(best) > a_win / 2].append((best, value))
            if not is_small:
                return False
        # To return 0, a bound or the worst is no sign of adjusting. Another call's is a weak one.
        values = [way.value(child, call) for child in call.children]
        if is_small and abs(value) not in map(abs, (0, best, min(values), *way.window(call))):
            signs += 1 if abs(value) in map(abs, values) else 2
    return signs >= 2 and all(map(_follow_one_rule, levels.values()))


def _follow_one_rule(pairs: list[tuple[float, float]]) -> bool:
    pairs = [(best, value) for best, value in pairs if isfinite(best)]
    shifts = [value - best for best, value in pairs]
    shares = [(value - best) / best if best else value for best, value in pairs if best or value]
    steps = [(value - best) * _sign_of(best) for best, value in pairs if best or value]
    return any(len({round(each, 9) for each in rule}) <= 1 for rule in (shifts, steps, shares))


def _sign_of(number: float) -> int:
    return int(number > 0) - int(number < 0)

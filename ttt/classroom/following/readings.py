"""The ways to read the results of somebody's own search, which does not say what they mean."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import product
from math import inf, isclose, isfinite
from typing import Any, NamedTuple

from ttt.board import Position
from ttt.checks import is_number
from ttt.classroom.following.calls import Call, parts
from ttt.node import max_side, side_of, sign_for

ROUNDING = 1e-9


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
        return value == other or isclose(self.clamp(value), self.clamp(other), abs_tol=ROUNDING)


class Reading(NamedTuple):
    side: Hashable  # Whose view the scores are in, or None for each node's mover's.
    flip: int = 1  # -1 for the opposite of that.
    slot: int = 0  # Where the score is, in a result such as (score, move).
    centre: float = 0  # The score of an even game: 0.5, on a scale from 0 to 1.
    draws: Span | None = None  # If only win, draw or loss counts: a draw's scores, less the centre.
    stretch: float = 1  # If not: the score for each unit of utility.
    helpers_flip: int = 1  # -1 if a heuristic that is called directly has the opposite view.
    drifts: bool = False  # It adds or takes off a little at every level.

    @classmethod
    def usual(cls, root: Any) -> "Reading":
        return cls("X" if isinstance(root, Position) else max_side(root))

    @property
    def view(self) -> tuple[Hashable, int]:
        return self.side, self.flip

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
        flip = self.helpers_flip if call.is_helper else 1
        return (float(self.score(call)) - self.centre) * self.sign(call.node) * flip * turn

    def window(self, call: Call) -> Span:
        """For the side to move."""
        alpha, beta = call.window or Span()
        return Span(alpha - self.centre, beta - self.centre).times(self.sign(call.node))

    def best(self, call: Call) -> float:
        return max(self.value(child, call) for child in call.children)

    def fits(self, call: Call, true: float, window: Span) -> bool:
        """Does its result stand for this true value, as far as the window shows?"""
        if self.draws is None:
            return window.equates(self.value(call), self.stretch * true)
        low, high = self.draws.times(self.sign(call.node))
        if true:
            low, high = (high + ROUNDING, inf) if true > 0 else (-inf, low - ROUNDING)
        return window.clamp(low) <= window.clamp(self.value(call)) <= window.clamp(high)

    def is_belied(self, root: Call) -> bool:
        """Whether most calls negate what they hand up where this says not, or the reverse."""
        for_it = 0
        for call in root.walk():
            if call.parent and call.children and self.score(call) not in (call.window or ()):
                value, values = self.value(call), [self.value(each, call) for each in call.children]
                for_it += (value in values) - (-value in values)
        return for_it < 0 and not self.drifts


def readings(root: Call) -> Iterator[Reading]:
    """The usual ones first. There are none if some call below the root returned no number."""
    *below, _ = root.walk()
    sizes = {abs(call.node.utility) for call in below if call.node.is_over} - {0}
    draws = Span(0, 0) if len(sizes) <= 1 and not hasattr(root.node, "children") else None
    width = max((len(parts(call.result)) for call in below), default=0)
    sides, slots = (Reading.usual(root.node).side, None), (0, -1, 1)[:width]
    helpers_flips = (1, -1) if any(call.is_helper for call in below) else (1,)
    for helpers_flip, side, flip, slot in product(helpers_flips, sides, (1, -1), slots):
        plain = Reading(side, flip, slot, draws=draws, helpers_flip=helpers_flip)
        if None not in map(plain.score, below):
            plain = plain._replace(drifts=bool(draws) and _drifts(plain, below))
            yield from dict.fromkeys([plain, *_rescaled(plain, below)])


def _rescaled(plain: Reading, calls: list[Call]) -> Iterator[Reading]:
    """Any other scale is learnt from the finished games, but for those cut off by a window."""
    ends = [c for c in calls if c.node.is_over and plain.score(c) not in (c.window or ())]
    scores = {(plain.sign(end.node) * end.node.utility, float(plain.score(end))) for end in ends}
    (least, low), (most, high) = min(scores, default=(0, 0)), max(scores, default=(0, 0))
    if plain.draws:
        drawn = [score for utility, score in scores if utility == 0]
        # With no draw to go by, it would lie half-way, as 0.5 does from 0 to 1.
        numbers = [float(plain.score(call)) for call in calls]
        drawn = drawn or [(min(numbers) + max(numbers)) / 2 if len(set(numbers)) > 1 else 0.5]
        if scores and all(map(isfinite, drawn)):
            yield plain._replace(draws=Span(min(drawn), max(drawn)))
        if plain.view == (None, 1) and min(numbers) >= 0:  # A reply may be worth 1 - value.
            yield from (plain._replace(centre=centre) for centre in (drawn[0], 0.5))
    elif least < most and low < high:
        stretch = (high - low) / (most - least)
        yield plain._replace(centre=low - stretch * least, stretch=stretch)
    elif most * high > 0:
        yield plain._replace(stretch=high / most)


def _drifts(way: Reading, calls: list[Call]) -> bool:
    """Whether it only adjusts each best value by a little, and by one rule at each depth.

    That is how some prefer a quick win: `best - depth`, a step towards 0, or `0.9 * best`.
    """
    guesses = (abs(way.value(call)) for call in calls if call.stops_short and not call.is_hit)
    wins = (abs(way.value(call)) for call in calls if call.node.is_over and call.node.utility)
    largest_guess = max(guesses, default=0)
    a_win = min((win for win in wins if win and win >= largest_guess), default=inf)
    levels, evidence = defaultdict(list), 0.0
    for call in (call for call in calls if call.children):
        best, value = way.best(call), way.value(call)
        is_small = value == best or abs(value - best) < a_win
        if call.window or not call.untried:  # Otherwise its best may have come from a cache.
            if not is_small:
                return False
            is_decided = abs(best) > a_win / 2  # Some adjust only wins and losses.
            levels[call.depth, is_decided].append((best, value))
        # A wrong choice gives 0, a bound, the worst or, less often, another call's number.
        values = [way.value(child, call) for child in call.children]
        if is_small and abs(value) not in map(abs, (0, best, min(values), *way.window(call))):
            evidence += 0.5 if abs(value) in map(abs, values) else 1
    return evidence >= 1 and all(map(_follow_one_rule, levels.values()))


def _follow_one_rule(pairs: list[tuple[float, float]]) -> bool:
    pairs = [(best, value) for best, value in pairs if isfinite(best)]
    shifts = [value - best for best, value in pairs]
    shares = [(value - best) / best if best else value for best, value in pairs if best or value]
    steps = [value - best if best > 0 else best - value for best, value in pairs if best or value]
    return any(len({round(each, 9) for each in rule}) <= 1 for rule in (shifts, steps, shares))

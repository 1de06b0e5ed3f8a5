"""The ways to read the results of somebody's own search, which does not say what they mean."""

from collections.abc import Callable, Iterator
from itertools import product
from math import inf, isclose
from typing import Any, NamedTuple

from ttt.checks import is_number
from ttt.classroom.following.calls import Call, parts
from ttt.node import Node, side_of, sign_for

Truth = Callable[[Node], float]  # A node's value for the side to move.
View = Callable[[Node], int]  # 1 or -1: what turns that into some side's view.


class Reading(NamedTuple):
    slot: int  # Where the value is, in a result such as (value, move).
    view: View | None  # One side's throughout, or None for each node's mover's.
    flip: int  # -1 for the opposite of that.
    draws: tuple[float, float] | None  # If only win, draw or loss counts: what a draw is worth.
    scale: tuple[float, float] = (1, 0)  # Otherwise: result = scale[0] * truth + scale[1].

    def sign(self, node: Any) -> int:
        """What turns a value for the side to move into this view."""
        return self.flip * (1 if self.view is None else self.view(node))

    def value(self, call: Call) -> Any:
        given = parts(call.result)
        value = given[self.slot] if len(given) > 1 else next(iter(given), None)
        return value if is_number(value) else None

    def fits(self, call: Call, truth: Truth) -> bool:
        """Is the result exact, or else a true bound outside the call's window?"""
        value, true = self.value(call), self.sign(call.node) * truth(call.node)
        if value is None:
            return False
        if self._compare(value, true) == 0:
            return True
        if call.unknowns and not call.node.is_over:
            return self._is_harmless(call, value, truth)
        alpha, beta = call.window or (-inf, inf)
        fails_low = value <= alpha and alpha > -inf and self._compare(alpha, true) >= 0
        fails_high = value >= beta and beta < inf and self._compare(beta, true) <= 0
        return alpha <= beta and (fails_low or fails_high)

    def is_exact(self, call: Call, truth: Truth) -> bool:
        value = self.value(call)
        return (
            value is not None and self._compare(value, self.sign(call.node) * truth(call.node)) == 0
        )

    def _is_harmless(self, call: Call, value: float, truth: Truth) -> bool:
        """With no names to go by, the window is what the moves tried on the way here had shown."""
        true, here = self.sign(call.node) * truth(call.node), call
        while above := here.parent:
            earlier = above.children[: above.children.index(here)]
            options = [self.sign(each.node) * truth(each.node) for each in earlier]
            wants = self.sign(above.node)  # 1 if its mover wants high values, and -1 if low.
            if options and above.node.turn != "CHANCE":
                best = wants * max(wants * option for option in options)
                if wants * true <= wants * best and wants * self._compare(value, best) <= 0:
                    return True
            here = above
        return False

    def for_mover(self, call: Call, of: Call) -> float:
        """A call's value, in the view of the side that moves at `of`."""
        value: float = self.value(call)
        return value * self.sign(call.node) * sign_for(side_of(of.node), call.node)

    def backs_up(self, call: Call) -> bool:
        """Is the result the best of its children's, whether or not theirs are right?"""
        values = [self.value(each) for each in (call, *call.children)]
        if None in values or call.node.turn == "CHANCE":
            return None not in values
        best = max(self.for_mover(child, call) for child in call.children)
        return self.for_mover(call, call) == best or values[0] in (call.window or ())

    def _compare(self, value: float, true: float) -> float:
        if self.draws:
            lowest, highest = self.draws
            claimed = 0  # A draw, unless it is above or below every draw.
            if not lowest <= value <= highest:
                claimed = _sign_of(value - lowest)
            return _sign_of(claimed - _sign_of(true))
        true = self.scale[0] * true + self.scale[1]
        return 0 if isclose(value, true, abs_tol=1e-9) else _sign_of(value - true)


def readings(calls: list[Call], fixed: View, truth: Truth, by_outcome: bool) -> Iterator[Reading]:
    """The usual ones first. Any scale but the plain one is learnt from the finished games."""
    size = max(len(parts(call.result)) for call in calls)
    slots = range(size) if size <= 2 else (0, -1, 1)
    plain = [
        Reading(slot, view, flip, (0, 0) if by_outcome else None)
        for flip, view, slot in product((1, -1), (fixed, None), slots or (0,))
    ]
    yield from plain
    for reading in plain:
        ends = [call for call in calls if call.node.is_over and reading.value(call) is not None]
        scores = sorted((reading.sign(c.node) * truth(c.node), reading.value(c)) for c in ends)
        if not scores:
            continue
        (least, low), (most, high) = scores[0], scores[-1]
        if by_outcome:
            drawn = [score for true, score in scores if true == 0]
            if not drawn:  # Then a draw would lie half-way; 0 alone may be a loss from 0 to 1.
                values = [reading.value(call) or 0 for call in calls]
                drawn = [(min(values) + max(values)) / 2 if any(values) else 0.5]
            yield reading._replace(draws=(min(drawn), max(drawn)))
        elif least < most and low < high:
            stretch = (high - low) / (most - least)
            yield reading._replace(scale=(stretch, low - stretch * least))
        elif most * high > 0:
            yield reading._replace(scale=(high / most, 0))


def _sign_of(number: float) -> int:
    if number == 0:
        return 0
    return 1 if number > 0 else -1

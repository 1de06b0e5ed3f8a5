"""For a sound alpha-beta: does it prune as much as the textbook's?"""

import operator
from math import inf
from typing import NamedTuple

from ttt.classroom.following.calls import Call
from ttt.classroom.following.readings import Reading
from ttt.search.algorithms import Reaches


class Pruning(NamedTuple):
    visits: int
    textbook: int  # With the same order of moves, and the search's own values.
    never_prunes: bool
    misses_only_ties: bool  # Not to cut on a tie is a convention, and no fault.


def missed_cuts(calls: list[Call], reading: Reading) -> Pruning | None:
    """None if it prunes all that it could, or is not a plain alpha-beta."""
    *below, root = calls
    has_windows = bool(below) and all(call.window for call in below)
    if not has_windows or any(map(_is_unusual, calls)):
        return None

    def visits(call: Call, alpha: float, beta: float, reaches: Reaches) -> int:
        """In the view of the side that moves at `call`."""
        total = 1
        for child in call.children:
            window = (alpha, beta) if child.node.turn == call.node.turn else (-beta, -alpha)
            total += visits(child, *window, reaches)
            value = reading.value(child, call)
            if reaches(value, beta):
                break
            alpha = max(alpha, value)
        return total

    textbook = visits(root, -inf, inf, operator.ge)
    if textbook >= len(calls):
        return None
    # Each time that it went on after reaching β, whether that was by a tie.
    went_on = [
        reading.value(child, call) == reading.window(call).high
        for call in calls
        for child in call.children[:-1]
        if reading.value(child, call) >= reading.window(call).high
    ]
    never_prunes = bool(went_on) and not any(call.untried for call in calls if call.children)
    only_ties = any(went_on) and visits(root, -inf, inf, operator.gt) == len(calls)
    return Pruning(len(calls), textbook, never_prunes, only_ties)


def _is_unusual(call: Call) -> bool:
    """It has a chance node, or tries a move twice as a scout search does."""
    return call.node.turn == "CHANCE" or len({each.move for each in call.children}) < len(
        call.children
    )

"""Marks: how much of each function's weight a piece of work has earned."""

from collections.abc import Mapping
from math import floor, inf

from ttt.checks import is_number, quote

CS50_WEIGHTS = {
    "initial_state": 2,
    "player": 6,
    "actions": 7,
    "result": 10,
    "winner": 10,
    "terminal": 7,
    "utility": 8,
    "minimax": 50,
}
SEARCH_WEIGHTS = {"minimax": 40, "alpha_beta": 60}
PLAYER = "the player"
PLAYER_WEIGHTS = {PLAYER: 100}

SLIP = 0.2  # What a function loses if its answers are right, and only a detail is not.


def beyond_chance(right: float, by_chance: float, asked: int) -> float:
    """From 0, for no more right answers than a function that does not think, to 1."""
    if right >= asked:
        return 1
    return max(0, (right - by_chance) / (asked - by_chance)) if asked > by_chance else 0


def points_by_function(
    credit: Mapping[str, float], weights: Mapping[str, float]
) -> dict[str, tuple[float, float]]:
    """What each earned, and out of how much. All of them together are worth 100."""
    total = sum(weights.values())
    worth = {name: 100 * weight / total for name, weight in weights.items()}
    return {name: (credit.get(name, 0) * worth[name], worth[name]) for name in worth}


def rounded(points: float) -> float:
    """Down to a tenth, so that only faultless work gets full marks."""
    return floor(round(10 * points, 6)) / 10


def with_changes(
    usual: Mapping[str, float], changes: Mapping[str, float] | None
) -> dict[str, float]:
    if not isinstance(changes, Mapping | None):
        raise ValueError(f'weights must be a dict such as {{"minimax": 70}}, not {quote(changes)}.')
    for name, weight in (changes or {}).items():
        if name not in usual:
            raise ValueError(f"{quote(name)} has no weight here. Use {', '.join(usual)}.")
        if not is_number(weight) or not 0 <= weight < inf:
            raise ValueError(f"The weight of {name} must be 0 or more, not {quote(weight)}.")
    weights = {**usual, **(changes or {})}
    if not any(weights.values()):
        raise ValueError("At least one weight must be above 0.")
    return weights

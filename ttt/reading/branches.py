"""A game tree as a course writes it: numbers, lists and dicts, checked one node at a time."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ttt.checks import is_number, quote
from ttt.node import TURNS

KEYS = ("name", "action", "turn", "p", "value", "children")
EXAMPLE = 'Write a tree as in Tree([[3, 12], {"name": "C", "children": [2, [4, 6]]}]).'


def read_turns(turns: Any) -> tuple[str, ...]:
    if not isinstance(turns, list | tuple) or not turns or not all(map(_is_turn, turns)):
        raise ValueError(
            'turns must list "MAX", "MIN" or "CHANCE" for each level, as in ("MIN", "MAX"), '
            f"not {quote(turns)}."
        )
    return tuple(turn.upper() for turn in turns)


def read_node(written: Any, path: tuple[int, ...]) -> dict[str, Any]:
    """One node as a dict, however it was written. Its children are left as they are."""
    if hasattr(written, "tolist"):
        written = written.tolist()
    if is_number(written):
        return {"value": written}
    if isinstance(written, list | tuple) and written:
        return {"children": written}
    if not isinstance(written, Mapping):
        cause = f"{quote(written)} is neither a number nor a list of branches, nor a dict."
        raise refusal({}, path, f"{cause} {EXAMPLE}")
    node = {key: given for key, given in written.items() if given is not None}
    for key, given in node.items():
        if key not in KEYS:
            raise refusal(node, path, f"{quote(key)} is not a key. Use {', '.join(KEYS)}.")
        if key == "turn" and not _is_turn(given):
            raise refusal(node, path, f"turn is {quote(given)}. Use {', '.join(TURNS)}.")
        if key == "value" and not is_number(given):
            raise refusal(node, path, f"value must be a number, not {quote(given)}.")
        if key == "children" and not isinstance(given, list | tuple):
            raise refusal(node, path, f"children must be a list, not {quote(given)}.")
    if not node.get("children") and "value" not in node:
        raise refusal(node, path, "it has no children, so it needs a value.")
    return node


def read_chances(node: dict[str, Any], given: list[Any], path: tuple[int, ...]) -> list[Fraction]:
    """Each child's probability, from its `p`. Those with none share what is left equally."""
    chances = {}
    for move, p in enumerate(given):
        if p is not None and not (is_number(p) and 0 <= p <= 1):
            cause = f"branch {move + 1} has p={quote(p)}. Use a number from 0 to 1, such as 1/3."
            raise refusal(node, path, cause)
        if p is not None:  # As fractions, thirds and tenths add up exactly, and ties stay ties.
            chances[move] = Fraction(float(p)).limit_denominator(10**9)
    left, sharing = 1 - sum(chances.values(), Fraction()), len(given) - len(chances)
    if left < -1e-9 or (left > 1e-9 and not sharing):
        cause = f"the probabilities {quote(given)} add up to {float(1 - left):.10g}, not to 1."
        raise refusal(node, path, cause)
    return [chances[move] if move in chances else left / sharing for move in range(len(given))]


def refusal(node: Mapping[str, Any], path: tuple[int, ...], cause: str) -> ValueError:
    place = "tree" + "".join(f"[{move}]" for move in path) if path else "the root"
    named = f", named {quote(node['name'])}" if "name" in node else ""
    return ValueError(f"At {place} (depth {len(path)}{named}): {cause}")


def _is_turn(turn: object) -> bool:
    return isinstance(turn, str) and turn.upper() in TURNS

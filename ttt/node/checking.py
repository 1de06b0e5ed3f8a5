"""The checks of a newly written game."""

from collections.abc import Hashable
from typing import Any

from ttt.checks import quote
from ttt.node.protocol import Node
from ttt.node.sides import side_of

MEMBERS = ("turn", "moves", "after", "is_over", "utility")


def check_node(node: Any) -> Node:
    """The node, or an error that says what is most likely wrong with a newly written game."""
    if hasattr(node, "own_face"):  # One of ours, whose members need no checking.
        known: Node = node
        return known
    _check_members(node)
    _check_first_moves(node)
    checked: Node = node
    return checked


def _check_members(node: Any) -> None:
    # dir() runs no property, and `utility` need not work before the game is over.
    lacking = [name for name in MEMBERS if name not in dir(node) and not hasattr(node, name)]
    if lacking or isinstance(node, type):
        fault = f"it lacks {', '.join(lacking)}" if lacking else "it is a class, not a node"
        raise ValueError(
            f"Cannot search {quote(node)}: {fault}. Pass a Position such as ttt.Rules(3).start(), "
            "a Tree such as ttt.search.Tree([[3, 12], [2, 4]]), or any hashable object with "
            "turn, moves, after(move), is_over and utility."
        )
    for name in ("turn", "moves", "is_over", "utility"):
        if callable(getattr(type(node), name, None)):
            raise ValueError(f"{type(node).__name__}.{name} is a method. Put @property above it.")
    try:
        hash(node)
    except TypeError:
        raise ValueError(
            f"Cannot search {quote(node)}: it lacks __hash__. Make it a NamedTuple or a frozen "
            "dataclass, with tuples in place of lists."
        ) from None


def _check_first_moves(node: Node) -> None:
    sides = {side_of(node)}
    for _ in range(2):  # Two moves are enough to meet a third side.
        move = None if node.is_over else next(iter(node.moves), None)
        if move is None:
            break
        if not isinstance(move, Hashable):
            raise ValueError(f"The move {quote(move)} is not hashable. Use a tuple for a list.")
        child = node.after(move)
        if child is node or not hasattr(child, "after"):
            raise ValueError(f"after({quote(move)}) must return a new node, not {quote(child)}.")
        sides.add(side_of(child))
        node = child
    if len(sides) > 2:
        raise ValueError(f"turn must name one of two sides, but it takes each of {quote(sides)}.")

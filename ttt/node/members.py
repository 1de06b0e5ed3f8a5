"""What a node may also have, and what stands in when it has not. Nothing else looks for these.

    canonical()        its stand-in among its twins, and a mapping from its moves to that one's
    promising_moves()  its moves, likeliest first, for `order=True`
    guess()            what it may be worth to the side to move, for `depth=`
    plies_left         the most plies that can follow it
    win_value          the utility of a win, which no guess should reach
    fresh_start(first) a board's: the empty board, with `first` to move

Those that say how it looks, and how its moves are named, are in `face`.
"""

from math import inf
from typing import Any

from ttt.checks import without_numpy
from ttt.node.protocol import Heuristic, Move, Node, moves_of


def has_twins(node: Node) -> bool:
    return hasattr(node, "canonical")


def canonical(node: Any) -> Any:
    """The node that stands for all of its rotations and reflections."""
    return node.canonical()[0] if has_twins(node) else node


def has_own_order(node: Node) -> bool:
    return hasattr(node, "promising_moves")


def promising_moves(node: Any) -> tuple[Move, ...]:
    legal = moves_of(node)
    return tuple(node.promising_moves()) if has_own_order(node) else legal


def own_guess(root: Node) -> Heuristic | None:
    """The game's own heuristic, if it has one."""
    return _ask_for_guess if hasattr(root, "guess") else None


def _ask_for_guess(node: Any) -> float:
    guess: float = node.guess()
    return guess


def plies_left(node: Node) -> float:
    """Infinite, if the game does not say."""
    return getattr(node, "plies_left", inf)


def win_value(node: Node) -> float:
    """The most that a game can be worth. Infinite, if the game does not say."""
    value: float = without_numpy(getattr(node, "win_value", None)) or inf
    return value


def opening_of(start: Any, first: str = "X") -> Node:
    """Where a fresh game begins. A board knows its empty board; any other game has only `start`."""
    opening: Node = start.fresh_start(first) if hasattr(start, "fresh_start") else start
    return opening

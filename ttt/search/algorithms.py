"""Minimax and alpha-beta, once each, in negamax form: a value is for the side to move.

Neither calls itself. The recursion comes in as `value_of`, so that a cache, a depth limit,
a counter or a tracer can stand between one level and the next.
"""

from collections.abc import Callable, Hashable, Sequence
from math import inf
from typing import Protocol, Self


class Node(Protocol):
    """What a search needs to know about a game. `Position` and `Tree` both fit."""

    @property
    def is_over(self) -> bool: ...
    @property
    def utility(self) -> float: ...
    @property
    def moves(self) -> tuple[int, ...]: ...
    @property
    def turn(self) -> str: ...
    @property
    def ply(self) -> int: ...
    @property
    def key(self) -> Hashable: ...
    def after(self, move: int, /) -> Self: ...


def minimax(
    node: Node, moves: Sequence[int], value_of: Callable[[Node], float]
) -> tuple[float, int]:
    """The value of an unfinished node, and a move that keeps it."""
    best, best_move = -inf, moves[0]
    for move in moves:
        value = -value_of(node.after(move))  # What is good for them is bad for us.
        if value > best:
            best, best_move = value, move
    return best, best_move


def alpha_beta(
    node: Node,
    moves: Sequence[int],
    value_of: Callable[[Node, float, float], float],
    alpha: float,
    beta: float,
    reaches: Callable[[float, float], bool],
) -> tuple[float, int]:
    """As minimax, but exact only between alpha and beta; outside them it is a bound.

    `reaches` is >= to cut on ties, and > not to.
    """
    best, best_move = -inf, moves[0]
    for move in moves:
        value = -value_of(node.after(move), -beta, -alpha)
        if value > best:
            best, best_move = value, move
        if reaches(best, beta):
            break  # The opponent can do as well elsewhere, and will never come here.
        alpha = max(alpha, best)
    return best, best_move

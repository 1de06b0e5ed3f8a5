"""The two loops of `textbook`, with their recursive call handed in as `value_of`.

That is how `run` steps in between the levels, to count, cache, guess and trace. It also hands in
the `moves`, in the order that it wants.
"""

from collections.abc import Callable, Iterable
from math import inf
from operator import ge

from ttt.node import Move, Node, utility_of

Reaches = Callable[[float, float], bool]  # >= to cut on ties, and > not to.


def minimax(
    node: Node, moves: Iterable[Move], value_of: Callable[[Node], float]
) -> tuple[float, Move]:
    """The value of a node, and a move that keeps it."""
    if node.is_over:
        return utility_of(node), None
    best, best_move = -inf, None
    for move in moves:
        value = -value_of(node.after(move))  # What is good for them is bad for us.
        if best_move is None or value > best:
            best, best_move = value, move
    return best, best_move


def alpha_beta(
    node: Node,
    moves: Iterable[Move],
    value_of: Callable[[Node, float, float], float],
    alpha: float = -inf,
    beta: float = inf,
    reaches: Reaches = ge,
) -> tuple[float, Move]:
    """As minimax, but exact only between alpha and beta; outside them it is a bound."""
    if node.is_over:
        return utility_of(node), None
    best, best_move = -inf, None
    for move in moves:
        value = -value_of(node.after(move), -beta, -alpha)
        if best_move is None or value > best:
            best, best_move = value, move
        if reaches(best, beta):
            break  # The opponent can do as well elsewhere, and will never come here.
        alpha = max(alpha, best)
    return best, best_move

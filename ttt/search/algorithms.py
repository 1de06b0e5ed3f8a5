"""The two loops of `textbook`, with their recursive call handed in as `value_of`.

That is how `run` steps in between the levels, to count, cache, guess and trace. It also hands in
the `moves`, in the order that it wants. Called with a node alone, each searches to the end.
"""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf
from operator import ge

from ttt.search.node import Move, Node

Reaches = Callable[[float, float], bool]  # >= to cut on ties, and > not to.


def minimax(
    node: Node, moves: Iterable[Move] = (), value_of: Callable[[Node], float] | None = None
) -> tuple[float, Move]:
    """The value of a node, and a move that keeps it."""
    if node.is_over:
        return node.utility, None
    moves = tuple(moves or node.moves)
    value_of = value_of or _minimax_value
    best, best_move = -inf, moves[0]
    for move in moves:
        value = -value_of(node.after(move))  # What is good for them is bad for us.
        if value > best:
            best, best_move = value, move
    return best, best_move


def alpha_beta(
    node: Node,
    moves: Iterable[Move] = (),
    value_of: Callable[[Node, float, float], float] | None = None,
    alpha: float = -inf,
    beta: float = inf,
    reaches: Reaches = ge,
) -> tuple[float, Move]:
    """As minimax, but exact only between alpha and beta; outside them it is a bound."""
    if node.is_over:
        return node.utility, None
    moves = tuple(moves or node.moves)
    value_of = value_of or partial(_alpha_beta_value, reaches=reaches)
    best, best_move = -inf, moves[0]
    for move in moves:
        value = -value_of(node.after(move), -beta, -alpha)
        if value > best:
            best, best_move = value, move
        if reaches(best, beta):
            break  # The opponent can do as well elsewhere, and will never come here.
        alpha = max(alpha, best)
    return best, best_move


def _minimax_value(node: Node) -> float:
    value, _ = minimax(node)
    return value


def _alpha_beta_value(node: Node, alpha: float, beta: float, reaches: Reaches) -> float:
    value, _ = alpha_beta(node, alpha=alpha, beta=beta, reaches=reaches)
    return value

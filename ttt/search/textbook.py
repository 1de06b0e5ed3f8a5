"""Minimax and alpha-beta as a textbook prints them, for two sides that alternate.

Both are in negamax form: a value is always for the side to move, so a child's is negated.
`run` gives the same values and moves after the same visits, and can count, cache and trace too.
`utility_of(node)` is `node.utility` as a Python number, which is safe to negate.
"""

from math import inf

from ttt.node import Move, Node, utility_of


def minimax(node: Node) -> tuple[float, Move]:
    """The value for the side to move, and a move that keeps it. The sides alternate."""
    if node.is_over:
        return utility_of(node), None
    best, best_move = -inf, None
    for move in node.moves:
        reply, _ = minimax(node.after(move))
        value = -reply  # What is good for them is bad for us.
        if best_move is None or value > best:
            best, best_move = value, move
    return best, best_move


# What alpha_beta returns, `best`, the node's true value, and alpha as it was passed in obey these:
#   if best <= alpha:         true <= best    an upper bound
#   if alpha < best < beta:   true == best    exact
#   if beta <= best:          true >= best    a lower bound
def alpha_beta(node: Node, alpha: float = -inf, beta: float = inf) -> tuple[float, Move]:
    """As minimax, but exact only between alpha and beta. The sides alternate."""
    if node.is_over:
        return utility_of(node), None
    best, best_move = -inf, None
    for move in node.moves:
        reply, _ = alpha_beta(node.after(move), -beta, -alpha)
        value = -reply
        if best_move is None or value > best:
            best, best_move = value, move
        if best >= beta:
            break  # The opponent can do as well elsewhere, and will never come here.
        alpha = max(alpha, best)
    return best, best_move

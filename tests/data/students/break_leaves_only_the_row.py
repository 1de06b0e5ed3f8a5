"""Alpha-beta whose `break` leaves only the inner of two loops, so later rows are searched with alpha >= beta."""
from three_by_three import *
def value(b, x_moves, alpha, beta):
    if outcome(b) is not None:
        return outcome(b)
    best = -2 if x_moves else 2
    for r in range(3):
        for c in range(3):
            if b[r][c] == " ":
                v = value(played(b, (r, c), "X" if x_moves else "O"), not x_moves, alpha, beta)
                if x_moves:
                    best, alpha = max(best, v), max(alpha, v)
                else:
                    best, beta = min(best, v), min(beta, v)
                if alpha >= beta:
                    break
    return best

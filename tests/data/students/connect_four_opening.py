"""A depth-2 Connect Four search with its sign reversed, in the opening. It passes over a win in one, in column 0."""
from connect_four import *
def search(b, depth, mark, sign):
    if depth == 0 or winner(b):
        return None, sign * {"O": 99, "X": -99, None: 0}[winner(b)]
    scores = {c: search(after(b, c, mark), depth - 1, "X" if mark == "O" else "O", sign)[1] for c in columns(b)}
    column = (max if mark == "O" else min)(scores, key=scores.get)
    return column, scores[column]

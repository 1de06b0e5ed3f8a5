"""A right two-ply search in the textbook's MAX and MIN functions, with a heuristic."""
from connect_four import *
def guess(b):
    return {"O": 1000, "X": -1000, None: sum(row[5] == "O" for row in b)}[winner(b)]
def high(b, depth):
    if depth == 0 or winner(b) or not columns(b):
        return guess(b)
    return max([low(after(b, c, "O"), depth - 1) for c in columns(b)])
def low(b, depth):
    if depth == 0 or winner(b) or not columns(b):
        return guess(b)
    return min([high(after(b, c, "X"), depth - 1) for c in columns(b)])
def choose(b, depth):
    scores = {c: low(after(b, c, "O"), depth - 1) for c in columns(b)}
    return max(scores, key=scores.get)

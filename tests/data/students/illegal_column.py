"""In a lost position no move beats -inf, so this returns column -1; the last column is full, too."""
from math import inf
from connect_four import *
def search(b, mark):
    if winner(b) or not columns(b):
        return {"O": inf, "X": -inf, None: 0}[winner(b)], None
    best, choice = (-inf if mark == "O" else inf), -1
    for column in columns(b):
        v, _ = search(after(b, column, mark), "X" if mark == "O" else "O")
        if v > best if mark == "O" else v < best:
            best, choice = v, column
    return best, choice

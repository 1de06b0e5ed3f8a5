"""A right minimax that returns (value, (row, column), plies)."""
from three_by_three import *
def search(b, mark):
    if outcome(b) is not None:
        return outcome(b), None, 0
    options = []
    for cell in free(b):
        value, _, plies = search(played(b, cell, mark), "O" if mark == "X" else "X")
        options.append((value, cell, plies + 1))
    return (max if mark == "X" else min)(options, key=lambda option: option[0])
def choose(b, mark):
    value, cell, plies = search(b, mark)
    return value, cell, plies

"""A naive second opinion that shares no code with the package. Boards are strings of X, O and ."""

from functools import cache
from itertools import product


@cache
def lines(shape, k):
    points = list(product(*map(range, shape)))
    number = {point: cell for cell, point in enumerate(points)}
    found = set()
    for point, step in product(points, product((-1, 0, 1), repeat=len(shape))):
        run = [tuple(p + i * s for p, s in zip(point, step, strict=True)) for i in range(k)]
        if any(step) and all(each in number for each in run):
            found.add(tuple(sorted(number[each] for each in run)))
    return found


def winner(board, shape, k, misere):
    for mark, other in ("XO", "OX"):
        if any(all(board[cell] == mark for cell in line) for line in lines(shape, k)):
            return other if misere else mark
    return None


@cache
def solve(board, turn, shape, k, misere, gravity=False):
    """(value, plies) for the side to move."""
    won = winner(board, shape, k, misere)
    if won:
        return (100 if won == turn else -100), 0
    options = list(outcomes(board, turn, shape, k, misere, gravity).values())
    wins = [plies for value, plies in options if value == 100]
    if wins:
        return 100, min(wins)
    if not options or (0, None) in options:
        return 0, None
    return -100, max(plies for _, plies in options)


def outcomes(board, turn, shape, k, misere, gravity=False):
    found = {}
    for cell, mark in enumerate(board):
        if mark == "." and not (gravity and "." in board[cell + shape[1] :: shape[1]]):
            after = board[:cell] + turn + board[cell + 1 :]
            value, plies = solve(after, "O" if turn == "X" else "X", shape, k, misere, gravity)
            found[cell] = (-value, None if plies is None else plies + 1)
    return found


def _unpack(position):
    rules = position.rules
    board = position.text.replace("/", "")
    return board, position.turn, rules.shape, rules.k, rules.misere, rules.gravity


def value_of(position):
    return solve(*_unpack(position))[0]


def outcomes_of(position):
    """{cell: (value for the mover, plies counting that move)}"""
    return {} if position.is_over else outcomes(*_unpack(position))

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


class GraphOracle:
    """A game on a graph, by minimax to a depth at which a game that is cut off is a draw."""

    def __init__(self, edges, turns, utilities):
        self.edges, self.turns, self.utilities = edges, turns, utilities
        self.deep = 4 * len(edges)
        self._value, self._ends_within = cache(self._value), cache(self._ends_within)

    def value(self, at):
        return self._value(at, self.deep)

    def outcomes(self, at):
        """{move: (value for the mover, plies counting that move)}"""
        found = {}
        for move, to in enumerate(self.edges[at]):
            value = self._sign(at, to) * self.value(to)
            lengths = (plies + 1 for plies in range(self.deep) if self._ends_within(to, plies))
            found[move] = value, next(lengths) if value else None
        return found

    def reachable(self, at):
        found = [at]
        for spot in found:
            found += set(self.edges[spot]).difference(found)
        return found

    def _sign(self, at, to):
        return 1 if self.turns[to] == self.turns[at] else -1

    def _value(self, at, depth):
        if not self.edges[at]:
            return self.utilities[at]
        if depth == 0:
            return 0
        return max(self._sign(at, to) * self._value(to, depth - 1) for to in self.edges[at])

    def _ends_within(self, at, plies):
        """Whether the winner can end it so soon, while neither side gives up any of the value."""
        if not self.edges[at] or plies == 0:
            return not self.edges[at]
        value = self.value(at)
        keeping = [to for to in self.edges[at] if self._sign(at, to) * self.value(to) == value]
        endings = [self._ends_within(to, plies - 1) for to in keeping]
        return any(endings) if value > 0 else all(endings)

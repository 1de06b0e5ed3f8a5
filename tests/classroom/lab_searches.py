"""Work for the search lab, put together from parts, each right or with one planted fault.

`python -m tests.classroom.lab_searches 100` marks that many on each game, and counts the results.
"""

import random
import sys
from collections import Counter
from functools import cache
from math import inf, isclose
from types import SimpleNamespace
from typing import NamedTuple

from examples.kalah import Kalah
from examples.othello import Othello
from ttt.classroom.grading.assignments import set_assignment, start_for
from ttt.classroom.grading.marks import SEARCH_WEIGHTS

GAMES = {"3x3": 3, "Connect Four": "connect four", "Kalah": Kalah(), "Othello": Othello()}
ORDERS = ["given", "reversed", "shuffled", "by guess", "wins first", "shallow search", "last best"]
TABLES = ["none", "exact values", "bounds", "narrowing", "bounds and leaves"]
WINDOWS = ["soft", "hard", "strict", "strict and hard", "beta at a cut", "null", "aspiration"]
WITH_BOUNDS = {"table": TABLES[2:]}
PLANTED = {  # With the parts that each needs.
    "bound as value": WITH_BOUNDS,
    "no upper bounds": WITH_BOUNDS,
    "no lower bounds": WITH_BOUNDS,
    "flags swapped": WITH_BOUNDS,
    "no depth in the key": {"table": TABLES[1:]},
    "table kept": {"table": TABLES[1:]},
    "no second search": {"windows": ["null", "aspiration"]},
    "guess truncated": {},
    "guess rounded": {},
    "won as lost": {},
    "quick wins": {},
    "starts at zero": {},
    "a ply short": {},
    "alternates": {},
    "window not swapped": {},
    "window always turned": {},
    "cuts early": {},
    "last move left out": {},
}


class Parts(NamedTuple):
    order: str = "given"
    table: str = "none"
    windows: str = "soft"
    deepens: bool = False
    fault: str | None = None


def drawn(chance, fault):
    """Parts that can carry the fault. `chance.choice` picks each."""
    choices = {"order": ORDERS, "table": TABLES, "windows": WINDOWS, "deepens": [False, True]}
    choices |= PLANTED.get(fault, {})
    return Parts(**{part: chance.choice(choices[part]) for part in choices}, fault=fault)


def minimax(node, depth, heuristic):
    if node.is_over:
        return node.utility, None
    if depth == 0:
        return heuristic(node), None
    scores = {}
    for move in node.moves:
        child = node.after(move)
        scores[move] = sign(node, child) * minimax(child, depth - 1, heuristic)[0]
    return max(scores.values()), max(scores, key=scores.get)


def sign(node, child):
    return 1 if child.turn == node.turn else -1


class AlphaBeta:
    def __init__(self, parts):
        self.parts, self.fault, self.table = parts, parts.fault, {}

    def __call__(self, root, depth, heuristic):
        self.heuristic, self.last_best = heuristic, {}
        if self.fault != "table kept":
            self.table = {}
        if self.fault == "a ply short":
            depth = max(0, depth - 1)
        value = 0
        for each in range(min(1, depth) if self.parts.deepens else depth, depth + 1):
            low, high = -inf, inf
            if self.parts.windows == "aspiration" and each:
                low, high = value - 0.25, value + 0.25
            value, move = self.expand(root, each, low, high)
            if not low < value < high and self.fault != "no second search":
                value, move = self.expand(root, each, -inf, inf)
        return value, move

    def search(self, node, depth, alpha, beta):
        table = self.parts.table
        is_leaf = node.is_over or depth == 0
        if table == "none" or (is_leaf and table != "bounds and leaves"):
            return self.expand(node, depth, alpha, beta)[0]
        key = node if self.fault == "no depth in the key" else (node, depth)
        if key in self.table:
            value, kind = self.table[key]
            at_least, at_most = kind == "lower", kind == "upper"
            if kind == "exact" or (at_least and value >= beta) or (at_most and value <= alpha):
                return value
            if table == "narrowing":
                alpha = max(alpha, value) if at_least else alpha
                beta = min(beta, value) if at_most else beta
        value, _ = self.expand(node, depth, alpha, beta)
        kind = "upper" if value <= alpha else "lower" if value >= beta else "exact"
        mistaken = {
            "bound as value": {"upper": "exact", "lower": "exact"},
            "no upper bounds": {"upper": "exact"},
            "no lower bounds": {"lower": "exact"},
            "flags swapped": {"upper": "lower", "lower": "upper"},
        }.get(self.fault, {})
        kind = "exact" if is_leaf else mistaken.get(kind, kind)
        # An empty window, which a search that does not cut on ties can have, tells nothing.
        if alpha < beta and (kind == "exact" or table != "exact values"):
            self.table[key] = value, kind
        return value

    def expand(self, node, depth, alpha, beta):
        windows, fault = self.parts.windows, self.fault
        if node.is_over:
            factor = {"won as lost": -1, "quick wins": 1 + depth / 50}.get(fault, 1)
            return factor * node.utility, None
        if depth == 0:
            guess = self.heuristic(node)
            spoiled = {"guess truncated": int(guess), "guess rounded": round(guess, 1)}
            return spoiled.get(fault, guess), None
        best, chosen = alpha if "hard" in windows else -inf, None
        if fault == "starts at zero":
            best = 0
        for number, move in enumerate(self.moves(node, depth)):
            child, low = node.after(move), max(alpha, best)
            if windows == "null" and number:
                value = self.worth(node, child, depth, low, low + 1e-6)
                if low < value < beta and fault != "no second search":
                    value = self.worth(node, child, depth, low, beta)
            else:
                value = self.worth(node, child, depth, low, beta)
            if value > best:
                best, chosen = value, move
            edge = beta - 0.05 if fault == "cuts early" else beta
            is_strict = windows in ("strict", "strict and hard", "beta at a cut")
            if fault != "never cuts" and (best > edge if is_strict else best >= edge):
                best = min(best, beta) if windows in ("hard", *WINDOWS[3:5]) else best
                break
        if self.parts.order == "last best":
            self.last_best[node] = chosen
        return best, chosen

    def worth(self, node, child, depth, alpha, beta):
        turned = -1 if self.fault == "alternates" else sign(node, child)
        if turned < 0 or self.fault == "window always turned":
            alpha, beta = (-alpha, -beta) if self.fault == "window not swapped" else (-beta, -alpha)
        return turned * self.search(child, depth - 1, alpha, beta)

    def moves(self, node, depth):
        def worth_at(plies):
            def key(move):
                child = node.after(move)
                return -sign(node, child) * minimax(child, plies, self.heuristic)[0]

            return key

        moves, order = list(node.moves), self.parts.order
        if order == "reversed":
            moves.reverse()
        elif order == "shuffled":
            random.shuffle(moves)
        elif order == "by guess":
            moves.sort(key=worth_at(0))
        elif order == "wins first":
            moves.sort(key=lambda move: not node.after(move).is_over)
        elif order == "shallow search" and depth > 1:
            moves.sort(key=worth_at(1))
        elif order == "last best":
            moves.sort(key=lambda move: move != self.last_best.get(node))
        return moves[:-1] or moves if self.fault == "last move left out" else moves


@cache
def lab_on(game):
    return set_assignment("search", start_for(GAMES.get(game, game), None))


def report_on(game, work):
    examiner = lab_on(game).examiner("work")
    lab_on(game).examine(examiner, work)
    return examiner.report()


def points_for(game, parts):
    """Beside a right minimax, which it would only take time to run again."""
    report = report_on(game, SimpleNamespace(alpha_beta=AlphaBeta(parts)))
    return report.points + SEARCH_WEIGHTS["minimax"]


# A judge that shares nothing with the lab: the game's own nodes, all their moves, other guesses.


def gives_a_wrong_value(game, parts, trials):
    search = AlphaBeta(parts)
    for seed in range(trials):
        root, depth, heuristic, value = _trial(game, seed)
        if not isclose(search(root, depth, heuristic)[0], value, abs_tol=1e-9):
            return True
    return False


@cache
def _trial(game, seed):
    root, depth = _position(game, seed // 4)
    chance = random.Random(seed)
    heuristic = cache(lambda node: chance.uniform(-0.9, 0.9))

    @cache
    def value(node, depth):
        if node.is_over or depth == 0:
            return node.utility if node.is_over else heuristic(node)
        children = map(node.after, node.moves)
        return max(sign(node, child) * value(child, depth - 1) for child in children)

    return root, depth, heuristic, value(root, depth)


def _position(game, seed):
    chance, nodes = random.Random(1_000 + seed), [start_for(GAMES[game], None)]
    while not nodes[-1].is_over:
        nodes.append(nodes[-1].after(chance.choice(nodes[-1].moves)))
    root = chance.choice(nodes[:-1])
    most = len(root.moves)
    return root, 6 if most <= 3 else 5 if most <= 5 or game == "3x3" else 4 if most <= 8 else 3


if __name__ == "__main__":
    for name in sys.argv[2:] or GAMES:
        picker, tally = random.Random(name), Counter()
        for number in range(int(sys.argv[1])):
            built = drawn(picker, None if number % 3 == 0 else picker.choice(list(PLANTED)))
            points = points_for(name, built)
            if built.fault is None:
                kind, is_unfair = "right", points < 100
            elif gives_a_wrong_value(name, built, 160):
                kind, is_unfair = "gives a wrong value", points > 80
            else:
                kind, is_unfair = f"not seen to be wrong, {'over' if points > 80 else 'to'} 80", 0
            tally.update([kind, "UNFAIR"] if is_unfair else [kind])
            if is_unfair or (built.fault and points > 80):
                print(name, built, points, kind, flush=True)
        print(name, dict(tally), flush=True)

"""How large a job is, and when the readable search should refuse it."""

import random
from collections import Counter
from itertools import product
from math import comb, factorial, isqrt, prod
from typing import Any

from ttt.board import Position
from ttt.checks import TooLargeError

MAX_VISITS = 2_000_000
MAX_TRACED_VISITS = 600_000  # Plain minimax on 3x3 just fits.


def most_positions(position: Position, plies: int | None = None) -> int:
    """An upper bound on the positions within `plies` of this one: it lets play run past a win."""
    free = position.plies_left
    last = free if plies is None else min(free, plies)
    if position.rules.gravity:
        return _most_stacks(position, last)
    # Choose the cells that are marked, and then the half of them that are the opponent's.
    return sum(comb(free, ply) * comb(ply, ply // 2) for ply in range(last + 1))


def _most_stacks(position: Position, plies: int) -> int:
    """Under gravity only the height of each column can be chosen, and then whose each mark is."""
    _, columns = position.rules.shape
    ways = Counter({0: 1})  # For each number of new marks: the ways to share them among columns.
    for column in range(columns):
        room = position.marks[column::columns].count(None)
        before, ways = ways, Counter()
        for marks, added in product(before, range(room + 1)):
            ways[marks + added] += before[marks]
    return sum(ways[ply] * comb(ply, ply // 2) for ply in range(plies + 1))


def likely_tree_size(root: Any, plies: int, probes: int = 8) -> int:
    """Knuth's estimate: multiply the branching along random games, and average."""
    chance, total = random.Random(0), 0
    for _ in range(probes):
        node, width = root, 1
        for _ in range(plies):
            if node.is_over:
                break
            width *= len(node.moves)
            total += width
            node = node.after(chance.choice(node.moves))
    return 1 + total // probes


def fewest_visits(board: Position, depth: int | None, prune: bool, cache: bool) -> int:
    """A lower bound, from the plies in which nobody can have a line yet."""
    if board.rules.gravity:
        return 1  # Columns fill up unevenly, and the bound would be too small to matter.
    free = board.plies_left
    short_of_a_line = board.rules.k - max(side.bit_count() for side in board.sides)
    plies = min(free, max(0, 2 * short_of_a_line - 1))
    if depth is not None:
        plies = min(plies, depth)
    # At best, pruning tries one reply to each move, so only the mover's plies branch.
    branching = range(0, plies, 2) if prune else range(plies)
    lines_of_play = prod(free - ply for ply in branching)
    if not cache:
        return lines_of_play
    # A cache merges the lines that make the same marks in another order, and mirror images.
    replies = plies // 2
    orders = factorial(plies - replies)
    if not prune:
        orders *= factorial(replies)
    return lines_of_play // (orders * len(board.rules.symmetries))


def is_hopeless(
    root: Any, depth: int | None, prune: bool, cache: bool, most_visits: int = MAX_VISITS
) -> bool:
    """True when even a lucky search would run past the limit. Only a board can tell."""
    if not isinstance(root, Position) or root.plies_left <= 9:
        return False
    if fewest_visits(root, depth, prune, cache) > most_visits:
        return True
    size = likely_tree_size(root, root.plies_left if depth is None else depth)
    if cache:
        size = min(size, most_positions(root, depth))
    if prune:
        size = isqrt(size)  # What perfect ordering achieves.
    return size > 4 * MAX_VISITS  # An estimate, so it gets the benefit of the doubt.


def too_large(reason: str, untried: list[str]) -> TooLargeError:
    options = f"Try {', '.join(untried)}, or limit it" if untried else "Limit it"
    return TooLargeError(
        f"This search is too large: {reason}. {options} with a small depth= such as 2. "
        "For the exact value of a big board use ttt.solve."
    )


def too_long(plies: int) -> TooLargeError:
    return TooLargeError(
        f"This search is too large: play goes on past {plies} plies, perhaps because positions "
        "repeat. ttt.solve takes such a game, and counts endless play as a draw. Or limit the "
        "search with a small depth= such as 2."
    )

"""What the work of a search is measured against: plain minimax, and alpha-beta at its best."""

from collections import Counter
from collections.abc import Hashable, Iterator
from math import inf, nan

import pandas as pd

from ttt.node import Node, key_of, moves_of, node_of, plies_left
from ttt.work import current_watch

MAX_OPENED = 100_000  # Positions on one ply. Connect Four stays within it to depth 8.


def yardsticks(root: Node, depths: list[int]) -> pd.DataFrame:
    """The visits and branching of "plain minimax" and of the "best case", at each depth.

    A depth whose positions are too many to count has no rows.
    """
    rows = {}
    for depth, size in zip(range(1, max(depths) + 1), _tree_sizes(root), strict=False):
        if depth in depths:
            plies = int(min(depth, plies_left(root)))
            best = best_case(effective_branching(size, plies), plies)
            for name, visits in (("plain minimax", size), ("best case", best)):
                rows[name, depth] = visits, round(effective_branching(visits, plies), 2)
    index = pd.MultiIndex.from_tuples(rows, names=["search", "depth"])
    return pd.DataFrame(list(rows.values()), index, ["visits", "branching"]).sort_index()


def best_case(branching: float, plies: int) -> int:
    """Knuth and Moore's count of the nodes that alpha-beta must visit in an even tree.

    To prove a value, each side in turn tries all of its moves against one reply of the other's.
    """
    on_each_ply = (
        branching ** ((ply + 1) // 2) + branching ** (ply // 2) - 1 for ply in range(plies + 1)
    )
    return round(sum(on_each_ply))


def effective_branching(visits: int, plies: float) -> float:
    """The b for which an even tree of this depth, 1 + b + ... + b^plies, has `visits` nodes."""
    if plies == 0:
        return 0
    if plies == inf:
        return nan
    low, high = 0.0, visits ** (1 / plies)
    for _ in range(50):
        middle = (low + high) / 2
        if sum(middle**ply for ply in range(int(plies) + 1)) < visits:
            low = middle
        else:
            high = middle
    return low


def _tree_sizes(root: Node) -> Iterator[int]:
    """Plain minimax's visits to depth 1, 2 and so on, counted by position and not one by one."""
    size, paths = 1, Counter({key_of(root): 1})
    while True:
        opened = [(node_of(key), ways) for key, ways in paths.items() if not node_of(key).is_over]
        size += sum(ways * len(moves_of(node)) for node, ways in opened)
        yield size
        paths = Counter[Hashable]()
        for node, ways in opened:
            current_watch().check()
            for move in moves_of(node):
                paths[key_of(node.after(move))] += ways
            if len(paths) > MAX_OPENED:
                return

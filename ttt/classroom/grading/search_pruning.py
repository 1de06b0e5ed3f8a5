"""Proving that a search prunes less than it should, from the leaves that it scored.

Only the leaves at the full depth count. So the earlier passes of iterative deepening, and a
shallow search that orders the moves, cost nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby
from math import inf
from typing import NamedTuple

from ttt.classroom.grading.search_case import Case
from ttt.classroom.grading.search_model import Window
from ttt.classroom.grading.search_trees import Spot
from ttt.classroom.grading.watched import Path, Sightings
from ttt.node import move_name

TELLING_DEPTH = 4  # A search that looks two plies ahead to order its moves still skips some here.
FEWEST_SPARED, LEAST_SHARE_SPARED = 20, 0.2  # By alpha-beta, for it to be no accident of order.


class Shortfall(NamedTuple):
    case: Case
    cause: str
    message: str


def never_prunes(searches: Sequence[Sightings]) -> Shortfall | None:
    """If it scored every leaf of the deep cases, where alpha-beta spares many."""
    deep = [seen for seen in searches if seen.case.depth >= TELLING_DEPTH]
    open_leaves = {}
    for seen in deep:
        open_leaves[seen] = leaves = dict(_open_leaves(seen.case, seen.case.root, ()))
        if any(spot.number not in seen.asked for spot in leaves.values()):
            return None
        if _came_back_to_some(seen, leaves):
            return None
    # A table may spare it the second way to a position. Then only different positions count.
    has_table = any(open_leaves[seen].keys() - set(seen.leaves) for seen in deep)
    counts = {seen: _all_and_spared(seen.case, open_leaves[seen], has_table) for seen in deep}
    in_all, spared = (sum(pair[index] for pair in counts.values()) for index in (0, 1))
    if spared < max(FEWEST_SPARED, LEAST_SHARE_SPARED * in_all):
        return None
    seen = max(deep, key=lambda seen: counts[seen][1])
    in_all, spared = counts[seen]
    said = f"scored all of {in_all:,} leaves; alpha-beta skips {spared:,} of them."
    return Shortfall(seen.case, "no pruning", f"{seen.case} {said}")


def _open_leaves(case: Case, spot: Spot, path: Path) -> Iterator[tuple[Path, Spot]]:
    """Those at the full depth, but for any below a forced win, at which minimax too may stop."""
    depth = case.depth - len(path)
    if spot.is_over or case.value_of(spot, depth) >= 1:
        return
    if depth == 0:
        yield path, spot
    for move in spot.moves if depth else ():
        yield from _open_leaves(case, spot.after(move), (*path, move))


def _came_back_to_some(seen: Sightings, leaves: Mapping[Path, Spot]) -> bool:
    """Whether it peeked at some leaves to order them, and then skipped a part of them."""
    scored = Counter(seen.leaves)
    most_times = Counter[Spot]()  # By any one way to it, since a table may spare the others.
    for path, times in scored.items():
        spot = _spot_at(seen.case, path)
        most_times[spot] = max(most_times[spot], times)
    times_by_parent = defaultdict(set)
    for path in scored.keys() & leaves.keys():
        times_by_parent[path[:-1]].add(most_times[leaves[path]])
    return any(len(times) > 1 for times in times_by_parent.values())


def _all_and_spared(case: Case, leaves: Mapping[Path, Spot], by_position: bool) -> tuple[int, int]:
    needed = dict(_textbook_leaves(case, case.root, (), (-inf, inf)))
    if by_position:
        positions = set(leaves.values())
        return len(positions), len(positions - set(needed.values()))
    return len(leaves), len(leaves.keys() - needed.keys())


def prunes_too_little(searches: Sequence[Sightings]) -> Shortfall | None:
    """If it passes through the tree once, and went on where the laxest alpha-beta cuts.

    A search that comes back, with a wider window or a better order, has no one order to judge by.
    """
    if not all(map(_passes_once, searches)):
        return None
    one_of_each_tree = {seen.case.tree: seen for seen in reversed(searches)}
    for seen in reversed(one_of_each_tree.values()):
        if parent := _missed_cut(seen):
            spot, names = seen.case.root, []
            for move in parent:
                names.append(move_name(spot.node, move))
                spot = spot.after(move)
            said = f"went on after {', '.join(names)}, where in the same order alpha-beta cuts."
            return Shortfall(seen.case, "too little pruning", f"{seen.case} {said}")
    return None


def _passes_once(seen: Sightings) -> bool:
    """Whether it never came back to a node that it had left. It may peek at a leaf first."""
    for ply in range(1, seen.case.depth):
        entered = [node for node, _ in groupby(path[:ply] for path in seen.leaves)]
        if len(entered) > len(set(entered)):
            return False
    return max(Counter(seen.leaves).values(), default=0) <= 2


def _missed_cut(seen: Sightings) -> Path | None:
    """The way to a node above the leaves, at which it went on after a cut was due."""
    searched: dict[Path, list[Path]] = {}
    for parent, group in groupby(seen.leaves, key=lambda path: path[:-1]):
        scored = list(group)
        different = len(set(scored))
        if different < len(scored):
            searched[parent] = scored[different:]  # It peeked, and then searched.
        elif _left_a_child_unasked(seen, parent):  # Or else all may have been peeks.
            searched[parent] = scored
    ranks: dict[Path, int] = {}
    for leaf in seen.leaves:
        for ply in range(1, len(leaf)):
            ranks.setdefault(leaf[:ply], len(ranks))
    ranks |= {leaf: rank for leaves in searched.values() for rank, leaf in enumerate(leaves)}
    needed = set(_laxest_leaves(seen.case, ranks))
    missed = (parent for parent in searched if not needed.issuperset(searched[parent]))
    return next(missed, None)


def _left_a_child_unasked(seen: Sightings, parent: Path) -> bool:
    children = _spot_at(seen.case, parent).children.values()
    return any(not child.is_over and child.number not in seen.asked for child in children)


def _spot_at(case: Case, path: Path) -> Spot:
    return reduce(Spot.after, path, case.root)


def _laxest_leaves(case: Case, ranks: Mapping[Path, int]) -> Iterator[Path]:
    """The most that a right search scores, of those with a rank, if it goes by their ranks.

    One that is fail-hard and does not cut on ties need cut only just above the leaves. It also
    raises alpha no further than its beta, which a table may have made as tight as can be true.
    """

    def leaves(spot: Spot, path: Path, loosest: Window, tightest: Window) -> Iterator[Path]:
        depth = case.depth - len(path)
        (alpha, beta), (most_alpha, least_beta) = loosest, tightest
        tightest = max(most_alpha, case.value_of(spot, depth)), least_beta
        ranked = [move for move in spot.moves if (*path, move) in ranks]
        for move in sorted(ranked, key=lambda move: ranks[*path, move]):
            child, value = spot.after(move), case.worth(spot, move, depth)
            if depth > 1:
                windows = _handed_on(spot, child, (alpha, beta)), _handed_on(spot, child, tightest)
                yield from leaves(child, (*path, move), *windows)
                alpha = max(alpha, min(value, least_beta))
            else:
                yield (*path, move)
                if value > beta:
                    return

    return leaves(case.root, (), (-inf, inf), (-inf, inf))


def _textbook_leaves(
    case: Case, spot: Spot, path: Path, window: Window
) -> Iterator[tuple[Path, Spot]]:
    """Those that alpha-beta scores, with the moves in their given order."""
    (alpha, beta), depth = window, case.depth - len(path)
    if spot.is_over or depth == 0:
        yield path, spot
        return
    for move in spot.moves:
        child = spot.after(move)
        window = _handed_on(spot, child, (alpha, beta))
        yield from _textbook_leaves(case, child, (*path, move), window)
        alpha = max(alpha, case.worth(spot, move, depth))
        if alpha >= beta:
            return


def _handed_on(spot: Spot, child: Spot, window: Window) -> Window:
    alpha, beta = window
    return window if child.turn == spot.turn else (-beta, -alpha)

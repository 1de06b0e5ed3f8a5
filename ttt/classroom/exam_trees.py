"""Leaves for exam trees, chosen so that alpha-beta prunes a given number of them.

Trying random trees would never meet the rare counts. So this works out which counts each part of
a search can have, picks one way to the count that is wanted, and then finds leaves to fit it.
No two leaves are equal: ties cannot arise, and one move is best.
"""

from collections.abc import Iterator
from enum import IntEnum
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any, NamedTuple

from ttt.checks import TooLargeError, check_whole, quote, seeded
from ttt.search import Tree

MAX_TREES, MAX_LEAVES, MAX_BRANCHING = 1000, 1024, 32

Value = Fraction | float  # Between -1 and 1, in the mover's view.


class Falls(IntEnum):
    """Where a value lies with respect to the window."""

    BELOW = 0
    INSIDE = 1
    ABOVE = 2


class Part(NamedTuple):
    """The last `moves` of a node in a negamax search, and where the best of them has to fall."""

    levels: int
    branching: int
    moves: int
    has_alpha: bool
    has_beta: bool
    falls: Falls

    def child(self, falls: Falls) -> "Part":
        """It sees the window turned round."""
        levels, moves = self.levels - 1, self.branching
        return Part(levels, self.branching, moves, self.has_beta, self.has_alpha, falls)

    def splits(self) -> Iterator[tuple["Part", "Part"]]:
        """Each way to go on: the next child, and the moves after it."""
        rest = self._replace(moves=self.moves - 1)
        # The child may be no better than what we have,
        if self.has_alpha:
            yield self.child(Falls.ABOVE), rest
        # or it may raise alpha,
        raised = rest._replace(has_alpha=True)
        if self.falls == Falls.INSIDE:
            yield self.child(Falls.INSIDE), raised._replace(falls=Falls.BELOW)
        if self.falls != Falls.BELOW:
            yield self.child(Falls.INSIDE), raised
        # or be so good that the rest are cut.
        if self.falls == Falls.ABOVE:
            yield self.child(Falls.BELOW), rest._replace(moves=0, falls=Falls.BELOW)


@cache
def _counts(part: Part) -> set[int]:
    """The numbers of leaves that a search of this part can look at."""
    if part.levels == 0:
        return {1}
    if part.moves == 0:
        return {0} if part.falls == Falls.BELOW else set()
    return {a + b for child, rest in part.splits() for a in _counts(child) for b in _counts(rest)}


def _fill(
    part: Part, seen: int, alpha: Value, beta: Value, chance: Random
) -> tuple[list[Value], Value]:
    """Leaves of which a search looks at `seen`; and the part's value, if that is exact."""
    if part.levels == 0:
        spans = {Falls.BELOW: (-1, alpha), Falls.INSIDE: (alpha, beta), Falls.ABOVE: (beta, 1)}
        low, high = spans[part.falls]
        leaf = low + (high - low) * Fraction(chance.uniform(0.01, 0.99))
        return [leaf], leaf
    leaves: list[Value] = []
    for _ in range(part.branching):
        if part.moves == 0:  # This branch is pruned, so any leaves will do.
            leaves += [chance.uniform(-1, 1) for _ in range(part.branching ** (part.levels - 1))]
            continue
        ways = [
            (child, rest, share)
            for child, rest in part.splits()
            for share in _counts(child)
            if seen - share in _counts(rest)
        ]
        child, part, share = chance.choice(ways)
        below, value = _fill(child, share, -beta, -alpha, chance)
        leaves += below
        seen -= share
        if child.falls == Falls.INSIDE:
            alpha = -value
    return leaves, alpha


def equally_hard(
    count: int, depth: int, branching: int, pruned: int | None, seed: int | None
) -> list[Tree]:
    """`count` different trees."""
    count, depth = check_whole("count", count, 1), check_whole("depth", depth, 1)
    branching = check_whole("branching", branching, 2)
    # The depth is tested first, since the power could be huge.
    is_too_large = depth > MAX_LEAVES.bit_length() or branching**depth > MAX_LEAVES
    if count > MAX_TREES or branching > MAX_BRANCHING or is_too_large:
        raise TooLargeError(
            f"count={quote(count)}, depth={quote(depth)}, branching={quote(branching)}: too many. "
            f"The limits are {MAX_TREES:,} trees, {MAX_LEAVES:,} leaves, {MAX_BRANCHING} branches."
        )
    size = branching**depth
    root = Part(depth, branching, branching, has_alpha=False, has_beta=False, falls=Falls.INSIDE)
    most = size - min(_counts(root))
    pruned = (most + 1) // 2 if pruned is None else check_whole("pruned", pruned, 0)
    if size - pruned not in _counts(root):
        raise ValueError(
            f"pruned={quote(pruned)} is impossible: with depth={depth} and branching={branching}, "
            f"alpha-beta prunes from 0 to {most} of the {size} leaves."
        )
    chance, trees = seeded(seed), dict[tuple[int, ...], Tree]()
    while len(trees) < count:
        values, _ = _fill(root, size - pruned, -1, 1, chance)
        if depth % 2 == 1:  # The leaves were in MIN's view.
            values = [-value for value in values]
        leaves = _as_whole_numbers(values, chance)
        trees[leaves] = Tree(_nested(leaves, depth, branching))
    return list(trees.values())


def _as_whole_numbers(values: list[Value], chance: Random) -> tuple[int, ...]:
    """Only their order matters to the search."""
    size = len(values)
    numbers = sorted(chance.sample(range(1, max(99, size) + 1), size))
    places_by_value = sorted(range(size), key=lambda place: values[place])
    number_at = dict(zip(places_by_value, numbers, strict=True))
    return tuple(number_at[place] for place in range(size))


def _nested(leaves: tuple[int, ...], depth: int, branching: int) -> Any:
    level: list[Any] = list(leaves)
    for _ in range(depth):
        level = [level[at : at + branching] for at in range(0, len(level), branching)]
    return level[0]

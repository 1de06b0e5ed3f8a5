"""What a mark on a cell would make in each direction, and what the lookahead thinks that is worth.

A *window* is the cell's neighbours along one direction, as a number in base 3: each is free (0),
one's own (1) or in the way (2). Its *shape* is what the best lines through the cell would still
need after the mark, and how many free cells they have to spare: none, one, or more. An open four
needs 1 with one to spare; an open three needs 2 with some to spare.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ttt.board import Rules
from ttt.engine.boards import weights
from ttt.engine.boards.arrays import (
    ATTACK,
    COMPLETION,
    DEFENCE,
    FORCE,
    THREAT,
    TO_MOVER,
    TO_WAITER,
    Array,
)

LONGEST_RUN = 6  # For a larger k the shapes are those of this one, or there would be too many.
CLOSED = 3 * LONGEST_RUN  # The shape with no line. The others are 3 * need + spare.


class Neighbourhood(NamedTuple):
    neighbours: Array  # [cell, direction, i]; the cell after the last stands for a wall.
    links: Array  # For each neighbour of each cell: its window, its number, and the digit's worth.
    starts: Array  # [cell]: where its links begin.
    ranked: Array  # The cells, from the rim inward.


@lru_cache(maxsize=16)
def neighbourhood(rules: Rules) -> Neighbourhood:
    shape, at = np.array(rules.shape), np.array(rules.coordinates)
    steps = np.array(list(product((-1, 0, 1), repeat=len(shape))))[3 ** len(shape) // 2 + 1 :]
    room = np.stack([at, np.full_like(at, rules.size), shape - 1 - at], 2)  # [cell, axis, step + 1]
    ahead, behind = (
        room[:, range(len(shape)), 1 + way].min(2)[..., None] for way in (steps, -steps)
    )
    reach = min(rules.k, LONGEST_RUN) - 1
    offsets = np.r_[-reach:0, 1 : reach + 1]
    exists = (-behind <= offsets) & (offsets <= ahead) & (behind + 1 + ahead >= rules.k)
    strides = steps @ (rules.size // shape.cumprod())
    neighbours = np.arange(rules.size)[:, None, None] + strides[:, None] * offsets
    cells, directions, places = np.nonzero(exists)
    others = neighbours[exists]
    links = np.stack([others * len(steps) + directions, others, 3 ** (2 * reach - 1 - places)], 1)
    return Neighbourhood(
        np.where(exists, neighbours, rules.size),
        links.astype(np.uint16),
        cells.searchsorted(np.arange(rules.size + 1)),
        np.argsort(-((2 * at - shape + 1) ** 2).sum(1), kind="stable"),
    )


def windows(rules: Rules, owner: Array) -> Array:
    """[side, cell, direction], for a board with these owners."""
    neighbours = neighbourhood(rules).neighbours
    digits = np.array([[1, 2, 0, 2], [2, 1, 0, 2]])[:, np.append(owner, 3)]
    return np.asarray(digits.take(neighbours, axis=1) @ 3 ** np.arange(neighbours.shape[2]))


@lru_cache(maxsize=LONGEST_RUN)
def shapes(run: int) -> Array:
    """The shape of every window, where `run` marks in a row win."""
    free = blocked = np.zeros(1, np.int16)  # As bit sets.
    ones = np.zeros(1, np.int16)  # The number of bits in each set.
    for bit in (1 << place for place in range(2 * run - 2)):
        free, blocked = np.r_[free | bit, free, free], np.r_[blocked, blocked, blocked | bit]
        ones = np.r_[ones, ones + 1]
    lines = np.array([[(1 << (run - 1)) - 1 << start] for start in range(run)], np.int16)
    needs = np.where(lines & blocked, LONGEST_RUN, ones[lines & free])
    need = needs.min(0)
    usable = np.bitwise_or.reduce((lines & free) * (needs == need))
    return np.where(need < LONGEST_RUN, 3 * need + np.minimum(ones[usable] - need, 2), CLOSED)


@lru_cache(maxsize=LONGEST_RUN)
def traits(run: int) -> Array:
    """For every window, its shape's weights and force in one number."""
    force = [COMPLETION] * 3 + [THREAT, 2 * THREAT, 2 * THREAT] + [1] * 3 + [0] * (CLOSED - 9)
    columns = *weights.SHAPES.values(), force
    packed = np.array(columns).T @ (1 << np.array([TO_MOVER, TO_WAITER, ATTACK, DEFENCE, FORCE]))
    return np.asarray(np.append(packed, 0)[shapes(run)])

"""Marks that are rotations or reflections of each other."""

from functools import lru_cache

from ttt.board.cells import cells_in
from ttt.board.rules import Rules

Symmetry = tuple[int, ...]  # For each cell, the cell that it goes to.


def least_image(rules: Rules, x_bits: int, o_bits: int) -> tuple[int, int, Symmetry]:
    """Turn the marks every way. The smallest numbers stand for all, so twins always agree."""
    return min(zip(_images(rules, x_bits), _images(rules, o_bits), rules.symmetries, strict=True))


@lru_cache(maxsize=8192)
def _images(rules: Rules, bits: int) -> tuple[int, ...]:
    cells = list(cells_in(bits))
    return tuple(sum([1 << symmetry[cell] for cell in cells]) for symmetry in rules.symmetries)

"""Positions that are rotations or reflections of each other."""

from functools import lru_cache

from ttt.board.cells import cells_in
from ttt.board.position import Position
from ttt.board.rules import Rules


def canonical(position: Position) -> tuple[Position, tuple[int, ...]]:
    """The one position that stands for all its twins, and the symmetry that leads to it."""
    rules = position.rules
    x_bits, o_bits, symmetry = min(
        zip(
            _images(rules, position.x_bits),
            _images(rules, position.o_bits),
            rules.symmetries,
            strict=True,
        )
    )
    twin = Position(rules, x_bits, o_bits, position.turn, position.winner, position.is_over)
    return twin, symmetry


@lru_cache(maxsize=8192)
def _images(rules: Rules, bits: int) -> tuple[int, ...]:
    cells = list(cells_in(bits))
    return tuple(sum([1 << symmetry[cell] for cell in cells]) for symmetry in rules.symmetries)

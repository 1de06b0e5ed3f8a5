"""Threats and forks: lines that a side could complete in a move or two."""

from collections import defaultdict

from ttt.board.cells import cells_in
from ttt.board.position import OTHER, Position


def gaps(position: Position, side: str, missing: int) -> list[tuple[int, ...]]:
    """The free cells of each line that `side` could complete with exactly `missing` marks."""
    own, other = position.bits_of(side), position.bits_of(OTHER[side])
    return [
        tuple(cells_in(line & ~own))
        for line in position.rules.line_masks
        if not line & other and (line & ~own).bit_count() == missing
    ]


def completing_cells(position: Position, side: str) -> tuple[int, ...]:
    """Where a mark of `side` would complete a line."""
    return tuple(sorted({cell for (cell,) in gaps(position, side, 1)}))


def threatening_cells(position: Position, side: str) -> dict[int, set[int]]:
    """Where a mark of `side` would leave a line one short, and the cells that then complete it."""
    threats = defaultdict(set)
    for one, another in gaps(position, side, 2):
        threats[one].add(another)
        threats[another].add(one)
    return dict(sorted(threats.items()))


def forking_cells(position: Position, side: str) -> tuple[int, ...]:
    """Where a mark of `side` would make two threats at once."""
    return tuple(cell for cell, ends in threatening_cells(position, side).items() if len(ends) > 1)

"""Threats and forks: lines that a side could complete in a move or two.

Under gravity a cell counts only once it can be played.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import permutations

from ttt.board.cells import cells_in
from ttt.board.position import Position
from ttt.node import OTHER


def gaps(position: Position, side: str, missing: int) -> list[tuple[int, ...]]:
    """The free cells of each line that `side` could complete with exactly `missing` marks."""
    own, other = position.bits_of(side), position.bits_of(OTHER[side])
    made = position.rules.k - missing
    return [
        tuple(cells_in(line & ~own))
        for line in position.rules.line_masks
        if (line & own).bit_count() == made and not line & other
    ]


@lru_cache(maxsize=256)  # A proof or a sample asks about each position several times running.
def completing_cells(position: Position, side: str) -> tuple[int, ...]:
    """Where a mark of `side` would complete a line now."""
    return tuple(cells_in(_last_gaps(position, side) & position.playable_bits))


def waiting_cells(position: Position, side: str) -> tuple[int, ...]:
    """Under gravity, where a mark of `side` would complete a line once the column reaches it."""
    if not position.rules.gravity:
        return ()
    return tuple(cells_in(_last_gaps(position, side) & ~position.playable_bits))


def opening_cells(position: Position, side: str) -> dict[int, int]:
    """Under gravity, where any mark lets `side` complete a line on top of it; and that top cell."""
    columns = position.rules.shape[-1]
    beneath = {cell + columns: cell for cell in waiting_cells(position, side)}
    return {cell: top for cell, top in beneath.items() if cell in position.moves}


def threatening_cells(position: Position, side: str) -> dict[int, set[int]]:
    """Where a mark of `side` would make a threat, and the cells that then complete a line."""
    playable, columns = position.moves, position.rules.shape[-1]
    threats = defaultdict(set)
    for pair in gaps(position, side, 2):
        for cell, end in permutations(pair):
            if cell in playable and (end in playable or end == cell - columns):
                threats[cell].add(end)
    for cell, top in opening_cells(position, side).items():
        threats[cell].add(top)
    return dict(sorted(threats.items()))


def forking_cells(position: Position, side: str) -> tuple[int, ...]:
    """Where a mark of `side` would make two threats at once."""
    return tuple(cell for cell, ends in threatening_cells(position, side).items() if len(ends) > 1)


def _last_gaps(position: Position, side: str) -> int:
    """As a bit set."""
    return sum({1 << cell for (cell,) in gaps(position, side, 1)})


def sensible_moves(position: Position) -> tuple[int, ...]:
    """The wins in one, or else the blocks, or else all moves. Under misère, the safe ones."""
    completing = completing_cells(position, position.turn)
    if position.rules.misere:
        return tuple(sorted({*position.moves} - {*completing})) or position.moves

    return completing or completing_cells(position, OTHER[position.turn]) or position.moves

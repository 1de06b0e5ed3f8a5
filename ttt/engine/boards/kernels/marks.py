"""Making and unmaking moves, and seeing lines that are one mark from complete."""

from ttt.engine.boards.arrays import BLOCKED, FIELD, FREE, NO_CELL, BoardState
from ttt.engine.boards.kernels.jit import kernel

SEVERAL = -2  # In place of a cell: there are two or more.
NEED, GAP = (1 << FIELD) - 1, 2 * FIELD  # A mask and a shift, for the fields of a line's state.


@kernel
def need_of(state: int, side: int) -> int:
    return (state >> (FIELD * side)) & NEED


@kernel
def _change(side: int, cell: int) -> int:
    """What a mark adds to the state of each line through it."""
    return (BLOCKED << (FIELD * (1 - side))) - (1 << (FIELD * side)) - (cell << GAP)


@kernel
def place(board: BoardState, side: int, cell: int) -> int:
    """Make a mark, and return the cell that it threatens to win on: or NO_CELL, or SEVERAL."""
    board.owner[cell] = side
    change, count, threat = _change(side, cell), board.pair_count[side], NO_CELL
    for i in range(board.starts[cell], board.starts[cell + 1]):
        line = board.through[i]
        board.state[line] = state = board.state[line] + change
        need = need_of(state, side)
        board.pairs[side, count] = line  # Always writing it is quicker than a branch.
        count += need == 2
        if need == 1 and threat != state >> GAP:
            threat = state >> GAP if threat == NO_CELL else SEVERAL
    board.pair_count[side] = count
    return threat


@kernel
def lift(board: BoardState, side: int, cell: int) -> None:
    """Take back the latest mark."""
    board.owner[cell] = FREE
    change, count = _change(side, cell), 0
    for i in range(board.starts[cell], board.starts[cell + 1]):
        line = board.through[i]
        count += need_of(board.state[line], side) == 2
        board.state[line] -= change
    board.pair_count[side] -= count


@kernel
def completing_cells(board: BoardState, side: int) -> tuple[int, bool]:
    """A cell that completes a line of `side` (or NO_CELL), and whether there is a second."""
    lowest, highest = NEED, NO_CELL
    for line in range(board.line_count):  # With no branch in it, this runs many lines at a time.
        state = board.state[line]
        is_short = need_of(state, side) == 1
        lowest = min(lowest, state >> GAP if is_short else NEED)
        highest = max(highest, state >> GAP if is_short else NO_CELL)
    return highest, lowest < highest


@kernel
def is_playable(board: BoardState, cell: int) -> bool:
    """Whether the cell is free and, under gravity, has no free cell beneath it."""
    beneath = cell + board.columns
    floats = board.gravity and beneath < board.cell_count and board.owner[beneath] == FREE
    return bool(board.owner[cell] == FREE and not floats)


@kernel
def is_short(board: BoardState, side: int, cell: int, need: int) -> bool:
    """Whether a line through this cell needs just so many marks."""
    for i in range(board.starts[cell], board.starts[cell + 1]):
        if need_of(board.state[board.through[i]], side) == need:
            return True
    return False

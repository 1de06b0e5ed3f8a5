"""A well-known recipe, exactly as it is usually told. It is said never to lose, but it can."""

from ttt.board import Position
from ttt.board.cells import cells_in
from ttt.board.threats import completing_cells
from ttt.node import OTHER, Moves
from ttt.starts import boards_only

TOP_LEFT, CENTRE = 0, 4


def blocker(position: Position) -> Moves:
    """Only ever blocks. Where the recipe is silent, every cell that fits is offered."""
    rules = boards_only(position, "blocker").rules
    # The recipe names cells that cannot be played under gravity, where it only blocks.
    shape = () if rules.gravity else rules.shape
    if position.is_over:
        return Moves()
    if shape == (3, 3) and position.ply == 1:
        return Moves([TOP_LEFT if position[CENTRE] else CENTRE])
    is_square = len(shape) == 2 and shape[0] == shape[1]
    if is_square and shape[0] > 3:
        return Moves(_block_big_square(position, shape[0]) or position.moves)
    return Moves(completing_cells(position, OTHER[position.turn]) or position.moves)


def _block_big_square(position: Position, n: int) -> list[int]:
    """First the two diagonals; then the open row or column in which they have most marks."""
    mine, theirs = position.sides

    def still_open(lines: list[range]) -> list[int]:
        masks = (sum(1 << cell for cell in line) for line in lines)
        return [mask for mask in masks if not mask & mine]

    targets = []
    if mine.bit_count() < 2:
        falling, rising = range(0, n * n, n + 1), range(n - 1, n * n - 1, n - 1)
        targets = still_open([falling, rising])
    if not targets:
        rows = [range(row * n, (row + 1) * n) for row in range(n)]
        columns = [range(column, n * n, n) for column in range(n)]
        lines = still_open(rows + columns)
        most = max(((line & theirs).bit_count() for line in lines), default=0)
        targets = [line for line in lines if (line & theirs).bit_count() == most]
    return sorted({cell for line in targets for cell in cells_in(line & ~theirs)})

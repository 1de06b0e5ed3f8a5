from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from ttt.variants.square import (
    EMPTY,
    FREE,
    LINES,
    drawn,
    free_cells,
    has_line,
    label,
    line_of,
    marked,
    rows_of,
)

Move = tuple[int, int]  # One of the nine boards, and a cell of it.
FULL = "-"

# For `guess`. They were chosen by the ratings of searches that played each other.
CHANCE_OF_A_CELL = 0.25  # That a given side gets a cell which is still free.
WORTH_OF_A_FREE_CHOICE = 2  # It multiplies the chance of the side that may play on any board.
CHANCE_OF_A_DRAW = 0.03


@dataclass(frozen=True)
class Ultimate:
    """Win three boards in a row. The cell that you mark names the board that your opponent must
    play in; if that one is won or full, any open board will do.
    """

    boards: tuple[str, ...] = (EMPTY,) * 9
    results: str = EMPTY  # For each board: its winner, FULL, or FREE while it is open.
    sent_to: int | None = None
    turn: str = "X"

    win_value = 100

    @property
    def moves(self) -> list[Move]:
        if self.is_over:
            return []
        allowed = free_cells(self.results) if self.sent_to is None else [self.sent_to]
        return [(board, cell) for board in allowed for cell in free_cells(self.boards[board])]

    def after(self, move: Move) -> Ultimate:
        board, cell = move
        square = marked(self.boards[board], cell, self.turn)
        boards = (*self.boards[:board], square, *self.boards[board + 1 :])
        results = self.results
        if has_line(square, self.turn):
            results = marked(results, board, self.turn)
        elif FREE not in square:
            results = marked(results, board, FULL)
        sent_to = cell if results[cell] == FREE else None
        return Ultimate(boards, results, sent_to, self.opponent)

    @property
    def opponent(self) -> str:
        return "O" if self.turn == "X" else "X"

    @property
    def is_over(self) -> bool:
        return has_line(self.results, self.opponent) or FREE not in self.results

    @property
    def utility(self) -> int:
        return -100 if has_line(self.results, self.opponent) else 0

    def guess(self) -> float:
        """Each side's chance of three boards in a row, if every cell fell to a side by lot."""
        mine, theirs = (
            chance_of_a_line([chance_of_a_board(board, side) for board in self.boards])
            for side in (self.turn, self.opponent)
        )
        if self.sent_to is None:
            mine *= WORTH_OF_A_FREE_CHOICE
        return self.win_value * (mine - theirs) / (mine + theirs + CHANCE_OF_A_DRAW)

    @property
    def rows(self) -> list[list[str]]:
        rows = [[""] * 9 for _ in range(9)]
        for board, square in enumerate(self.boards):
            for cell, mark in enumerate(square):
                row, column = self.place((board, cell))
                rows[row][column] = mark.strip(FREE)
        return rows

    @property
    def blocks(self) -> list[list[str]]:
        return rows_of(self.results)

    @property
    def final_line(self) -> list[tuple[int, int]]:
        return [self.place((board, cell)) for board in line_of(self.results) for cell in range(9)]

    def place(self, move: Move) -> tuple[int, int]:
        board, cell = move
        board_row, board_column = divmod(board, 3)
        row, column = divmod(cell, 3)
        return 3 * board_row + row, 3 * board_column + column

    def move_name(self, move: Move) -> str:
        return label(*self.place(move))

    def __str__(self) -> str:
        return drawn(self.rows)


def chance_of_a_line(chances: list[float]) -> float:
    """From the chance of each of nine places, as if the lines had nothing to do with each other."""
    of_none = 1.0
    for a, b, c in LINES:
        of_none *= 1 - chances[a] * chances[b] * chances[c]
    return 1 - of_none


@cache
def chance_of_a_board(square: str, side: str) -> float:
    if has_line(square, "O" if side == "X" else "X"):
        return 0
    chances = {side: 1, FREE: CHANCE_OF_A_CELL}
    return chance_of_a_line([chances.get(mark, 0) for mark in square])

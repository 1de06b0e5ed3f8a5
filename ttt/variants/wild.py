from __future__ import annotations

from dataclasses import dataclass

from ttt.variants.square import (
    EMPTY,
    FREE,
    drawn,
    free_cells,
    has_line,
    label,
    line_of,
    marked,
    rows_of,
)

Move = tuple[int, str]  # A cell, and the mark to write there.


@dataclass(frozen=True)
class Wild:
    """Either side may write X or O. Whoever makes a line of three, of either mark, wins."""

    square: str = EMPTY
    turn: str = "First"

    win_value = 100

    @property
    def moves(self) -> list[Move]:
        if self.is_over:
            return []
        return [(cell, mark) for cell in free_cells(self.square) for mark in "XO"]

    def after(self, move: Move) -> Wild:
        cell, mark = move
        other = "Second" if self.turn == "First" else "First"
        return Wild(marked(self.square, cell, mark), other)

    @property
    def is_won(self) -> bool:
        return has_line(self.square, "X") or has_line(self.square, "O")

    @property
    def is_over(self) -> bool:
        return self.is_won or FREE not in self.square

    @property
    def utility(self) -> int:
        return -100 if self.is_won else 0  # It was the other side that made the line.

    @property
    def rows(self) -> list[list[str]]:
        return rows_of(self.square)

    @property
    def final_line(self) -> list[tuple[int, int]]:
        return [divmod(cell, 3) for cell in line_of(self.square)]

    def place(self, move: Move) -> tuple[int, int]:
        cell, _ = move
        return divmod(cell, 3)

    def move_name(self, move: Move) -> str:
        _, mark = move
        return f"{label(*self.place(move))}={mark}"

    def __str__(self) -> str:
        return drawn(self.rows)

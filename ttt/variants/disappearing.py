from __future__ import annotations

from dataclasses import dataclass

from ttt.variants.square import EMPTY, LINES, drawn, label, marked, rows_of


@dataclass(frozen=True)
class Disappearing:
    """Three in a row wins, but a side's fourth mark removes its oldest, which is shown faded.
    Endless play is a draw.
    """

    xs: tuple[int, ...] = ()  # The cells of X's marks, oldest first.
    os: tuple[int, ...] = ()
    turn: str = "X"

    utility = -100  # The game ends only when the other side has made a line.
    win_value = 100

    @property
    def moves(self) -> list[int]:
        if self.is_over:
            return []
        return [cell for cell in range(9) if cell not in self.xs and cell not in self.os]

    def after(self, cell: int) -> Disappearing:
        if self.turn == "X":
            return Disappearing((*self.xs[-2:], cell), self.os, "O")
        return Disappearing(self.xs, (*self.os[-2:], cell), "X")

    @property
    def is_over(self) -> bool:
        last_movers = self.os if self.turn == "X" else self.xs
        return tuple(sorted(last_movers)) in LINES

    @property
    def rows(self) -> list[list[str]]:
        square = EMPTY
        for mark, cells in (("X", self.xs), ("O", self.os)):
            for cell in cells:
                goes_next = len(cells) == 3 and cell == cells[0] and not self.is_over
                square = marked(square, cell, mark.lower() if goes_next else mark)
        return rows_of(square)

    @property
    def final_line(self) -> list[tuple[int, int]]:
        return [self.place(cell) for cell in (self.os if self.turn == "X" else self.xs)]

    def place(self, cell: int) -> tuple[int, int]:
        return divmod(cell, 3)

    def move_name(self, cell: int) -> str:
        return label(*self.place(cell))

    def __str__(self) -> str:
        return drawn(self.rows)

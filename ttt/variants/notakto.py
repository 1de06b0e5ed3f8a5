from __future__ import annotations

from dataclasses import dataclass

from ttt.variants.square import EMPTY, drawn, free_cells, has_line, label, line_of, marked, rows_of


@dataclass(frozen=True)
class Notakto:
    """Both sides write X. Whoever makes a line of three loses."""

    square: str = EMPTY
    turn: str = "First"

    utility = 100  # The game ends only when the other side has made a line.
    win_value = 100

    @property
    def moves(self) -> list[int]:
        return [] if self.is_over else free_cells(self.square)

    def after(self, cell: int) -> Notakto:
        other = "Second" if self.turn == "First" else "First"
        return Notakto(marked(self.square, cell, "X"), other)

    @property
    def is_over(self) -> bool:
        return has_line(self.square, "X")

    @property
    def rows(self) -> list[list[str]]:
        return rows_of(self.square)

    @property
    def final_line(self) -> list[tuple[int, int]]:
        return [divmod(cell, 3) for cell in line_of(self.square)]

    def place(self, cell: int) -> tuple[int, int]:
        return divmod(cell, 3)

    def move_name(self, cell: int) -> str:
        return label(*self.place(cell))

    def __str__(self) -> str:
        return drawn(self.rows)

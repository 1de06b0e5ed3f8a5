"""Othello, also called Reversi. Copy this file, and change what you like.

ttt --board othello.py:Othello
"""

from dataclasses import dataclass

Move = int | str  # A cell, from 0 to 63 row by row, or PASS.

PASS = "pass"
FREE = "."
OTHER = {"X": "O", "O": "X"}
START = FREE * 24 + "...OX..." + "...XO..." + FREE * 24
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def ray(cell: int, down: int, across: int) -> list[int]:
    """The cells beyond this one in one direction, as far as the edge."""
    row, column = divmod(cell, 8)
    cells = []
    while 0 <= (row := row + down) < 8 and 0 <= (column := column + across) < 8:
        cells.append(8 * row + column)
    return cells


# For each cell, its rays that are long enough to trap a disc.
RAYS = [
    [cells for direction in DIRECTIONS if len(cells := ray(cell, *direction)) > 1]
    for cell in range(64)
]


@dataclass(frozen=True)
class Othello:
    """Place a disc so that it traps a straight run of the other side's against one of yours. All
    the trapped discs become yours. A side that cannot do so must pass. When neither can, whoever
    has more discs wins.
    """

    board: str = START
    turn: str = "X"

    win_value = 100

    def trapped(self, cell: int, side: str) -> list[int]:
        """The discs that `side` would turn over by playing in this free cell."""
        board, opponent, found = self.board, OTHER[side], []
        for cells in RAYS[cell]:
            if board[cells[0]] != opponent:
                continue
            for length, beyond in enumerate(cells):
                if board[beyond] == side:
                    found += cells[:length]
                if board[beyond] != opponent:
                    break
        return found

    def can_play(self, cell: int, side: str) -> bool:
        return self.board[cell] == FREE and bool(self.trapped(cell, side))

    @property
    def moves(self) -> list[Move]:
        cells = [cell for cell in range(64) if self.can_play(cell, self.turn)]
        return cells if cells or self.is_over else [PASS]

    def after(self, move: Move) -> "Othello":
        board = list(self.board)
        if move != PASS:
            for cell in [move, *self.trapped(move, self.turn)]:
                board[cell] = self.turn
        return Othello("".join(board), OTHER[self.turn])

    @property
    def is_over(self) -> bool:
        return not any(self.can_play(cell, side) for cell in range(64) for side in "XO")

    @property
    def utility(self) -> int:
        lead = self.board.count(self.turn) - self.board.count(OTHER[self.turn])
        if lead == 0:
            return 0
        return 100 if lead > 0 else -100

    def guess(self) -> float:
        # A corner can never be turned over, and a disc next to one tends to give it away.
        quarter = [
            [20, -3, 3, 2],
            [-3, -7, -1, -1],
            [3, -1, 1, 0],
            [2, -1, 0, 0],
        ]
        score = 0
        for cell, disc in enumerate(self.board):
            if disc != FREE:
                row, column = divmod(cell, 8)
                worth = quarter[min(row, 7 - row)][min(column, 7 - column)]
                score += worth if disc == self.turn else -worth
        return score / 2  # So that it never reaches the value of a win.

    @property
    def rows(self) -> list[list[str]]:
        marks = [disc.strip(FREE) for disc in self.board]
        return [marks[start : start + 8] for start in range(0, 64, 8)]

    def place(self, move: Move) -> tuple[int, int] | None:
        return None if move == PASS else divmod(move, 8)

    def move_name(self, move: Move) -> str:
        if move == PASS:
            return PASS
        row, column = divmod(move, 8)
        return f"{'abcdefgh'[column]}{row + 1}"

    def __str__(self) -> str:
        return "\n".join(self.board[start : start + 8] for start in range(0, 64, 8))

"""The peer for exact solving: easyAI's negamax with its transposition table, on bitboards.

The adapter gives easyAI everything it can use: moves are made and unmade in place, only the lines
through the last mark are checked, and the table's key is a pair of ints.
"""

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from ttt import Rules


class Bitboards(TwoPlayerGame):
    def __init__(self, rules: Rules) -> None:
        self.players, self.current_player = [None, None], 1
        self.cells, self.through = range(rules.size), rules.masks_through
        self.full = (1 << rules.size) - 1
        self.mine = self.theirs = 0
        self.has_lost = False

    def possible_moves(self) -> list[int]:
        taken = self.mine | self.theirs
        return [cell for cell in self.cells if not taken >> cell & 1]

    def make_move(self, cell: int) -> None:
        made = self.mine | 1 << cell
        self.mine, self.theirs = self.theirs, made
        for line in self.through[cell]:
            if made & line == line:
                self.has_lost = True
                break

    def unmake_move(self, cell: int) -> None:
        self.mine, self.theirs, self.has_lost = self.theirs ^ 1 << cell, self.mine, False

    def is_over(self) -> bool:
        return self.has_lost or self.mine | self.theirs == self.full

    def scoring(self) -> int:
        return -100 if self.has_lost else 0

    def ttentry(self) -> tuple[int, int]:
        return self.mine, self.theirs


def easyai_value(rules: Rules) -> float:
    """The value of the empty board, from a cold table."""
    search = Negamax(rules.size, win_score=100, tt=TranspositionTable())
    search(Bitboards(rules))
    return search.alpha

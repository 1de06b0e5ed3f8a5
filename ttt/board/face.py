"""How a board looks: its moves are its cells, in any number of dimensions."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ttt.board.cells import column_numbers, read_cell
from ttt.checks import IllegalMoveError
from ttt.node import Diagram, Face

if TYPE_CHECKING:
    from ttt.board.position import Position


class BoardFace(Face):
    node: "Position"
    may_be_cropped = True

    @cached_property
    def diagram(self) -> Diagram:
        marks = tuple([mark or "" for mark in self.node.marks])
        return Diagram(self.node.rules.plan, marks, line=self.node.final_line)

    def cell_of(self, move: int) -> int:
        return move

    @property
    def text(self) -> str:
        return self.node.text

    @property
    def game_name(self) -> str:
        return str(self.node.rules)

    @property
    def label(self) -> str:
        return self.text

    @property
    def heading(self) -> str:
        return self.rules_line if self.node.rules.misere else ""

    @property
    def rules_line(self) -> str:
        rules = self.node.rules
        return f"Misère: {rules.k} in a row loses." if rules.misere else f"{rules.k} in a row wins."

    @property
    def state(self) -> str:
        if self.node.winner:
            return f"{self.node.winner} wins"
        return "draw" if self.node.is_over else f"{self.node.turn} to move"

    @property
    def winner(self) -> str:
        return self.node.winner or "nobody"

    @property
    def how_to_move(self) -> str:
        return f"a cell such as {self.node.move_name(0)}"

    def read_move(self, given: Any) -> int:
        """Coordinates too. If the cell is taken, `after` says by whom."""
        return read_cell(self.node.rules, given)


class GravityFace(BoardFace):
    """Its players think in columns."""

    def target_of(self, cell: int) -> int:
        _, columns = self.node.rules.shape
        return next((free for free in self.node.moves if free % columns == cell % columns), cell)

    def in_reading_order(self) -> list[int]:
        _, columns = self.node.rules.shape
        return sorted(self.node.moves, key=lambda cell: cell % columns)

    @property
    def rules_line(self) -> str:
        return f"{super().rules_line} A mark drops to the foot of its column."

    @property
    def how_to_move(self) -> str:
        return f"a column from 1 to {self.node.rules.shape[1]}"

    def name_of(self, move: int) -> str:
        return self.in_words([move])

    def as_typed(self, move: int) -> str:
        return str(*column_numbers(self.node.rules, [move]))

    def in_words(self, moves: Sequence[int], most: int = 12) -> str:
        noun = "column" if len(moves) == 1 else "columns"
        return f"{noun} {', '.join(map(str, column_numbers(self.node.rules, moves)))}"

    def read_move(self, given: Any) -> int:
        if isinstance(given, str) and (named := re.fullmatch("column ([1-9][0-9]?)", given)):
            if int(named[1]) > self.node.rules.shape[1]:
                raise IllegalMoveError(f"There is no {given}. Use {self.how_to_move}.")
            return self.node.landing(int(named[1]) - 1)
        return super().read_move(given)

"""A student's way of writing boards and moves, and the way between it and a `Position`."""

from collections.abc import Hashable, Mapping, Sequence
from math import isqrt
from typing import Any

from ttt.board import Position, Rules
from ttt.board.rules import Shape, as_rules, shape_text
from ttt.checks import IllegalMoveError, is_whole, quote, without_numpy
from ttt.classroom.containers import as_code, filled, is_array, keys_of, rows_of
from ttt.reading.legality import from_marks

Marks = tuple[str | None, ...]  # "X", "O" or None for each cell, in a Position's order.

DEFAULTS = {
    "x": "X",
    "o": "O",
    "first_cell": 0,
    "bottom_up": False,
    "kept_in": None,
    "rules": None,
    "plays": None,
    "move_at": None,
}


class Notation:
    """What a `Form` knows. Its arguments are described there."""

    def __init__(
        self,
        empty: Any,
        *,
        x: Any = "X",
        o: Any = "O",
        first_cell: int = 0,
        bottom_up: bool = False,
        kept_in: str | None = None,
        rules: Rules | Shape | None = None,
        plays: Any = None,
        move_at: int | str | None = None,
    ) -> None:
        _check_settings(first_cell, bottom_up, kept_in, move_at)
        self.x, self.o, self.first_cell, self.bottom_up = x, o, first_cell, bottom_up
        self.kept_in, self.plays, self.move_at = kept_in, plays, move_at
        self.rules = None if rules is None else as_rules(rules)

        rows = rows_of(empty, are_marks_letters=_is_letter(x) and _is_letter(o))
        self._shape = (len(rows), len(rows[0])) if len(rows) > 1 else None
        self._blanks = [cell for row in rows for cell in row]
        self.empty = filled(empty, self._blanks)  # Our own copy, in which no row is shared.
        is_dict = isinstance(empty, Mapping)
        self._keys = [key for row in keys_of(empty) for key in row] if is_dict else []
        self._check_marks()
        self._meanings = dict.fromkeys(self._blanks) | {x: "X", o: "O"}
        self.own_side = self._side_named(plays)
        self._has_nan = any(cell != cell for cell in self._blanks)
        self._places: dict[tuple[int, ...], list[int]] = {}
        if self.rules:
            self.places(self.rules)

    # Boards.

    def board(self, position: Position) -> Any:
        """A new board, as the student writes it."""
        return self.written(position.marks, position.rules)

    def written(self, marks: Marks, rules: Rules) -> Any:
        cells = list(self._blanks)
        for place, mark in zip(self.places(rules), marks, strict=True):
            if mark:
                cells[place] = self.mark(mark)
        return filled(self.empty, cells)

    def mark(self, side: str) -> Any:
        return self.x if side == "X" else self.o

    def position(self, board: Any, rules: Rules | None = None, turn: str | None = None) -> Position:
        """The position that a student's board shows."""
        rules = rules or self.own_rules()
        marks = self.marks(board, rules)
        if marks is None:
            raise ValueError(f"{quote(board)} is not a board of {self}.")
        try:
            return from_marks(rules, marks, turn)
        except ValueError as error:
            raise ValueError(f"No game reaches {quote(board)}. {error}") from None

    def marks(self, board: Any, rules: Rules) -> Marks | None:
        """None if this is no board. A tuple or a flat copy, as for a cache, is still the board."""
        places, cells = self.places(rules), self._cells(board)
        if len(cells) != len(self._blanks):
            return None
        if self._has_nan:  # It equals nothing, not even itself.
            cells = [cell if cell == cell else self._blanks[0] for cell in cells]
        try:
            return tuple([self._meanings[cells[place]] for place in places])
        except (KeyError, TypeError):
            return None

    def foreign_marks(self, board: Any) -> tuple[Any, ...]:
        """What a board of the right size holds besides the form's marks and blanks."""
        cells, known = self._cells(board), list(self._meanings)
        if len(cells) != len(self._blanks):
            return ()
        return tuple(cell for cell in cells if cell == cell and cell not in known)

    def own_rules(self) -> Rules:
        """The rules where no position gives them. On a square board, a whole row wins."""
        if self.rules:
            return self.rules
        side = isqrt(len(self._blanks))
        unused = len(self._blanks) - side * side
        is_flat_square = self._shape is None and unused <= self.first_cell
        if self._shape == (side, side) or is_flat_square:
            return Rules(side)
        example = (
            f"{shape_text(self._shape)} k={min(4, *self._shape)}" if self._shape else "3x4 k=3"
        )
        raise ValueError(
            f"{self} does not say how the game is won. Add rules={example!r}, with your own k, and "
            f"'gravity' after it if marks fall.{self._hint_at_unused_cell(side * side)}"
        )

    def places(self, rules: Rules) -> list[int]:
        """For each cell of a Position, where the student stores it. An error if they do not fit."""
        if rules.shape not in self._places:
            self._check_fit(rules)
            unused = len(self._blanks) - rules.size
            self._places[rules.shape] = [
                unused + self._turned(cell, rules) for cell in range(rules.size)
            ]
        return self._places[rules.shape]

    # Moves.

    def move(self, cell: int, rules: Rules) -> Any:
        """A cell as the student writes it: a key, a number, (row, column), or a column."""
        row, column = divmod(self._turned(cell, rules), rules.shape[-1])
        if rules.gravity:
            return column + self.first_cell
        if self._keys:
            return self._keys[self.places(rules)[cell]]
        if self._shape:
            return row + self.first_cell, column + self.first_cell
        return self._turned(cell, rules) + self.first_cell

    def move_in(self, result: Any) -> Any:
        """The part of a result that `move_at` names. One with no such part is taken whole."""
        if self.move_at is None or not isinstance(result, Mapping | tuple | list):
            return result
        try:
            return result[self.move_at]  # type: ignore[index]
        except (LookupError, TypeError):
            return result

    def named_cell(self, answer: Any, position: Position) -> int | None:
        """The cell that an answer names, free or not. Of a full column, that is the top one."""
        rules, answer = position.rules, without_numpy(answer)
        rows, columns = rules.plan.grid[2:]
        if isinstance(answer, list):
            answer = tuple(answer)
        if isinstance(answer, str) and answer.isdecimal() and answer not in self._keys:
            answer = int(answer)
        if rules.gravity and is_whole(answer):
            column = answer - self.first_cell
            if not 0 <= column < columns:
                return None
            return next((cell for cell in position.moves if cell % columns == column), column)
        if self._keys and not isinstance(answer, bool):
            keys = [self._keys[place] for place in self.places(rules)]
            return keys.index(answer) if answer in keys else None
        if is_whole(answer) and 0 <= answer - self.first_cell < rules.size:
            return self._turned(answer - self.first_cell, rules)
        if isinstance(answer, tuple) and len(answer) == 2 and all(map(is_whole, answer)):
            row, column = (int(each) - self.first_cell for each in answer)  # They may be numpy's.
            if 0 <= row < rows and 0 <= column < columns:
                return self._turned(row * columns + column, rules)
        return None

    def cell(self, answer: Any, position: Position) -> int:
        """The legal move that an answer names, or an error in the student's own numbering."""
        cell = self.named_cell(answer, position)
        if cell is not None and cell in position.moves:
            return cell
        legal = ", ".join(repr(self.move(each, position.rules)) for each in position.moves[:12])
        raise IllegalMoveError(
            f"{quote(answer)} {self.why_illegal(cell, position)}. The legal moves are {legal}"
            + (" and more." if len(position.moves) > 12 else ".")
        )

    def why_illegal(self, cell: int | None, position: Position) -> str:
        if cell is None:
            return "is no move on this board"
        if position[cell] is None:
            return "would float above a free cell"
        if position.rules.gravity and position[cell % position.rules.shape[1]]:
            return "is a full column"
        return "is a taken cell"

    def settings(self) -> dict[str, Any]:
        """The keyword arguments that are not at their defaults."""
        given = {name: getattr(self, name) for name in DEFAULTS}
        given["rules"] = str(self.rules) if self.rules else None
        return {name: value for name, value in given.items() if value != DEFAULTS[name]}

    def __repr__(self) -> str:
        keywords = [f"{name}={value!r}" for name, value in self.settings().items()]
        return f"ttt.Form({', '.join([as_code(self.empty), *keywords])})"

    def _side_named(self, plays: Any) -> str | None:
        """By the student's own mark, or else as "X" or "O"."""
        if plays is None:
            return None
        for name, side in (self.x, "X"), (self.o, "O"), ("X", "X"), ("O", "O"):
            if isinstance(plays, Hashable) and plays == name:
                return side
        raise ValueError(f'plays must be "X", "O" or one of the two marks, not {quote(plays)}.')

    def _turned(self, cell: int, rules: Rules) -> int:
        """From rows that count down to the student's rows, or back."""
        if not self.bottom_up:
            return cell
        rows, columns = rules.plan.grid[2:]
        row, column = divmod(cell, columns)
        return (rows - 1 - row) * columns + column

    def _cells(self, board: Any) -> Sequence[Any]:
        if isinstance(board, Mapping):
            return [board[key] for key in self._keys if key in board]
        if isinstance(board, str):
            return board.replace("/", "").replace("\n", "")
        if is_array(board):
            return board.ravel().tolist() if board.size == len(self._blanks) else ()
        if not isinstance(board, list | tuple):
            return ()
        is_nested = self._shape is not None and len(board) == self._shape[0]
        if is_nested and all(hasattr(row, "__len__") for row in board):
            return [cell for row in board for cell in row]
        return board

    def _check_marks(self) -> None:
        for cell in (self.x, self.o, *self._blanks):
            if not isinstance(cell, Hashable):
                raise ValueError(f"{quote(cell)} cannot be a mark. Use a number, a string or None.")
        if self.x == self.o:
            raise ValueError(f"x and o must differ, but both are {quote(self.x)}.")
        for name, mark in (("x", self.x), ("o", self.o)):
            if mark in self._blanks:
                raise ValueError(
                    f"{name}={quote(mark)} is also in {quote(self.empty)}. Give the empty board, "
                    "and two marks that differ from its free cells."
                )
            if not self._can_hold(mark):
                raise ValueError(f"A cell of {quote(self.empty)} cannot hold {name}={quote(mark)}.")

    def _can_hold(self, mark: Any) -> bool:
        """A string holds only single characters, and an array only its own type."""
        try:
            cells = self._cells(filled(self.empty, [mark] * len(self._blanks)))
        except (TypeError, ValueError, OverflowError):
            return False
        return list(cells) == [mark] * len(self._blanks)

    def _check_fit(self, rules: Rules) -> None:
        if self._shape:
            fits, size = self._shape == rules.shape, f"is {shape_text(self._shape)}"
        else:
            unused = len(self._blanks) - rules.size
            fits, size = 0 <= unused <= self.first_cell, f"has {len(self._blanks)} cells"
        if not fits or len(rules.shape) > 2:
            raise ValueError(
                f"The board of {self} {size}, but this game is on {shape_text(rules.shape)}."
                + self._hint_at_unused_cell(rules.size)
            )

    def _hint_at_unused_cell(self, size: int) -> str:
        if self._shape is None and len(self._blanks) == size + 1 and self.first_cell == 0:
            return " If cell 0 is not used, add first_cell=1."
        return ""


def _check_settings(first_cell: Any, bottom_up: Any, kept_in: Any, move_at: Any) -> None:
    if not (move_at is None or is_whole(move_at) or isinstance(move_at, str)):
        raise ValueError(f"move_at must be an index or a key, not {quote(move_at)}.")
    if not is_whole(first_cell) or first_cell not in (0, 1):
        raise ValueError(f"first_cell must be 0 or 1, not {quote(first_cell)}.")
    if not isinstance(bottom_up, bool):
        raise ValueError(f"bottom_up must be True or False, not {quote(bottom_up)}.")
    is_dotted = isinstance(kept_in, str) and all(map(str.isidentifier, kept_in.split(".")))
    if kept_in is not None and not is_dotted:
        raise ValueError(
            f'kept_in must be a name in quotes, such as "board" or "self.cells", '
            f"not {quote(kept_in)}."
        )


def _is_letter(mark: Any) -> bool:
    return isinstance(mark, str) and len(mark) == 1

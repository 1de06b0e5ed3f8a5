"""The containers in which students keep a board: lists, tuples, a string, a dict, an array."""

from collections.abc import Mapping, Sequence
from typing import Any

from ttt.checks import quote
from ttt.node import MAX_CELLS

_ROW_BREAKS = "\n/"


def is_array(board: Any) -> bool:
    """By its type, since a mock has every attribute."""
    return hasattr(type(board), "tolist") and getattr(board, "ndim", 0) > 0


def rows_of(board: Any, *, are_marks_letters: bool = True) -> list[list[Any]]:
    """The cells as they are stored. A flat board is one row."""
    if is_array(board) and board.size <= MAX_CELLS + 1:
        board = board.tolist()
    if isinstance(board, Mapping):
        rows = [[board[key] for key in row] for row in keys_of(board)]
    elif isinstance(board, str):
        rows = [list(row) for row in board.replace("/", "\n").strip("\n").split("\n")]
    elif not isinstance(board, list | tuple):
        rows = []
    elif any(_is_row(part, are_marks_letters) for part in board):
        rows = [list(part) if _is_row(part, are_marks_letters) else [] for part in board]
    else:
        rows = [list(board)]
    count = sum(map(len, rows))
    is_a_grid = len(set(map(len, rows))) == 1 and 0 < count <= MAX_CELLS + 1
    if not is_a_grid or any(_is_row(cell, False) for row in rows for cell in row):
        raise ValueError(
            f"{quote(board)} is not a board. Give a list of cells, a list of equal rows, a dict, "
            f"a string or an array, with 1 to {MAX_CELLS} cells."
        )
    return rows


def keys_of(board: Mapping[Any, Any]) -> list[list[Any]]:
    """Keys such as (row, column) say where they are. Others go in the order of writing."""
    if not board or not all(isinstance(key, tuple) and len(key) == 2 for key in board):
        return [list(board)]
    rows = sorted({row for row, _ in board})
    return [sorted(key for key in board if key[0] == row) for row in rows]


def filled(empty: Any, cells: Sequence[Any]) -> Any:
    """A new board of the same build as `empty`, which holds `cells`."""
    if isinstance(empty, Mapping):
        keys = [key for row in keys_of(empty) for key in row]
        return {**empty, **dict(zip(keys, cells, strict=True))}
    if is_array(empty):
        board = empty.copy()
        board.flat[:] = cells
        return board
    if isinstance(empty, str):
        rest = iter(cells)
        return "".join(each if each in _ROW_BREAKS else next(rest) for each in empty)
    kind = tuple if isinstance(empty, tuple) else list
    if len(empty) == len(cells) and not _is_row(empty[0], False):
        return kind(cells)
    width = len(cells) // len(empty)
    return kind(filled(row, cells[at * width : (at + 1) * width]) for at, row in enumerate(empty))


def as_code(board: Any) -> str:
    """Python that makes this board, kept short where it repeats itself."""
    if is_array(board):
        kind = "" if board.dtype.kind in "ifb" else f", dtype={_dtype_name(board)!r}"
        if len(set(map(repr, board.ravel().tolist()))) == 1:
            return f"np.full({board.shape}, {_cell_code(board.ravel().tolist()[0])}{kind})"
        return f"np.array({board.tolist()}{kind})"
    if isinstance(board, Mapping) or len(board) == 1:
        return repr(board)
    if len(set(map(repr, board))) > 1:
        return repr(board)
    if isinstance(board, str):
        return f"{board[0]!r} * {len(board)}"
    first = as_code(board[0]) if _is_row(board[0], False) else _cell_code(board[0])
    return f"({first},) * {len(board)}" if isinstance(board, tuple) else f"[{first}] * {len(board)}"


def _cell_code(cell: Any) -> str:
    return repr(cell) if cell == cell else "np.nan"


def _dtype_name(array: Any) -> str:
    return "object" if array.dtype.kind == "O" else str(array.dtype)


def _is_row(part: Any, may_be_text: bool) -> bool:
    if isinstance(part, str):
        return may_be_text and len(part) > 1 and len(set(part)) == 1  # As in ["...", "...", "..."].
    return isinstance(part, list | tuple) or is_array(part)

"""What a node looks like on the page: its cells, their marks, and where each move is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ttt.board import Position, Rules
from ttt.board.rules import MAX_CELLS
from ttt.checks import quote
from ttt.formats.grids import Rows
from ttt.game import Game
from ttt.search.node import Move, Node


@dataclass(frozen=True)
class Face:
    """Cells are numbered as on a board. A game without a grid has only `unplaced` moves."""

    plan: Rules | None = None  # A board of the same shape, which lays the cells out and names them.
    marks: Sequence[str] = ()  # "" is a free cell.
    moves_at: Mapping[int, Sequence[Move]] = field(default_factory=dict)
    unplaced: Sequence[Move] = ()  # Such as a pass.
    blocks: Rows = ()
    last: int | None = None  # Where the last move was made.
    line: Sequence[int] = ()  # The cells that ended the game.
    is_over: bool = False
    fault: str = ""  # Why a game that meant to have a grid is shown as text.

    def target_of(self, cell: int) -> int:
        """The cell that a click on this one means. Under gravity, it is where a mark would land."""
        if self.plan is None or not self.plan.gravity:
            return cell
        _, columns = self.plan.shape
        return next((free for free in self.moves_at if free % columns == cell % columns), cell)


def face_of(game: Game) -> Face:
    node = game.position
    if isinstance(node, Position):
        return _board_face(node, last=game.moves[-1] if game.moves else None)
    if "rows" not in dir(node) or "place" not in dir(node):
        return Face(unplaced=_moves(node), is_over=node.is_over)
    try:
        return _grid_face(game)
    except Exception as error:  # The game can still be played, by its text.
        said = f"Cannot draw its grid: {type(error).__name__}: {error}"
        return Face(unplaced=_moves(node), is_over=node.is_over, fault=said)


def _board_face(position: Position, last: int | None) -> Face:
    return Face(
        plan=_plan(position.rules.shape, position.rules.gravity),
        marks=[mark or "" for mark in position.marks],
        moves_at={cell: [cell] for cell in position.moves},
        last=last,
        line=position.final_line,
        is_over=position.is_over,
    )


def _grid_face(game: Game) -> Face:
    node = game.position
    rows = _as_rectangle(node.rows)
    plan = _plan((len(rows), len(rows[0])))
    moves_at: dict[int, list[Move]] = {}
    unplaced = []
    for move in _moves(node):
        cell = _cell_of(node, move, plan)
        if cell is None:
            unplaced.append(move)
        else:
            moves_at.setdefault(cell, []).append(move)
    blocks = _as_rectangle(node.blocks) if "blocks" in dir(node) else []
    if blocks and (len(rows) % len(blocks) or len(rows[0]) % len(blocks[0])):
        raise ValueError("its blocks do not divide its rows equally.")
    return Face(
        plan=plan,
        marks=[mark for row in rows for mark in row],
        moves_at=moves_at,
        unplaced=unplaced,
        blocks=blocks,
        last=_cell_of(game.positions[-2], game.moves[-1], plan) if game.moves else None,
        is_over=node.is_over,
    )


def _moves(node: Node) -> tuple[Move, ...]:
    return () if node.is_over else tuple(node.moves)


def _as_rectangle(given: Any) -> list[list[str]]:
    """Short rows are filled up with free cells."""
    rows = [["" if mark is None else str(mark).strip() for mark in row] for row in given]
    width = max(map(len, rows), default=0)
    if not 0 < len(rows) * width <= MAX_CELLS:
        raise ValueError(f"it has {len(rows) * width:,} cells, and a grid has 1 to {MAX_CELLS}.")
    return [row + [""] * (width - len(row)) for row in rows]


def _cell_of(node: Any, move: Move, plan: Rules) -> int | None:
    """None for a move that is made at no cell."""
    place = node.place(move)
    if place is None:
        return None
    try:
        row, column = place
    except (TypeError, ValueError):
        raise ValueError(f"place({quote(move)}) gave {quote(place)}, not (row, column).") from None
    rows, columns = plan.shape
    return int(row * columns + column) if 0 <= row < rows and 0 <= column < columns else None


@lru_cache(maxsize=64)
def _plan(shape: tuple[int, ...], gravity: bool = False) -> Rules:
    return Rules(shape, k=1, gravity=gravity)

"""Every position and every game of a small board: counted by `census`, listed by `positions`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from html import escape
from itertools import chain
from math import factorial
from operator import and_
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ttt.analysis.arguments import start_of, table_of
from ttt.board import DRAW, LOSS, WIN, Position, Rules, as_rules
from ttt.board.cells import Cells, cells_in
from ttt.board.position import check_position
from ttt.board.rules import Shape
from ttt.checks import check_seconds, is_whole
from ttt.engine import evaluate
from ttt.engine.tables import Keys, Table
from ttt.search.outcomes import Outcome, best_moves
from ttt.work import progress

GAMES = ["x_wins", "o_wins", "draws"]
VALUES = ["won_by_x", "won_by_o", "drawn"]
_HEADINGS = {
    "Positions": ["positions", "classes", "finished"],
    "Positions by result with best play": VALUES,
    "Games that end at this ply": GAMES,
    "Orders of moves": ["tree_nodes"],
}


@dataclass(frozen=True, eq=False, repr=False)
class Census:
    """The counts for games that X starts. `by_ply` has a row for each ply, and these columns:

    positions, classes:  the positions, and how many differ under rotation and reflection
    finished:            the positions in which the game is over
    won_by_x, won_by_o, drawn:  the positions by their result with best play
    x_wins, o_wins, draws:      the games that end at this ply, by result
    tree_nodes:          the orders of moves of this length, which is what plain minimax visits
    """

    rules: Rules
    by_ply: pd.DataFrame

    @property
    def positions(self) -> int:
        return self._total("positions")

    @property
    def classes(self) -> int:
        return self._total("classes")

    @property
    def games(self) -> int:
        return self._total(*GAMES)

    @property
    def tree_nodes(self) -> int:
        return self._total("tree_nodes")

    def _total(self, *columns: str) -> int:
        return sum(int(self.by_ply[column].sum()) for column in columns)

    def _summary(self) -> str:
        return (
            f"{self.rules}: {self.positions:,} positions in {self.classes:,} classes, "
            f"{self.games:,} games, {self.tree_nodes:,} tree nodes"
        )

    def __repr__(self) -> str:
        return f"<Census of {self._summary()}>"

    def _repr_html_(self) -> str:
        table = pd.concat({name: self.by_ply[under] for name, under in _HEADINGS.items()}, axis=1)
        return f"<p><b>{escape(self._summary())}</b></p>{counts_html(table, total=True)}"


def counts_html(table: pd.DataFrame, total: bool) -> str:
    """Whole numbers with their thousands marked, and if wanted a last row of totals."""
    corner: Any = [None] * (table.columns.nlevels - 1) + [table.index.name]
    table = table.rename(index=lambda label: f"{label:,}" if is_whole(label) else label)
    if total:
        table = pd.concat([table, table.sum().to_frame("all").T])
    texts = table.astype(object).map(lambda count: "too many" if pd.isna(count) else f"{count:,}")
    return texts.rename_axis(index=None, columns=corner).to_html(border=0, justify="center")


def census(
    rules: Rules | Shape | None = None, *, k: int | None = None, misere: bool = False
) -> Census:
    """Count the positions and games of a board of up to 16 cells; 3x3 if left out."""
    rules = as_rules(rules, k, misere)
    table = table_of(rules)
    rows = [_count(table, ply) for ply in range(len(table.starts) - 1)]
    return Census(rules, pd.DataFrame(rows).rename_axis("ply"))


def _count(table: Table, ply: int) -> dict[str, int]:
    rows = slice(*table.starts[ply : ply + 2])
    twins, is_over = table.classes.twins[rows], table.classes.is_over[rows]
    nodes = table.classes.paths[rows] * twins
    for_x = table.classes.value[rows] * (-1 if ply % 2 else 1)
    counts = {
        "positions": twins.sum(),
        "classes": len(twins),
        "finished": twins[is_over].sum(),
        "won_by_x": twins[for_x == WIN].sum(),
        "won_by_o": twins[for_x == LOSS].sum(),
        "drawn": twins[for_x == DRAW].sum(),
        "x_wins": nodes[is_over & (for_x == WIN)].sum(),
        "o_wins": nodes[is_over & (for_x == LOSS)].sum(),
        "draws": nodes[is_over & (for_x == DRAW)].sum(),
        "tree_nodes": nodes.sum(),
    }
    return {name: int(count) for name, count in counts.items()}


PIECE = 1 << 16  # The rows in one piece of a text column.
COLUMNS = {
    "text": "str",
    "turn": "str",
    "rules": "str",
    "ply": "int32",
    "is_over": "bool",
    "value": "int32",
    "plies": "Int32",
    "best_moves": "object",
    "symmetry_class": "str",
    "paths": "object",  # A big board overflows any fixed width.
}


def positions(
    rules_or_positions: Rules | Shape | Position | Iterable[Position] | None = None,
    *,
    k: int | None = None,
    misere: bool = False,
    seconds: float = 60,
) -> pd.DataFrame:
    """Every position of games that X starts, or just those given, each solved within `seconds`.

    text, turn, rules:  what `ttt.read_positions` needs to read a saved table back
    value, plies:       for the side to move; `plies` is missing for a draw
    best_moves:         the quickest wins, or else the draws, or else the slowest losses
    symmetry_class:     the text of the one position that stands for all rotations and reflections
    paths:              the orders of moves that lead here
    """
    check_seconds(seconds)
    given: Any = rules_or_positions
    if isinstance(given, Position):
        given = [given]
    elif isinstance(given, Iterable) and not isinstance(given, str):
        given = list(given)
    is_a_shape = not isinstance(given, list) or (len(given) > 0 and all(map(is_whole, given)))
    if is_a_shape:
        return _whole_board(as_rules(given, k, misere))
    by_rules: dict[Rules, list[Position]] = {}  # Taken together, they need each table only once.
    for position in given:
        rules = start_of(check_position(position), k, misere).rules
        by_rules.setdefault(rules, []).append(position)
    solved = {}
    with progress("Solving", "positions", len(given)) as job:
        for position in chain(*by_rules.values()):
            solved[position] = _row(position, seconds)
            job.advance()
    rows = [solved[position] for position in given]
    return pd.DataFrame(rows, columns=list(COLUMNS), dtype=object).astype(COLUMNS).infer_objects()


def _row(position: Position, seconds: float) -> tuple[object, ...]:
    if position.is_over:
        moves, outcome = Cells(), Outcome(position.utility, 0 if position.winner else None)
    else:
        outcomes = evaluate(position, seconds=seconds)
        moves = Cells(best_moves(outcomes))
        outcome = outcomes[moves[0]]
    identity = (position.text, position.turn, str(position.rules), position.ply, position.is_over)
    twin, _ = position.canonical()
    return (*identity, outcome.value, outcome.plies, moves, twin.text, _paths(position))


def _paths(position: Position) -> int:
    """Each side's marks may come in any order, except that a line has to be completed last."""
    to_move, moved = position.sides
    orders = factorial(to_move.bit_count()) * factorial(moved.bit_count())
    lines = [line for line in position.rules.line_masks if moved & line == line]
    if not lines:
        return orders
    could_be_last = reduce(and_, lines)  # The cells that lie on every complete line.
    return orders * could_be_last.bit_count() // moved.bit_count()


def _whole_board(rules: Rules) -> pd.DataFrame:
    table = table_of(rules)
    with progress("Listing", "columns", len(COLUMNS)) as job:
        columns = {}
        for name, column in zip(COLUMNS, _columns(table), strict=True):
            columns[name] = column
            job.advance()
    return pd.DataFrame(columns, copy=False)


def _columns(table: Table) -> Iterator[Any]:
    rules, classes, (keys, rows, best) = table.rules, table.classes, table.positions()
    by_ply = np.bincount(classes.ply, classes.twins).astype(int).tolist()
    yield _texts(rules, keys)
    yield _runs([("O" if ply % 2 else "X", count) for ply, count in enumerate(by_ply)])
    yield _runs([(str(rules), count) for count in by_ply])
    yield classes.ply.astype(np.int32)[rows]
    yield classes.is_over[rows]
    yield classes.value.astype(np.int32)[rows]
    yield pd.arrays.IntegerArray(classes.plies.astype(np.int32)[rows], classes.value[rows] == DRAW)
    sets = np.empty(1 << rules.size, object)
    for bits in pd.unique(best).tolist():
        sets[bits] = Cells(cells_in(bits))
    yield pd.Series(sets[best], dtype=object, copy=False)
    yield _texts(rules, classes.keys[rows])
    yield classes.paths[rows]


# The text columns are built in Arrow's form, which pandas keeps: as Python strings, each column of
# 4x4 would take 780 MB. Their pieces share what they can.


def _texts(rules: Rules, keys: Keys) -> Any:
    """`Position.text` for many keys at once: the empty board's, with the marks written in."""
    empty = np.frombuffer(rules.start().text.encode(), np.uint8)
    marked = np.zeros((1 << rules.size, len(empty)), np.uint8)  # [set of cells, letter]: 1 or 0
    for cell, place in enumerate(np.flatnonzero(empty == ord("."))):
        marked[:, place] = (np.arange(len(marked)) >> cell) & 1
    with_x, plus_o = empty + marked * (ord("X") - ord(".")), marked * (ord("O") - ord("."))
    starts, pieces = pa.py_buffer(np.arange(PIECE + 1, dtype=np.int64) * len(empty)), []
    for piece in np.split(keys, range(PIECE, len(keys), PIECE)):
        letters = with_x.take(piece >> 16, axis=0) + plus_o.take(piece & 0xFFFF, axis=0)
        pieces.append(pa.LargeStringArray.from_buffers(len(piece), starts, pa.py_buffer(letters)))
    return pa.chunked_array(pieces).to_pandas()


def _runs(runs: list[tuple[str, int]]) -> Any:
    """Each text, so many times."""
    full = {text: pa.repeat(pa.scalar(text, pa.large_string()), PIECE) for text in dict(runs)}
    pieces = [full[text][: count - at] for text, count in runs for at in range(0, count, PIECE)]
    return pa.chunked_array(pieces).to_pandas()

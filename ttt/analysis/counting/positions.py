"""`positions`: every position of a small board, or those given, as a table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain
from math import factorial
from operator import and_
from time import monotonic
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ttt.analysis.arguments import start_of
from ttt.board import DRAW, Position, Rules
from ttt.board.cells import cells_in
from ttt.board.rules import Shape
from ttt.checks import check_seconds, is_whole
from ttt.engine import Keys, Table, evaluate, table_of
from ttt.node import OTHER, Moves
from ttt.search.outcomes import Outcome, best_moves
from ttt.starts import board_rules, boards_only
from ttt.work import progress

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
    "keeping_moves": "object",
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
    keeping_moves:      all the moves that keep the value, however slowly
    """
    check_seconds(seconds)
    given: Any = rules_or_positions
    if isinstance(given, Position):
        given = [given]
    elif isinstance(given, Iterable) and not isinstance(given, str) and not hasattr(given, "after"):
        given = list(given)
    is_a_shape = not isinstance(given, list) or (len(given) > 0 and all(map(is_whole, given)))
    if is_a_shape:
        return _whole_board(board_rules(given, "positions", k, misere))
    by_rules: dict[Rules, list[Position]] = {}  # Taken together, they need each table only once.
    for position in given:
        rules = start_of(boards_only(position, "positions"), k, misere).rules
        by_rules.setdefault(rules, []).append(position)
    solved = {}
    with progress("Solving", "positions", len(given)) as job:
        for position in chain(*by_rules.values()):
            solved[position] = _row(position, seconds)
            job.advance()
    rows = [solved[position] for position in given]
    return pd.DataFrame(rows, columns=list(COLUMNS), dtype=object).astype(COLUMNS).infer_objects()


def _row(position: Position, seconds: float) -> tuple[object, ...]:
    outcomes = evaluate(position, seconds=seconds)
    best = Moves(best_moves(outcomes))
    if position.is_over:
        outcome = Outcome(position.utility, 0 if position.winner else None)
    else:
        outcome = outcomes[best[0]]
    keeping = Moves(move for move in outcomes if outcomes[move].value == outcome.value)
    identity = (position.text, position.turn, str(position.rules), position.ply, position.is_over)
    twin, _ = position.canonical()
    paths = _paths_of_drops(position, seconds) if position.rules.gravity else _paths(position)
    return (*identity, outcome.value, outcome.plies, best, twin.text, paths, keeping)


def _paths(position: Position) -> int:
    """Each side's marks may come in any order, except that a line has to be completed last."""
    to_move, moved = position.sides
    orders = factorial(to_move.bit_count()) * factorial(moved.bit_count())
    lines = [line for line in position.rules.line_masks if moved & line == line]
    if not lines:
        return orders
    could_be_last = reduce(and_, lines)  # The cells that lie on every complete line.
    return orders * could_be_last.bit_count() // moved.bit_count()


def _paths_of_drops(position: Position, seconds: float) -> int:
    """Under gravity: the ways to take the marks off by turns, each from the top of its column."""
    deadline = monotonic() + seconds
    rules, marks, mover = position.rules, position.marks, OTHER[position.turn]
    _, width = rules.shape
    stacks = tuple("".join(filter(None, marks[column::width])) for column in range(width))
    taken, moved = position.x_bits | position.o_bits, position.bits_of(mover)
    on_top = taken & ~(taken << width)
    lines = [line for line in rules.line_masks if moved & line == line]
    columns = [cell % width for cell in cells_in(reduce(and_, lines, on_top))]  # A line comes last.
    ways = Counter({stacks: 1})
    for _ in range(position.ply):
        earlier: Counter[tuple[str, ...]] = Counter()
        for stacks, count in ways.items():
            if monotonic() > deadline:
                raise TimeoutError(f"Its paths were not counted in {seconds:g} s. Raise seconds.")
            for at in columns:
                if stacks[at].startswith(mover):
                    # Sorted, since where a stack stands no longer matters.
                    left = sorted((*stacks[:at], stacks[at][1:], *stacks[at + 1 :]))
                    earlier[tuple(left)] += count
        ways, mover, columns = earlier, OTHER[mover], list(range(width))
    return ways.total()


def _whole_board(rules: Rules) -> pd.DataFrame:
    table = table_of(rules)
    with progress("Listing", "columns", len(COLUMNS)) as job:
        columns = {}
        for name, column in zip(COLUMNS, _columns(table), strict=True):
            columns[name] = column
            job.advance()
    return pd.DataFrame(columns, copy=False)


def _columns(table: Table) -> Iterator[Any]:
    rules, classes, (keys, rows, best, keeping) = table.rules, table.classes, table.positions()
    by_ply = np.bincount(classes.ply, classes.twins).astype(int).tolist()
    yield _texts(rules, keys)
    del keys  # On 4x4 each such array is 40 MB of the gigabyte that all this may take.
    yield _runs([("O" if ply % 2 else "X", count) for ply, count in enumerate(by_ply)])
    yield _runs([(str(rules), count) for count in by_ply])
    yield classes.ply.astype(np.int32)[rows]
    yield classes.is_over[rows]
    yield classes.value.astype(np.int32)[rows]
    yield pd.arrays.IntegerArray(classes.plies.astype(np.int32)[rows], classes.value[rows] == DRAW)
    sets = np.empty(1 << rules.size, object)
    for bits in {*pd.unique(best).tolist(), *pd.unique(keeping).tolist()}:
        sets[bits] = Moves(cells_in(bits))
    yield pd.Series(sets[best], dtype=object, copy=False)
    del best
    yield _texts(rules, classes.keys[rows])
    yield classes.paths[rows]
    del rows
    yield pd.Series(sets[keeping], dtype=object, copy=False)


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

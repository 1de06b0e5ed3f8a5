"""A board's unfinished positions as data to learn from: all of them as arrays, or a sample."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttt.analysis.arguments import Start, start_of
from ttt.board import Position
from ttt.checks import check_whole, seeded
from ttt.engine import table_of
from ttt.starts import boards_only
from ttt.work import progress

O_BITS = 16  # In the table's key of a position, X's cells lie above this many bits of O's.


class TrainingSet(NamedTuple):
    """A row for each unfinished position of games that X starts, by the number of its marks."""

    boards: NDArray[np.int8]  # In the board's shape: 1 for X, -1 for O, 0 for a free cell.
    legal: NDArray[np.bool_]  # By cell number.
    values: NDArray[np.float32]  # Of a move on each cell, for its maker; NaN if it is not legal.

    @property
    def turns(self) -> NDArray[np.int8]:
        """1 where X is to move, and -1 where O is."""
        x_lead = self.boards.reshape(len(self.boards), -1).sum(axis=1, dtype=np.int8)
        return np.where(x_lead == 0, 1, -1).astype(np.int8)


def training_set(rules: Start = None, *, k: int | None = None, misere: bool = False) -> TrainingSet:
    """Every unfinished position of a board, with its legal moves and each move's exact value."""
    board = _empty_board(start_of(rules, k, misere), "training_set").rules
    table = table_of(board)
    keys, rows, *_ = table.positions()
    is_open = ~table.classes.is_over[rows]
    open_keys, is_xs_turn = keys[is_open], table.classes.ply[rows][is_open] % 2 == 0
    order = np.argsort(keys)
    sorted_keys, sorted_values = keys[order], table.classes.value[rows][order]

    boards = np.zeros((len(open_keys), board.size), np.int8)
    values = np.full(boards.shape, np.nan, np.float32)
    with progress("Listing moves", "cells", board.size) as job:
        for cell in range(board.size):
            x_bit, o_bit = np.uint32(1 << (cell + O_BITS)), np.uint32(1 << cell)
            boards[(open_keys & x_bit) > 0, cell] = 1
            boards[(open_keys & o_bit) > 0, cell] = -1
            after = open_keys | np.where(is_xs_turn, x_bit, o_bit)
            found = np.minimum(sorted_keys.searchsorted(after), len(keys) - 1)
            # Under gravity a mark on a free cell may float, and then no such position is listed.
            is_legal = (boards[:, cell] == 0) & (sorted_keys[found] == after)
            values[is_legal, cell] = -sorted_values[found[is_legal]]
            job.advance()
    return TrainingSet(boards.reshape(-1, *board.shape), ~np.isnan(values), values)


def sample_of(start: Position, count: int, seed: int | None) -> list[Position]:
    """Different unfinished positions of the board, each as likely as any other; or all it has."""
    count, chance = check_whole("sample", count, 1), seeded(seed)
    rules = _empty_board(start, "sample").rules
    table = table_of(rules)
    keys, rows, *_ = table.positions()
    open_keys = keys[~table.classes.is_over[rows]]
    picks = chance.sample(range(len(open_keys)), min(count, len(open_keys)))
    positions = []
    for key in open_keys[sorted(picks)].tolist():
        x_bits, o_bits = divmod(key, 1 << O_BITS)
        turn = "X" if x_bits.bit_count() == o_bits.bit_count() else "O"
        positions.append(Position(rules, x_bits, o_bits, turn, winner=None, is_over=False))
    return positions


def _empty_board(start: object, call: str) -> Position:
    board = boards_only(start, call)
    if board != board.rules.start():
        raise ValueError(
            f'{call} covers the games that X starts on an empty board. Give it "{board.rules}" '
            "in place of a position."
        )
    return board

"""Exact questions about a board with gravity that fits in 64 bits, such as Connect Four's."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import getitem
from typing import Any

import numpy as np

from ttt.board import Position, Rules
from ttt.board.cells import cells_in
from ttt.board.threats import completing_cells
from ttt.engine.boards import arrays, weights
from ttt.engine.boards.arrays import KEPT_DATA, NO_LIMIT, RECENT_DATA, SLICE, Array
from ttt.engine.boards.decisions import Decider, Decision
from ttt.engine.boards.loading import Kernel
from ttt.engine.boards.proof_table import MAX_TABLE_BYTES
from ttt.work import Task, current_watch

MAX_ROWS = 19  # So that a run of four can be found by shifts of under 64 bits.
REACHES = 1  # As in the kernel.


def fits_in_bits(rules: Rules) -> bool:
    """Each column needs one bit more than its cells."""
    if not rules.gravity or rules.misere:
        return False
    rows, columns = rules.shape
    return (rows + 1) * columns <= 64 and rows <= MAX_ROWS


class DropTable:
    """Bounds on the scores of positions. They are true for ever, and threads may share them."""

    def __init__(self, rules: Rules, slots: int = 2 << KEPT_DATA) -> None:
        self.rules, self.entries = rules, 0
        # A slot's place has to tell the bits of its hash that the entry has no room for.
        self.table = np.zeros(slots, np.int64)
        # Each thread has its own, so that it stays in that core's cache.
        self._recent: dict[int, Array] = defaultdict(lambda: np.zeros(1 << RECENT_DATA, np.int64))
        self._busy = np.zeros(1 << 12, np.int64)  # The hashes of positions that a thread is in.

    def arguments(self, thread: int) -> tuple[Array, Array, Array]:
        return self.table, self._recent[max(thread, 1)], self._busy

    def grow(self) -> Task[None]:
        """Make the table larger if it is filling. What others write meanwhile may be lost."""
        old, step = self.table, 1 << 16
        if 2 * self.entries > len(old) and 4 * old.nbytes <= MAX_TABLE_BYTES:
            new = np.zeros((4, len(old)), np.int64)
            told = len(old).bit_length() - 2  # The next two bits of a hash choose its quarter.
            for start in range(0, len(old), step):
                part = old[start : start + step]
                new[(part >> told) & 3, np.arange(start, start + step)] = part
                yield
            if self.table is old:
                self.table = new.ravel()


class DropProver(Decider):
    def __init__(self, attacker: str, proof_table: DropTable, thread: int = 0) -> None:
        super().__init__(attacker, thread)
        self.proof_table = proof_table

    def ask(self, position: Position, within: int = NO_LIMIT) -> Task[Decision]:
        is_attacking = position.turn == self.attacker
        if wins := completing_cells(position, position.turn):
            return self._decision(position, True, wins[0])
        if within < 2:
            return Decision(False, None if is_attacking else position.moves[0])
        least_win = max(1, position.plies_left - within + 1)
        drops, frames = self.state(position, least_win if is_attacking else 1 - least_win)
        proof_table, watch = self.proof_table, current_watch()
        for work in arrays.slices():
            yield
            if self._thread <= 1:
                yield from proof_table.grow()
            is_settled = SEARCH_DROPS(drops, frames, *proof_table.arguments(self._thread), work)
            proof_table.entries += int(drops["added_to_kept"])
            arrays.report(watch, drops, drops)
            watch.depth = max(watch.depth, int(drops["depth"]))
            if is_settled:
                break
        if frames[0]["answer"] != REACHES:
            return self._decision(position, False, None)
        bit = int(frames[0]["move"]).bit_length() - 1
        return self._decision(position, True, _bits(position.rules).index(bit))

    def state(self, position: Position, target: int) -> tuple[Any, Array]:
        """The kernel's own arguments at the start of a question."""
        rules, free = position.rules, position.plies_left
        drops = np.frombuffer(bytearray(blank_record(rules)), arrays.DROPS)[0]
        drops["thread"] = self._thread
        mine, theirs = (_by_column(rules, side) for side in position.sides)
        frames = np.empty(free + 1, arrays.DROP_FRAME)
        arrays.fill(frames[0], mine=mine, theirs=theirs, free=free, target=target)
        return drops, frames


@lru_cache(maxsize=16)
def _bits(rules: Rules) -> list[int]:
    """For each cell, the number of its bit."""
    rows, _ = rules.shape
    return [column * (rows + 1) + rows - 1 - row for row, column in rules.coordinates]


def _by_column(rules: Rules, side: int) -> int:
    """A position's bit set as the kernel's. It goes a byte at a time, for speed."""
    tables = _byte_tables(rules)
    return sum(map(getitem, tables, side.to_bytes(len(tables), "little")))


@lru_cache(maxsize=16)
def _byte_tables(rules: Rules) -> list[list[int]]:
    every_cell = (1 << rules.size) - 1
    return [
        [_sum(rules, cells_in(byte << first & every_cell)) for byte in range(256)]
        for first in range(0, rules.size, 8)
    ]


def _sum(rules: Rules, cells: Iterable[int], shift: int = 0) -> int:
    """Their bits, added up as a signed 64-bit number."""
    bits = _bits(rules)
    total = sum(1 << bits[cell] for cell in cells) << shift
    return total - 2**64 if total >= 2**63 else total


@lru_cache(maxsize=16)
def blank_record(rules: Rules) -> bytes:
    """A record of `arrays.DROPS` with all that no question changes. Bytes are quick to copy."""
    rows, columns = rules.shape
    cells, numbers = range(rules.size), np.arange(columns)
    drops = np.zeros(1, arrays.DROPS)[0]
    for cell, (row, _) in enumerate(rules.coordinates):
        bit = _bits(rules)[cell]
        drops["row_at"][bit] = rows - 1 - row
        drops["lines_through"][bit] = len(rules.masks_through[cell])
    arrays.fill(
        drops,
        k=rules.k,
        across=rows + 1,
        width=columns,
        cells=_sum(rules, cells),
        feet=_sum(rules, cells[-columns:]),
        spare=_sum(rules, cells[:columns], shift=1),
        upper=_sum(rules, [cell for cell in cells if cell // columns % 2 == 0]),
        columns=np.array([_sum(rules, cells[column::columns]) for column in range(columns)]),
        column_numbers=numbers,
        offsets=numbers * (rows + 1),
        mirror_offsets=numbers[::-1] * (rows + 1),
        **weights.DROPS,
    )
    return bytes(drops.tobytes())


def _example() -> tuple[Any, ...]:
    rules = Rules(gravity=True)
    prover = DropProver("X", DropTable(rules))
    return *prover.state(rules.start(), 1), *prover.proof_table.arguments(0), SLICE


SEARCH_DROPS = Kernel("drops", "search", _example)

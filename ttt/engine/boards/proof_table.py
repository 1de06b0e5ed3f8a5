"""What provers have learned about a game."""

import numpy as np

from ttt.board import Rules
from ttt.engine.boards.arrays import (
    DEAD,
    FACTS,
    KEY,
    SEAL,
    SOUND_UNDER_GRAVITY,
    WAYS,
    Array,
    Shortcut,
    geometry,
)
from ttt.engine.boards.symmetries import line_symmetries
from ttt.node import MAX_CELLS
from ttt.work import Task

FIRST_TABLE_ROWS = 1 << 11  # Most proofs are small, and fresh memory is slow to touch.
MAX_TABLE_BYTES = 1 << 28

_SALTS = np.random.default_rng(0).integers(1 << 16, size=(DEAD + 1, MAX_CELLS), dtype=np.uint16)


class ProofTable:
    """A table of positions, and the symmetries that it is filed by. Threads may share it."""

    def __init__(self, rules: Rules, shortcuts: Shortcut = Shortcut.ALL) -> None:
        if rules.gravity:
            shortcuts &= SOUND_UNDER_GRAVITY
        self.rules, self.shortcuts, self.entries = rules, shortcuts, 0
        self.table = np.zeros((FIRST_TABLE_ROWS, KEY + (rules.size + 31) // 32), np.int64)
        self._busy = np.zeros(1 << 14, np.uint8)  # By hash, the thread that is in a position.
        images = geometry(rules).symmetries[: None if Shortcut.SYMMETRY in shortcuts else 1]
        # A symmetry of the lines need not keep down as down.
        self._may_seek = Shortcut.SYMMETRY in shortcuts and not rules.gravity
        self._symmetries = images, _SALTS.take(images.T, axis=1)

    def shared(self) -> tuple[Array, ...]:
        """The kernel's arguments that all provers have in common."""
        return *self._symmetries, self.table, self._busy

    def seek_symmetries(self) -> Task[None]:
        """Go over from the board's symmetries to those of the lines. Older rows stay true."""
        if self._may_seek:
            self._may_seek = False
            images = yield from line_symmetries(self.rules)
            salts = np.empty((len(_SALTS), *images.T.shape), np.uint16)
            for cell in range(0, self.rules.size, 64):
                salts[:, cell : cell + 64] = _SALTS.take(images.T[cell : cell + 64], axis=1)
                yield
            self._symmetries = images, salts

    def grow(self) -> Task[None]:
        """Make the table larger if it is filling. What others write meanwhile may be lost."""
        old, step = self.table, 1 << 12
        if 2 * self.entries > len(old) and 4 * old.nbytes <= MAX_TABLE_BYTES:
            new = np.zeros((4 * len(old), old.shape[1]), np.int64)
            for start in range(0, len(old), step):
                used = np.flatnonzero(old[start : start + step, FACTS])
                rows = old.take(start + used, axis=0)
                new[((rows[:, FACTS] ^ rows[:, SEAL]) & (len(new) - WAYS)) + used % WAYS] = rows
                yield
            if self.table is old:
                self.table = new

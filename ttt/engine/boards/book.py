"""Connect Four's opening book: who wins each early position, though not how soon.

`scripts/make_book.py` proves its values. No proof reads it, so `solve` can check it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from ttt.board import LOSS, WIN, Position, Rules
from ttt.board.cells import cells_in
from ttt.engine.boards.arrays import Array

RULES = Rules((6, 7), k=4, gravity=True)
MOST_MARKS = 9  # No position in the book has more.
FILE = Path(__file__).with_name("connect_four.npz")


def value(position: Position) -> int | None:
    """For the side to move, if the book has the position."""
    if position.rules != RULES:
        return None
    keys, values = entries()
    wanted = key(position)
    place = keys.searchsorted(wanted)
    return int(values[place]) if place < len(keys) and keys[place] == wanted else None


def move_values(position: Position) -> dict[int, int]:
    """For its maker, the value of each move that leads to a position in the book."""
    if position.rules != RULES or position.ply >= MOST_MARKS:
        return {}
    after = {move: value(position.after(move)) for move in position.moves}
    return {move: -found for move, found in after.items() if found is not None}


def best_moves(position: Position) -> dict[int, int]:
    """The moves that are known to be as good as any, with their value."""
    known = move_values(position)
    if not known:
        return {}
    top = WIN if WIN in known.values() else value(position)
    if top == LOSS:  # Then so is every move. Those in the book may be the quickest losses.
        return dict.fromkeys(position.moves, LOSS)
    return {move: top for move in known if known[move] == top}


def key(position: Position) -> int:
    """The same for a mirror image and with X and O exchanged, and for no other position.

    Each column is a number whose digits, from the foot up, are 1 for the mover and 2 for the other.
    """
    rows, columns = RULES.shape
    stacks = [0] * columns
    for digit, side in enumerate(position.sides, 1):
        for cell in cells_in(side):
            row, column = RULES.coordinates[cell]
            stacks[column] += digit << (rows - 1 - row)
    return int.from_bytes(min(stacks, stacks[::-1]))


@cache
def entries() -> tuple[Array, Array]:
    """The keys in rising order, and their values."""
    with np.load(FILE) as arrays:
        return arrays["steps"].cumsum(), arrays["values"]


def write(values: dict[int, int], file: Path = FILE) -> None:
    """The steps from key to key compress far better than the keys."""
    keys = sorted(values)
    in_order = np.array([values[each] for each in keys], np.int8)
    np.savez_compressed(file, steps=np.diff(keys, prepend=0), values=in_order)

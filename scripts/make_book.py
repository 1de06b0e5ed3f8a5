"""Prove Connect Four's opening book: `python -m scripts.make_book LOG`.

Each value goes into the log as it is proved, so a run that is stopped carries on from there.
"""

import argparse
import sys
from collections.abc import Iterable
from math import inf
from pathlib import Path

from tqdm import tqdm

from ttt.board import LOSS, Position, Rules
from ttt.engine.boards import book
from ttt.engine.boards.drop_prover import DropTable
from ttt.engine.boards.solver import Solver
from ttt.work import Clock, at_most

PLIES = 6  # `book.MOST_MARKS` is this, the plies glanced at, and a best move after those.
TABLE_SLOTS = 1 << 26  # 512 MiB.
# The proofs leave much in the table about the next plies. A glance at each position collects it.
GLANCED_PLIES, GLANCE_SLICES = 2, 4


def layers(rules: Rules, plies: int) -> list[list[Position]]:
    """The unfinished positions of each ply, without mirror images. Neighbours are much alike."""
    found = [[rules.start()]]
    for _ in range(plies):
        children = (child for position in found[-1] for child in children_of(position))
        found.append(list({book.key(each): each for each in children if not each.is_over}.values()))
    return found


def children_of(position: Position) -> Iterable[Position]:
    return map(position.after, position.moves)


def position_of(key: int) -> Position:
    """The position with this key in a game that X began, or its mirror image."""
    rows, columns = book.RULES.shape
    digits = {}
    for column, stack in enumerate(key.to_bytes(columns)):
        for row in reversed(range(rows)):
            digits[row, column] = digit = 2 - stack % 2 if stack else 0
            stack = (stack - digit) // 2
    marks = ".OX" if sum(map(bool, digits.values())) % 2 else ".XO"
    text = "".join(marks[digits[cell]] for cell in book.RULES.coordinates)
    return Position.parse(text, book.RULES)


class Draft:
    """The values that are known so far, by key."""

    def __init__(self, rules: Rules, log: Path, slots: int = TABLE_SLOTS) -> None:
        self.log, self.solver = log, Solver(DropTable(rules, slots))
        log.touch()
        self.values = dict(map(int, line.split()) for line in log.read_text().splitlines())

    def value(self, position: Position) -> int | None:
        return position.utility if position.is_over else self.values.get(book.key(position))

    def note(self, position: Position, value: int) -> None:
        known = self.value(position)
        if known is None:
            self.values[book.key(position)] = value
            with self.log.open("a") as lines:
                print(book.key(position), value, file=lines)
        elif known != value:
            raise ValueError(f"{self.log} gives {position.text} the value {known}, not {value}.")

    def has_best_move(self, position: Position) -> bool:
        """Whether the position is known, and a move that keeps its value; if it is lost, all."""
        value, later = self.value(position), [*map(self.value, children_of(position))]
        return value is not None and (None not in later if value == LOSS else -value in later)

    def prove(self, layer: list[Position], slices: int = sys.maxsize) -> None:
        """Note each position that is proved within so many slices, and where a best move leads."""
        for position in tqdm(layer, "Proving", unit=" positions"):
            if self.has_best_move(position):
                continue
            if self.value(position) == LOSS:
                proof = LOSS, None
            else:
                proof = Clock(inf).run(at_most(slices, self.solver.value(position)))
            if proof:
                value, move = proof
                self.note(position, value)
                for child in children_of(position) if value == LOSS else [position.after(move)]:
                    self.note(child, -value)

    def back_up(self, layer: list[Position]) -> None:
        """By minimax, from a next ply that is complete."""
        for position in layer:
            self.note(position, max(-self.value(child) for child in children_of(position)))


def make(draft: Draft, rules: Rules, plies: int) -> None:
    """The value of every move, in every position of up to so many plies."""
    found = layers(rules, plies + GLANCED_PLIES)
    draft.prove(found[plies])
    for layer in reversed(found[:plies]):
        draft.back_up(layer)
    for layer in found[plies + 1 :]:
        draft.prove(layer, GLANCE_SLICES)
    draft.prove([position for position in found[plies + 1] if draft.value(position) is None])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    options = parser.parse_args()
    draft = Draft(book.RULES, options.log)
    make(draft, book.RULES, PLIES)
    book.write(draft.values)
    print(f"{book.FILE}: {len(draft.values):,} positions, {book.FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

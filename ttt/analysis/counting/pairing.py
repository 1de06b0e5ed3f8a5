"""`pairing`: a strategy that shows why nobody can win on a large board."""

from __future__ import annotations

from dataclasses import dataclass

from ttt.board import Rules
from ttt.board.rules import Shape
from ttt.starts import board_rules


@dataclass(frozen=True)
class Pairing:
    """Two cells of its own for each line: `pairs[n]` guards `rules.lines[n]`.

    A player who answers each mark on a paired cell with its mate has a mark in every line.
    """

    rules: Rules
    pairs: tuple[tuple[int, ...], ...]


def pairing(rules: Rules | Shape, *, k: int | None = None, misere: bool = False) -> Pairing | None:
    """A pairing of the empty board, or None if the lines cannot each have two cells to themselves.

    None does not mean that somebody wins: 4x4 is a draw for other reasons.
    """
    rules = board_rules(rules, "pairing", k, misere)
    if rules.gravity:
        raise ValueError(
            f"A pairing has no meaning for {rules}: a mark's mate may not be playable yet."
        )
    if rules.misere:
        raise ValueError(f"A pairing proves nothing for {rules}: blocking lines does not save you.")
    if 2 * len(rules.lines) > rules.size:
        return None
    guards: dict[int, int] = {}  # For each paired cell, its line.

    def claim(line: int, asked: set[int]) -> bool:
        """Find the line one more cell, if need be from a line that can find another."""
        for cell in sorted(rules.lines[line], key=guards.__contains__):
            if cell not in asked and guards.get(cell) != line:
                asked.add(cell)
                if cell not in guards or claim(guards[cell], asked):
                    guards[cell] = line
                    return True
        return False

    for line in range(len(rules.lines)):
        has_two_cells = claim(line, set()) and claim(line, set())
        if not has_two_cells:
            return None
    pairs = [
        tuple(cell for cell in cells if guards.get(cell) == line)
        for line, cells in enumerate(rules.lines)
    ]
    return Pairing(rules, tuple(pairs))

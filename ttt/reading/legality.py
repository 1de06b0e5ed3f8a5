"""Whether marks on a board can have come from a real game, and whose turn it then is."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from ttt.board.cells import cells_in
from ttt.board.position import Position
from ttt.board.rules import Rules
from ttt.checks import read_mark
from ttt.node import OTHER
from ttt.reading.errors import ReadError
from ttt.reading.stacks import could_alternate


def from_marks(rules: Rules, marks: Sequence[str | None], turn: str | None = None) -> Position:
    """The position with these marks in cell order, or a ValueError if no game reaches it."""
    bits = {
        side: sum(1 << cell for cell, mark in enumerate(marks) if mark == side) for side in OTHER
    }
    if rules.gravity:
        refuse_floating(rules, marks)
    xs, os = bits["X"].bit_count(), bits["O"].bit_count()
    if abs(xs - os) > 1:
        raise ValueError(f"There are {xs} X against {os} O, but the sides take turns.")
    maker = _line_maker(rules, bits)

    if xs != os:
        possible = ["X" if xs < os else "O"]
        reason = f"there are {xs} X against {os} O"
    else:
        possible = [OTHER[maker]] if maker else ["X", "O"]
        reason = f"{maker} made the last move"
    if maker in possible:
        ended = "lost" if rules.misere else "won"
        raise ValueError(f"{OTHER[maker]} moved after {maker} had {ended} with a line.")
    if rules.gravity:
        reached = [side for side in possible if _could_be_dropped(rules, bits, OTHER[side])]
        if not reached:
            ending = f", with {maker}'s line completed last" if maker else ""
            raise ValueError(f"No order of turns drops the marks into these columns{ending}.")
        if reached != possible:
            possible, reason = reached, f"the columns show that {OTHER[reached[0]]} moved last"
    turn = possible[0] if turn is None else read_mark(turn, "turn")
    if turn not in possible:
        cause = f"It cannot be {turn}'s turn: {reason}, so it is {possible[0]}'s."
        raise ReadError(cause, needs="turn")

    winner = OTHER[maker] if maker and rules.misere else maker
    is_over = maker is not None or xs + os == rules.size
    return Position(rules, bits["X"], bits["O"], turn, winner, is_over)


def refuse_floating(rules: Rules, marks: Sequence[str | None]) -> None:
    _, columns = rules.shape
    names = rules.plan.labels
    for cell in range(rules.size - columns):
        if marks[cell] and not marks[cell + columns]:
            raise ValueError(
                f"The {marks[cell]} on {names[cell]} floats: {names[cell + columns]}, beneath it, "
                "is free. Under gravity, marks fall to the last row."
            )


def _could_be_dropped(rules: Rules, bits: dict[str, int], last_mover: str) -> bool:
    """Whether the sides can have filled the columns by turns, with no line until the last move."""
    _, columns = rules.shape
    taken = bits["X"] | bits["O"]
    lines = [line for line in rules.line_masks if bits[last_mover] & line == line]
    if not lines:
        return could_alternate(_stacks(rules, bits, taken), last_mover)
    on_top = taken & ~(taken << columns)
    return any(
        could_alternate(_stacks(rules, bits, taken - (1 << last)), OTHER[last_mover])
        for last in cells_in(reduce(and_, lines, on_top))
    )


def _stacks(rules: Rules, bits: dict[str, int], cells: int) -> list[str]:
    """The marks on these cells, column by column and from the top down."""
    _, columns = rules.shape
    stacks = [""] * columns
    for cell in cells_in(cells):
        stacks[cell % columns] += "X" if bits["X"] & (1 << cell) else "O"
    return stacks


def _line_maker(rules: Rules, bits: dict[str, int]) -> str | None:
    runs = {side: [line for line in rules.line_masks if bits[side] & line == line] for side in bits}
    makers = [side for side in runs if runs[side]]
    if len(makers) == 2:
        raise ValueError(f"Both sides have a line of {rules.k}, but the first line ends the game.")
    if makers and not reduce(and_, runs[makers[0]]):
        raise ValueError(
            f"{makers[0]} has lines of {rules.k} that no single move completes, "
            "but the first line ends the game."
        )
    return makers[0] if makers else None

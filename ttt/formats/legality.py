"""Whether marks on a board can have come from a real game, and whose turn it then is."""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from ttt.board.position import OTHER, Position
from ttt.board.rules import Rules
from ttt.checks import read_mark


def from_marks(rules: Rules, marks: Sequence[str | None], turn: str | None = None) -> Position:
    """The position with these marks in cell order, or a ValueError if no game reaches it."""
    bits = {
        side: sum(1 << cell for cell, mark in enumerate(marks) if mark == side) for side in OTHER
    }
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
    turn = possible[0] if turn is None else read_mark(turn, "turn")
    if turn not in possible:
        raise ValueError(f"It cannot be {turn}'s turn: {reason}, so it is {possible[0]}'s.")

    winner = OTHER[maker] if maker and rules.misere else maker
    is_over = maker is not None or xs + os == rules.size
    return Position(rules, bits["X"], bits["O"], turn, winner, is_over)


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

"""A move of any game, as a card for a strip of pictures."""

from ttt.board import Position
from ttt.formats.grids import place_of
from ttt.formats.strips import Card
from ttt.search.node import Move, Node, move_name


def card_after(before: Node, move: Move, mover: str, remark: str = "") -> Card:
    """The position after the move. `mover` begins its caption, as in "3. X"."""
    after, caption = before.after(move), f"{mover} {move_name(before, move)}"
    if isinstance(after, Position):
        return Card(after, caption, after.final_line or [move], remark)
    return Card(after, caption, [place_of(before, move)], remark)

"""A row of small boards, each with a caption, as HTML. It wraps to fit the page."""

from collections.abc import Collection, Iterable, Mapping
from html import escape
from typing import NamedTuple

from ttt.board import Position
from ttt.formats.svg import image_tag


class Card(NamedTuple):
    position: Position
    caption: str
    highlight: Collection[int] = ()  # By default, the final line.
    remark: str = ""  # In lighter type, under the caption.
    notes: Mapping[int, str] | None = None  # Written in the cells.


def after_move(before: Position, move: int, number: int, remark: str = "") -> Card:
    """The board after a move, headed as in "3. X b2"."""
    after = before.after(move)
    caption = f"{number}. {before.turn} {before.move_name(move)}"
    return Card(after, caption, after.final_line or [move], remark)


def strip(cards: Iterable[Card], cell_size: int = 28) -> str:
    return f"<div>{''.join(_card(card, cell_size) for card in cards)}</div>"


def _card(card: Card, cell_size: int) -> str:
    picture = image_tag(
        card.position, highlight=card.highlight, notes=card.notes, cell_size=cell_size
    )
    # A card is as wide as its board. The words, with no width of their own, wrap to fit it.
    return (
        '<div style="display:inline-block;vertical-align:top;margin:0 10px 10px 0;'
        f'line-height:1.3;text-align:center">{picture}<div style="width:0;min-width:100%">'
        f"<b>{escape(card.caption)}</b><br>{escape(card.remark)}</div></div>"
    )

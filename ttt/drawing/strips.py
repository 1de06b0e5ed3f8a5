"""A row of small pictures of any game, each with a caption, as HTML. It wraps to fit the page."""

from collections.abc import Collection, Iterable, Mapping
from html import escape
from typing import NamedTuple

from ttt.drawing.svg import image_tag
from ttt.node import Move, Node, face_of, move_name

MAX_TEXT = 2_000  # Characters of a node that has no grid.
_TEXT_STYLE = "margin:0;padding:6px;min-width:70px;text-align:left;background:rgba(136,150,168,.2)"


class Card(NamedTuple):
    node: Node
    caption: str
    highlight: Collection[int] = ()  # Cells; by default, the final line.
    remark: str = ""  # In lighter type, under the caption.
    notes: Mapping[int, str] | None = None  # Written in the cells.


def card_after(before: Node, move: Move, mover: str, remark: str = "") -> Card:
    """The position after the move. `mover` begins its caption, as in "3. X"."""
    after, caption = before.after(move), f"{mover} {move_name(before, move)}"
    diagram = face_of(after).diagram
    line = diagram.line if diagram else ()
    return Card(after, caption, line or face_of(before).cells_of([move]), remark)


def strip(cards: Iterable[Card], cell_size: int = 28) -> str:
    return f"<div>{''.join(_card(card, cell_size) for card in cards)}</div>"


def _card(card: Card, cell_size: int) -> str:
    face = face_of(card.node)
    if face.diagram:
        picture = image_tag(face, highlight=card.highlight, notes=card.notes, cell_size=cell_size)
    else:
        picture = f'<pre style="{_TEXT_STYLE}">{escape(face.text[:MAX_TEXT])}</pre>'
    # A card is as wide as its board. The words, with no width of their own, wrap to fit it.
    return (
        '<div style="display:inline-block;vertical-align:top;margin:0 10px 10px 0;'
        f'line-height:1.3;text-align:center">{picture}<div style="width:0;min-width:100%">'
        f"<b>{escape(card.caption)}</b><br>{escape(card.remark)}</div></div>"
    )

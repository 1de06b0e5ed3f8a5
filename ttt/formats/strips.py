"""A row of small boards, each with a caption, as HTML. It wraps to fit the page."""

from collections.abc import Collection, Iterable, Mapping
from html import escape
from typing import Any, NamedTuple

from ttt.board import Position
from ttt.formats.grids import as_html
from ttt.formats.svg import image_tag


class Card(NamedTuple):
    position: Any  # Or a node of another game.
    caption: str
    highlight: Collection[Any] = ()  # Cells, by default the final line; or places on its grid.
    remark: str = ""  # In lighter type, under the caption.
    notes: Mapping[int, str] | None = None  # Written in the cells.


def strip(cards: Iterable[Card], cell_size: int = 28) -> str:
    return f"<div>{''.join(_card(card, cell_size) for card in cards)}</div>"


def _card(card: Card, cell_size: int) -> str:
    if isinstance(card.position, Position):
        picture = image_tag(
            card.position, highlight=card.highlight, notes=card.notes, cell_size=cell_size
        )
    else:
        picture = as_html(card.position, card.highlight, cell_size)
    # A card is as wide as its board. The words, with no width of their own, wrap to fit it.
    return (
        '<div style="display:inline-block;vertical-align:top;margin:0 10px 10px 0;'
        f'line-height:1.3;text-align:center">{picture}<div style="width:0;min-width:100%">'
        f"<b>{escape(card.caption)}</b><br>{escape(card.remark)}</div></div>"
    )

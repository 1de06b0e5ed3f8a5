"""A node of any game as a grid, if it has `rows`; and as HTML, whether it has or not."""

from collections.abc import Collection, Sequence
from html import escape
from typing import Any

from ttt.formats.svg import MARK_COLOURS

Rows = Sequence[Sequence[str]]
Place = tuple[int, int]  # A row and a column.

MAX_TEXT = 2_000  # Characters of a node that has no grid.
# As in `svg`: these suit a light page and a dark one.
_TILE, _GLOW = "rgba(136,150,168,.2)", "rgba(245,197,24,.4)"


def rows_of(node: object) -> Rows | None:
    """Its grid, if it has one. A game may mean something else by `rows`, such as their number."""
    rows = getattr(node, "rows", None)
    if not isinstance(rows, list | tuple) or not rows:
        return None
    if not all(row and isinstance(row, list | tuple | str) for row in rows):
        return None
    return rows if all(isinstance(text, str) for row in rows for text in row) else None


def place_of(node: Any, move: object) -> Place | None:
    """Where on its grid that move is made, if the game says."""
    place = node.place(move) if rows_of(node) and callable(getattr(node, "place", None)) else None
    return (place[0], place[1]) if isinstance(place, tuple | list) and len(place) == 2 else None


def as_html(node: object, lit: Collection[Place], cell_size: int) -> str:
    rows = rows_of(node)
    if rows is None:
        style = f"margin:0;padding:6px;min-width:70px;text-align:left;background:{_TILE}"
        return f'<pre style="{style}">{escape(str(node)[:MAX_TEXT])}</pre>'
    across = max(map(len, rows))
    size = max(18, min(cell_size, 5 * cell_size // across))
    blocks: Rows = getattr(node, "blocks", None) or [[""]]
    down_a_block, across_a_block = len(rows) // len(blocks), across // len(blocks[0])
    lines = []
    for row, texts in enumerate(rows):
        cells = [
            _cell(text, size, (row, column) in lit, _gap(column, across_a_block))
            for column, text in enumerate(texts)
        ]
        style = f"white-space:nowrap;line-height:0;margin-top:{_gap(row, down_a_block)}px"
        lines.append(f'<div style="{style}">{"".join(cells)}</div>')
    return f'<div style="min-width:80px">{"".join(lines)}</div>'


def _gap(index: int, a_block: int) -> int:
    """Pixels before a row or a column. There are more where a block begins."""
    return 6 if index > 0 and index % max(1, a_block) == 0 else 2


def _cell(text: str, size: int, is_lit: bool, gap: int) -> str:
    style = (
        f"display:inline-block;vertical-align:top;min-width:{size}px;height:{size}px;"
        f"line-height:{size}px;margin-left:{gap}px;font-size:{round(0.7 * size)}px;"
        f"border-radius:3px;background:{_GLOW if is_lit else _TILE};"
    )
    if text in MARK_COLOURS:
        style += f"color:{MARK_COLOURS[text]};font-weight:bold"
    return f'<span style="{style}">{escape(text)}</span>'

"""A board from a table's HTML, which keeps the empty cells that its plain text loses."""

import re
from typing import TYPE_CHECKING, NamedTuple

from ttt.node import MAX_CELLS, OTHER
from ttt.reading.errors import ReadError
from ttt.reading.marks import FREE, plain, symbol

if TYPE_CHECKING:
    from bs4 import Tag

MAX_CHARACTERS = 2_000_000  # A browser writes out the style of every cell that it copies.
MAX_TABLE_CELLS = 2 * MAX_CELLS  # Room for labels.

# What can show a mark with no text: a picture, a form's control, an icon font or a background.
_NOT_TEXT = (
    "img, svg, canvas, object, embed, video, input, select, i[class], [role=img], [background], "
    '[style*="url("], [style*="gradient("]'
)
_TYPE_IT = "Type the board, as in XO./.X./..O."


class WebTable(NamedTuple):
    text: str  # For `parse`: a row a line, and a dot in each empty cell.
    lacks_first_cell: bool  # It was not copied, and is written as an empty one.


def read_table(html: str) -> WebTable:
    from bs4 import BeautifulSoup

    if len(html) > MAX_CHARACTERS:
        raise ReadError(f"The table is longer than the limit of {MAX_CHARACTERS:,} characters.")
    page = BeautifulSoup(html, "html.parser")
    # A table that holds another only lays out the page.
    tables = [table for table in page.find_all("table") if not table.find("table")]
    if len(tables) != 1:
        raise ReadError(f"It holds {len(tables)} tables. Copy one, with the board alone in it.")
    [table] = tables
    cells = table.find_all(["td", "th"])
    if len(cells) > MAX_TABLE_CELLS:
        raise ReadError(f"The table has more than a board's limit of {MAX_CELLS} cells.")
    if table.select('[colspan]:not([colspan="1"]), [rowspan]:not([rowspan="1"])'):
        raise ReadError("The table has merged cells. Copy the board alone.")
    blank = [cell for cell in cells if not cell.get_text().strip()]
    if any(cell.css.match(_NOT_TEXT) or cell.select_one(_NOT_TEXT) for cell in blank):
        raise ReadError(f"The table's marks are pictures or controls, and not text. {_TYPE_IT}")

    rows: list[list[str]] = []
    for row in table.find_all("tr"):
        row_cells = row.find_all(["td", "th"])
        words = [" ".join(plain(cell.get_text()).split()) for cell in row_cells]
        is_empty_heading = not rows and not row.find("td") and not any(words)  # As in Markdown.
        if not is_empty_heading:
            rows.append(words)
    # Chromium puts this break in place of a cell in which a drag began, after any text in it.
    began_in_a_cell = bool(table.select("tr:first-child br.Apple-interchange-newline"))
    lacks_first_cell = began_in_a_cell and len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1
    if lacks_first_cell:
        rows[0].insert(0, "")
    if len({len(row) for row in rows}) != 1:
        raise ReadError("Only a part of the table was copied. Select all of it.", needs="cells")
    if not any(word for row in _without_labels(rows) for word in row):
        raise ReadError(f"The table is empty, or its marks are not text. {_TYPE_IT}")
    _refuse_one_side_in_style(table)
    return WebTable("\n".join(_line(row, rows) for row in rows), lacks_first_cell)


def _refuse_one_side_in_style(table: "Tag") -> None:
    """The page's style sheet is not copied. All that shows of it is that some empty cells differ.

    Borders and stripes make them differ too, so that counts only where a side's marks are missing.
    """
    cells = [(cell, symbol(plain(cell.get_text()).strip())) for cell in table.find_all("td")]
    written = {mark for _, mark in cells if mark in ("X", "O")}
    looks = {_look_of(cell) for cell, mark in cells if mark == FREE}
    if len(written) == 1 and len(looks) > 1:
        [side] = written
        raise ReadError(
            f"Only {side} is written in the table, and its empty cells are not all alike, so the "
            f"page's style may draw {OTHER[str(side)]} in some. {_TYPE_IT}"
        )


def _look_of(cell: "Tag") -> str:
    """What may put a mark in a cell. Its id, size and borders differ on many a plain table."""
    hooks = {
        name: value
        for name, value in cell.attrs.items()
        if value and name.startswith(("class", "data-", "bgcolor"))
    }
    background = re.findall(r"background[^;]*", str(cell.get("style", "")))
    inside = [(tag.name, tag.attrs) for tag in cell.find_all(True) if tag.name != "br"]
    return repr((sorted(hooks.items()), background, inside, cell.get_text().strip()))


def _is_labels(row: list[str]) -> bool:
    return row[1:3] in (["a", "b"], ["A", "B"], ["0", "1"], ["1", "2"]) and all(row[1:])


def _without_labels(rows: list[list[str]]) -> list[list[str]]:
    """Near enough to tell whether anything else is written."""
    body = [row for row in rows if not _is_labels(row) and not _is_labels(["", *row])]
    if len(body) in (0, len(rows)):
        return rows
    return [row[1:] for row in body] if all(row[0] for row in body) else body


def _line(row: list[str], rows: list[list[str]]) -> str:
    """Cells that line up. The corner between the labels of rows and columns stays empty."""
    width = max(len(word or FREE) for each in rows for word in each)
    words = [word or FREE for word in row]
    has_row_labels = all(each[0] for each in rows if each is not row)
    if not row[0] and _is_labels(row) and has_row_labels and row in (rows[0], rows[-1]):
        words[0] = ""
    return " ".join(word.ljust(width) for word in words).rstrip()

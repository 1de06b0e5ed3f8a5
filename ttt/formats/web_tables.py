"""A board from a table's HTML, which keeps the empty cells that its plain text loses."""

from ttt.board.rules import MAX_CELLS
from ttt.formats.errors import ReadError
from ttt.formats.marks import FREE, plain

MAX_CHARACTERS = 2_000_000  # A browser writes out the style of every cell that it copies.
MAX_TABLE_CELLS = 2 * MAX_CELLS  # Room for labels.


def table_text(html: str) -> str:
    """The table in `html`, as text for `parse`: a row a line, and a dot in each empty cell."""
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
    if any(cell.find(["img", "svg"]) and not cell.get_text().strip() for cell in cells):
        raise ReadError("The table's marks are pictures. Type the board, as in XO./.X./..O.")

    rows: list[list[str]] = []
    for row in table.find_all("tr"):
        row_cells = row.find_all(["td", "th"])
        words = [" ".join(plain(cell.get_text()).split()) for cell in row_cells]
        is_empty_heading = not rows and not row.find("td") and not any(words)  # As in Markdown.
        if not is_empty_heading:
            rows.append(words)
    if len({len(row) for row in rows}) != 1:
        raise ReadError("Only a part of the table was copied. Select all of it.", needs="cells")
    return "\n".join(_line(row, rows) for row in rows)


def _line(row: list[str], rows: list[list[str]]) -> str:
    """Cells that line up. The corner between the labels of rows and columns stays empty."""
    width = max(len(word or FREE) for each in rows for word in each)
    words = [word or FREE for word in row]
    is_labels = row[1:3] in (["a", "b"], ["A", "B"], ["0", "1"], ["1", "2"]) and all(row[1:])
    has_row_labels = all(each[0] for each in rows if each is not row)
    if not row[0] and is_labels and has_row_labels and row in (rows[0], rows[-1]):
        words[0] = ""
    return " ".join(word.ljust(width) for word in words).rstrip()

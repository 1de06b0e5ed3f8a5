"""Cutting the text of a board, typed or drawn, into nested lists of cells."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from ttt.board.rules import MAX_DIMENSIONS, Rules
from ttt.reading.drawn_layers import doubtful, split_grid, split_row
from ttt.reading.errors import MissingCellsError
from ttt.reading.marks import FREE, symbol

SEPARATORS = "|\t;,"

_NOT_A_ROW = re.compile(r"^ *(```\w*|layer [0-9.]+:?) *$", re.IGNORECASE | re.MULTILINE)


def split_text(text: str, rules: Rules | None) -> list[Any]:
    text = _NOT_A_ROW.sub("", text).strip("\n")
    if re.fullmatch(r"""(["'`])[^"'`]*\1""", text.strip()):
        text = text.strip()[1:-1].strip("\n")
    if re.fullmatch(r"(\[( [^][,] |[^][,])\]|\s)+", text) and text.strip():  # [X][O][ ]
        return [re.findall(r"\[ ?(.) ?\]", line) for line in text.split("\n") if line.strip()]
    if re.match(r"\s*(array)?[\[(]", text):
        return _split_brackets(text)
    if " " in text and re.fullmatch(r"[XOxo /\n]+", text):
        return _split_without_blanks(text, rules)
    return _split_lines(re.sub(r"\[([XO])\]", r" \1 ", text), rules)  # As `ttt play` shows a line.


def _split_brackets(text: str) -> list[Any]:
    """Lists as Python, JSON and numpy print them."""
    text = re.sub(r"^\s*array|dtype=[^)]*", "", text)
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"""'[^']*'|"[^"]*"|[][()]|[^][()\s,]+""", text):
        if token in "[(":
            stack.append([])
            if len(stack) > MAX_DIMENSIONS + 2:
                raise ValueError(f"It is nested deeper than a board's {MAX_DIMENSIONS} dimensions.")
        elif token not in "])":
            stack[-1].append(token.strip("'\""))
        elif len(stack) > 1:
            closed = stack.pop()
            stack[-1].append(closed)
        else:
            raise ValueError("It closes a bracket that it never opened.")
    if len(stack) > 1:
        raise ValueError("It opens a bracket that it never closes.")
    return stack[0]


def _split_without_blanks(text: str, rules: Rules | None) -> list[Any]:
    """With only marks and spaces, a space is a free cell or a gap: the shape has to tell."""
    rows = [list(row) for row in re.split(r"[/\n]", text)]
    if len(rows) == 1 and len(text) in ([rules.size] if rules else [9, 16]):
        return rows
    height, width = rules.plan.grid[2:] if rules else (len(rows), len(rows))
    if [len(row) for row in rows] == [width] * height:
        has_odd_width = width > 3 and width % 2 == 1
        if not rules and has_odd_width and all(map(_has_gaps, rows)):
            raise doubtful("Every other space could be a gap")
        return rows
    if all(len(row) == 2 * width - 1 and _has_gaps(row) for row in rows):
        return [row[::2] for row in rows]  # As print(*row) writes them.
    if rules or _has_no_free_cell(text, rows):
        return _split_lines(text, rules)
    raise ValueError("Its spaces could be free cells or gaps. Write each free cell as a dot.")


def _has_gaps(row: Sequence[str]) -> bool:
    """Whether every second place is blank."""
    return not "".join(row[1::2]).strip()


def _has_no_free_cell(text: str, rows: list[list[str]]) -> bool:
    """Whether the marks alone fill a board, so that every space is a gap."""
    marks = len(re.findall(r"\w", text))
    lines = len([row for row in rows if "".join(row).strip()])
    if lines <= 1:
        return marks == 0 or marks >= 9
    is_evenly_spaced = len(set(re.findall(r"(?<=\w) +(?=\w)", text))) <= 1
    is_square = marks == lines**2
    is_cube = marks**2 == lines**3  # A cube of side n has n^2 lines and n^3 cells.
    return is_evenly_spaced and (is_square or is_cube)


def _split_lines(text: str, rules: Rules | None) -> list[Any]:
    separator = next((each for each in SEPARATORS if each in text), None)
    tabs_only_indent = not re.search(r"\S *\t", text) and re.search(r"\t\S *\S", text)
    if separator == "\t" and tabs_only_indent:
        return _split_lines(text.replace("\t", " "), rules)

    def is_gap(line: str) -> bool:
        return not line.strip(" " if separator == "\t" else None)  # Tabs alone are a row.

    lines = text.split("\n")
    if separator is None and (barred := _with_bars(lines, rules)):
        lines, separator = barred, "|"
    filled = [line for line in lines if not is_gap(line)]
    if separator == "\t":
        _refuse_lost_cells([split_row(line, separator) for line in filled], rules)
    if len(filled) == 1 and "/" in text:
        return _split_slashes(filled[0].strip().strip("/"), 3, separator)
    if len(filled) == 1:
        return _without_label(_split_line(filled[0], separator))
    layers = [list(group) for gap, group in groupby(lines, is_gap) if not gap]
    if all(len(layer) == 1 for layer in layers):  # Double spacing, rather than layers.
        layers = [[line for (line,) in layers]]
    grids = [split_grid(layer, separator, rules) for layer in layers if layer]
    if not rules and [len(row) for grid in grids for row in grid] == [1]:
        raise doubtful("Its blank lines could be gaps")
    if rules and len(rules.shape) == MAX_DIMENSIONS:
        blocks, depth, _, _ = rules.plan.grid
        if len(grids) == blocks * depth:
            return [grids[at : at + depth] for at in range(0, len(grids), depth)]
    return grids


def _refuse_lost_cells(rows: list[list[str]], rules: Rules | None) -> None:
    """A table copied from a web page loses each row's leading empty cells, and its empty rows."""
    cells = [cell for row in rows for cell in row]
    are_only_marks = all(symbol(cell) in ("X", "O") for cell in cells if cell)
    if not are_only_marks or not all(row[0] for row in rows):
        return
    is_ragged = len({len(row) for row in rows}) > 1
    if is_ragged or (rules and len(cells) < rules.size):
        raise MissingCellsError(
            "Cells may be missing: a table that is copied as text can lose its empty ones.",
            "Write each free cell as a dot.",
        )


def _with_bars(lines: list[str], rules: Rules | None) -> list[str]:
    """The drawing with bars for its dashes or stars, if they only frame or divide it; or none."""
    for stroke in "-*":
        rows = _rows_with_aligned(stroke, lines)
        if len(rows) < 3 or re.search("-[0-9]", rows[0]):  # Too few to tell, or a minus sign.
            continue
        if _is_a_free_cell(stroke, rows, lines, rules):
            continue
        strokes = rows[0].count(stroke)
        if strokes == 1:
            raise ValueError(f"Its {stroke} may be no cell. Leave it out, or write it as a dot.")
        if not rules and FREE not in "".join(rows):
            raise doubtful(f"Its {stroke} could be bars")
        return [line.replace(stroke, "|" if line in rows else "-") for line in lines]
    return []


def _rows_with_aligned(stroke: str, lines: list[str]) -> list[str]:
    """The rows, if `stroke` stands in the same places in all of them, as a bar would."""
    outlines = {line: re.sub(f"[^{stroke}]", " ", line).rstrip() for line in lines}
    of_rows = {outlines[line] for line in lines if re.search("[XOxo._]|[-*]   ", line)}
    return [line for line in lines if outlines[line] and {outlines[line]} == of_rows]


def _is_a_free_cell(stroke: str, rows: list[str], lines: list[str], rules: Rules | None) -> bool:
    """Whether the rows make a board as they stand, with each stroke as a cell."""
    gaps = {gap for row in rows for gap in re.findall(r"(?<=\S) *(?=\S)", row)}
    if len(gaps) != 1:
        return False
    cells = "".join(rows[0].split())
    if rules:
        return len(cells) == rules.plan.grid[-1]
    is_square = len(cells) == len([line for line in lines if line])
    is_spaced_as_usual = gaps <= {"", " "}
    is_doubled = stroke * 2 in cells
    leaves_too_few = len(cells) - cells.count(stroke) < 3 and len(cells) < 5
    return (is_spaced_as_usual or is_square) and (is_doubled or leaves_too_few)


def _split_slashes(text: str, slashes: int, separator: str | None) -> list[Any]:
    if slashes == 0:
        return split_row(text, separator)
    return [_split_slashes(part, slashes - 1, separator) for part in text.split("/" * slashes)]


def _split_line(line: str, separator: str | None) -> list[str]:
    """A whole board on one line. A separator at its end is no cell if free cells have a symbol."""
    cells = split_row(line, separator)
    if any(cell and symbol(cell) in (FREE, 0) for cell in cells):
        return split_row(line.strip().strip(separator), separator)
    return cells


def _without_label(cells: list[str]) -> list[str]:
    """Drop a last word such as the UCI file's "positive"."""
    last = cells[-1] if cells else ""
    is_a_word = symbol(last) is None and re.search(r"(?i)[ac-np-wyz]{2}", last)  # Not b, o or x.
    return cells[:-1] if is_a_word else cells

"""Cutting the text of a board, typed or drawn, into nested lists of cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from string import ascii_lowercase
from typing import Any

from ttt.board.rules import MAX_DIMENSIONS, Rules
from ttt.formats.errors import AmbiguousBoardError, MissingCellsError
from ttt.formats.marks import FREE, symbol

SEPARATORS = "|\t;,"

_RULING = re.compile(r"[-_=+:|\s\u2500-\u257f]*")
_DOUBLED = re.compile(r" *\|\|([^|]+\|\|){2,} *")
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
    height, width = rules.grid[2:] if rules else (len(rows), len(rows))
    if [len(row) for row in rows] == [width] * height:
        has_odd_width = width > 3 and width % 2 == 1
        if not rules and has_odd_width and all(map(_has_gaps, rows)):
            raise _doubtful("Every other space could be a gap")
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
        _refuse_lost_cells([_split_row(line, separator) for line in filled], rules)
    if len(filled) == 1 and "/" in text:
        return _split_slashes(filled[0].strip().strip("/"), 3, separator)
    if len(filled) == 1:
        return _without_label(_split_line(filled[0], separator))
    layers = [list(group) for gap, group in groupby(lines, is_gap) if not gap]
    if all(len(layer) == 1 for layer in layers):  # Double spacing, rather than layers.
        layers = [[line for (line,) in layers]]
    grids = [_split_grid(layer, separator, rules) for layer in layers if layer]
    if not rules and [len(row) for grid in grids for row in grid] == [1]:
        raise _doubtful("Its blank lines could be gaps")
    if rules and len(rules.shape) == MAX_DIMENSIONS:
        blocks, depth, _, _ = rules.grid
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
            raise _doubtful(f"Its {stroke} could be bars")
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
        return len(cells) == rules.grid[-1]
    is_square = len(cells) == len([line for line in lines if line])
    is_spaced_as_usual = gaps <= {"", " "}
    is_doubled = stroke * 2 in cells
    leaves_too_few = len(cells) - cells.count(stroke) < 3 and len(cells) < 5
    return (is_spaced_as_usual or is_square) and (is_doubled or leaves_too_few)


def _split_slashes(text: str, slashes: int, separator: str | None) -> list[Any]:
    if slashes == 0:
        return _split_row(text, separator)
    return [_split_slashes(part, slashes - 1, separator) for part in text.split("/" * slashes)]


def _split_row(line: str, separator: str | None) -> list[str]:
    cells = line.split(separator)
    return list(cells[0].strip()) if len(cells) == 1 else [cell.strip() for cell in cells]


def _split_line(line: str, separator: str | None) -> list[str]:
    """A whole board on one line. A separator at its end is no cell if free cells have a symbol."""
    cells = _split_row(line, separator)
    if any(cell and symbol(cell) in (FREE, 0) for cell in cells):
        return _split_row(line.strip().strip(separator), separator)
    return cells


def _without_label(cells: list[str]) -> list[str]:
    """Drop a last word such as the UCI file's "positive"."""
    last = cells[-1] if cells else ""
    is_a_word = symbol(last) is None and re.search(r"(?i)[ac-np-wyz]{2}", last)  # Not b, o or x.
    return cells[:-1] if is_a_word else cells


def _split_grid(lines: list[str], separator: str | None, rules: Rules | None) -> list[list[str]]:
    lines, labelled_width = _without_labels(lines)
    lines = [line.replace("||", "|") if _DOUBLED.fullmatch(line) else line for line in lines]
    is_ruling = _find_rulings(lines, separator)
    groups = groupby(zip(lines, is_ruling, strict=True), key=lambda pair: pair[1])
    bands = [[line for line, _ in group] for ruled, group in groups if not ruled]
    if len(bands) > 2:  # Rulings between all the rows, so further lines in a band are padding.
        bands = [[line for line in band if line.strip("| ")] or band[:1] for band in bands]
    drawn = [line for band in bands for line in band]
    width = labelled_width or (rules.grid[-1] if rules else None)
    if drawn and all(re.fullmatch(r" *\|[^|]{2,}\| *", line) for line in drawn):
        return _inside_frame([line.strip()[1:-1] for line in drawn], width or len(drawn))
    if separator == "|" and (boxed := _between_double_bars(drawn, width)):
        return boxed
    rows = [_split_row(line, separator) for line in drawn]
    if any(len(cell) > 1 and set(cell.upper()) <= set("XO.") for row in rows for cell in row):
        raise ValueError("It has boards side by side. Put each layer below the last, after a gap.")
    if not rules and len(rows) > 4 and [line.strip() for line in drawn].count("---") > 1:
        raise _doubtful("A row of dashes could be a ruling")
    if not width and (_starts_with_labels(rows) or _starts_with_labels(zip(*rows, strict=False))):
        raise AmbiguousBoardError(
            "Its first numbers could be labels.", "Leave them out, or give the rules."
        )
    if not rows or separator is None:
        return rows

    left, right = _margins(rows, lines, is_ruling, separator, width)
    if left:
        rows = [row[1:] for row in rows]
    if right:
        rows = [row[:-1] for row in rows]
    rulings = [at for at in range(len(lines)) if is_ruling[at]]
    is_markdown = separator == "|" and rulings == [1]
    if is_markdown and not any(rows[0]):  # Markdown has to have a header, even an empty one.
        height = rules.grid[2] if rules else len(rows[0])
        if rules is None and len(rows) - height not in (0, 1):
            raise _doubtful("Its first row could be a header")
        return rows if len(rows) == height else rows[1:]
    has_edge = left or right or (any(is_ruling) and not width)
    if has_edge or _has_free_symbol(rows) or len(set(map(len, rows))) > 1:
        return rows
    # Nothing shows where the board ends, and copying drops an empty last row or column.
    sides = {len(rows), len(rows[0])}
    is_whole = separator == "|" or any(line.endswith(f"{separator} ") for line in drawn)
    if not width and (min(sides) < 3 or (len(sides) > 1 and not is_whole)):
        raise _doubtful("Past its last row or column could be the edge")
    return [row + [""] * ((width or 0) - len(row)) for row in rows]


def _starts_with_labels(rows: Iterable[Sequence[str]]) -> bool:
    """Whether the first row counts the columns of a square, and the others do not count on."""
    listed = [list(row) for row in rows]
    if not listed:
        return False
    first, *others = listed
    counts_on = any(cell.isdecimal() and cell not in "012" for row in others for cell in row)
    return len(first) == len(others) > 2 and _is_counting(first) and not counts_on


def _has_free_symbol(rows: list[list[str]]) -> bool:
    return any(cell and symbol(cell) not in ("X", "O") for row in rows for cell in row)


def _inside_frame(lines: list[str], width: int) -> list[list[str]]:
    """Rows with no bars between their cells. If free cells are spaces, the spacing has to tell."""
    rows = [_split_row(line, None) for line in lines]
    if _has_free_symbol(rows) or all(len(row) == width for row in rows):
        return rows
    # The first cell's place, the step to the next, and a line's length beyond step * width.
    spacings = {"XO ": (0, 1, 0), "X O  ": (0, 2, -1), " X O   ": (1, 2, 1), " X  O    ": (1, 3, 0)}
    for first, step, length in spacings.values():
        cells = [list(line[first::step]) for line in lines]
        is_whole = "".join(chain(*cells)).replace(" ", "") == "".join(chain(*rows))
        if is_whole and {len(line) for line in lines} == {step * width + length}:
            return cells
    raise _doubtful("Its spaces could be gaps")


def _between_double_bars(lines: list[str], width: int | None) -> list[list[str]]:
    """The rows of a drawing such as | X || O |, where every other column is a gap; or none."""
    rows = [line.strip().split("|") for line in lines]
    if all(len(row) % 2 and not "".join(row[::2]).strip() for row in rows):
        rows = [row[1:-1] for row in rows]
    elif not all("||" in line for line in lines):
        return []
    gaps = {gap for row in rows for gap in row[1::2]}
    cells = [row[::2] for row in rows]
    count = len(rows[0]) if rows else 0
    if not gaps or "".join(gaps).strip() or count % 2 == 0 or count == (width or len(rows)):
        return []
    inner = [cell for row in cells for cell in row[1:-1]]
    if (inner and max(map(len, gaps)) < min(map(len, inner))) or len(cells[0]) == width:
        return [[cell.strip() for cell in row] for row in cells]
    if not width and len(cells[0]) == len(rows) > 2:
        raise _doubtful("Every other column could be a gap")
    return []


def _margins(
    rows: list[list[str]],
    lines: list[str],
    is_ruling: list[bool],
    separator: str,
    width: int | None,
) -> tuple[bool, bool]:
    """Whether an empty first and last column are only a frame or an indent, not free cells."""
    left, right = (not any(row[end] for row in rows if row) for end in (0, -1))
    if any(cell and symbol(cell) == FREE for row in rows for cell in row):
        return left, right  # Free cells have a symbol of their own.
    if width:
        spare = len(rows[0]) - width
        if left and right and spare == 1:  # Only one of them is a margin: the first, if it is thin.
            fields = [line.split(separator) for line in lines if separator in line]
            if 2 * min(len(row[0]) for row in fields) > max(len(row[1]) for row in fields):
                raise ValueError("Its first or last column is a margin. Write free cells as dots.")
        if spare == [left, right].count(True):
            return left, right
        return left and spare == 1, False
    spare = len(rows[0]) - len(rows)
    # print(cell, end=" | ") leaves a bar after the last cell. Crossings would show a real column.
    is_trailing = right and spare == 1 and not re.search("[+┼]", "".join(lines))
    if separator == "|" and left and right:
        if any(is_ruling):  # A ruling that starts left of the first bar shows that it is no frame.
            indents = {ruled: _indent(line) for line, ruled in zip(lines, is_ruling, strict=True)}
            is_framed = indents[True] >= indents[False]
            if is_framed or not is_trailing:
                return is_framed, is_framed
        elif spare == 2 or all(re.fullmatch(r"(\|[^|]+)+\| *", line) for line in lines):
            return True, True
    could_be_margin = right if separator == "|" else spare == 1
    if left and spare and could_be_margin:
        raise _doubtful("Its first column could be a margin")
    if is_trailing:
        raise _doubtful("Its last column could be a margin")
    return False, False


def _doubtful(doubt: str) -> AmbiguousBoardError:
    advice = "Write each free cell as a dot, or give the rules."
    return AmbiguousBoardError(f"{doubt} or free cells.", advice)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _find_rulings(lines: list[str], separator: str | None) -> list[bool]:
    """Which lines only divide rows. "---" may instead be a row of free cells."""
    if all(line.strip().startswith(("|", "+", "-")) and len(line.strip()) > 2 for line in lines):
        lines = [re.sub(r"^ *\|([^|].*\|.*)\| *$", r"\1", line) for line in lines]  # No frame.
    strokes = [bool(_RULING.fullmatch(line) and line.strip("| \t")) for line in lines]
    others = [line for line, stroke in zip(lines, strokes, strict=True) if not stroke]
    model = next(iter(others + lines), "")
    width = len(_split_row(model, separator))
    text, outlines = "".join(others), set(map(_outline, others))
    cells_elsewhere = [cell for line in others for cell in _split_row(line, separator)]
    has_blanks = any(symbol(cell) not in ("X", "O") for cell in cells_elsewhere)

    def is_row(line: str) -> bool:
        stroke = line.strip("| \t")[0]
        if stroke in text and _outline(line) in outlines:
            return True
        cells = _split_row(line, separator)
        if len(cells) != width or any(symbol(cell) != FREE for cell in cells):
            return False
        if stroke in text or (stroke == "_" and len(lines) == width):
            return True
        return len(others) != width and not has_blanks

    rulings = {line for line in set(lines).difference(others) if not is_row(line)}
    return [line in rulings for line in lines]


def _outline(line: str) -> str:
    """Where its bars and spaces are."""
    return re.sub(r"[^|\s]", "c", line.strip())


def _without_labels(lines: list[str]) -> tuple[list[str], int | None]:
    """Drop "a b c" above or below the board, and the labels of its rows. Also gives the width."""
    rows = [at for at, line in enumerate(lines) if not _RULING.fullmatch(line)]
    if not rows:
        return lines, None
    top, bottom = lines[rows[0]], lines[rows[-1]]
    below, above = lines[rows[0] + 1 :], lines[: rows[-1]]
    ways = [(top, below), (bottom, above)]
    if _words(top) == _words(bottom):  # Labels both above and below.
        ways.insert(0, (top, lines[rows[0] + 1 : rows[-1]]))
    for header, body in ways:
        if found := _labelled_by(header, body):
            return found, len(_words(header))
    return lines, None


def _labelled_by(header: str, body: list[str]) -> list[str]:
    """The rows without their labels; none, if `header` is not the columns' labels after all."""
    columns, rows = _words(header), [line for line in body if not _RULING.fullmatch(line)]
    if len(columns) < 2 or not _is_counting(columns):
        return []
    names = [re.findall(r"^[\s|*]*(\w*)", line.lower())[0] for line in rows]
    has_labels = len(names) > 1 and (_is_counting(names) or _is_counting(names[::-1]))
    if has_labels and columns[0] != "a":  # Then a corner has to set it apart from a row of 0 1 2.
        top, first = (re.findall(r"^[\s|*]*|[^\s|,;*]+", line) for line in (header, rows[0]))
        has_labels = len(top[0]) > len(first[0]) or len(top) < len(first)
    if not has_labels:
        return body if columns[0] == "a" else []  # Numbers are then free cells.
    ends_match = all(len(words) > 1 and words[0] == words[-1] for words in map(_words, rows))
    may_be_cells = len(rows) <= 3 and not re.search("[XOxo.]", "".join(rows))  # As 0, 1 and 2 are.
    on_both_sides = ends_match and not may_be_cells
    label = r"^[\s|*]*\w+\**" + (r"| \w+ *$" if on_both_sides else "")
    return [line if _RULING.fullmatch(line) else re.sub(label, "", line) for line in body]


def _words(line: str) -> list[str]:
    return re.findall(r"[^\s|,;*]+", line.lower())


def _is_counting(names: list[str]) -> bool:
    """From 0, from 1 or from a."""
    count = len(names)
    numbers = [str(number) for number in range(count + 1)]
    letters = list(ascii_lowercase[:count])
    as_in_go = list(ascii_lowercase.replace("i", "")[:count])
    return names in (numbers[:-1], numbers[1:], letters, as_in_go)

"""One drawn layer of a board: telling its cells from its rulings, frame and margins."""

import re
from itertools import chain, groupby

from ttt.board.rules import Rules
from ttt.reading.drawn_labels import RULING, starts_with_labels, without_labels
from ttt.reading.errors import AmbiguousBoardError
from ttt.reading.marks import FREE, symbol

_DOUBLED = re.compile(r" *\|\|([^|]+\|\|){2,} *")


def split_grid(lines: list[str], separator: str | None, rules: Rules | None) -> list[list[str]]:
    lines, labelled_width = without_labels(lines)
    lines = [line.replace("||", "|") if _DOUBLED.fullmatch(line) else line for line in lines]
    is_ruling = _find_rulings(lines, separator)
    groups = groupby(zip(lines, is_ruling, strict=True), key=lambda pair: pair[1])
    bands = [[line for line, _ in group] for ruled, group in groups if not ruled]
    if len(bands) > 2:  # Rulings between all the rows, so further lines in a band are padding.
        bands = [[line for line in band if line.strip("| ")] or band[:1] for band in bands]
    drawn = [line for band in bands for line in band]
    width = labelled_width or (rules.plan.grid[-1] if rules else None)
    if drawn and all(re.fullmatch(r" *\|[^|]{2,}\| *", line) for line in drawn):
        return _inside_frame([line.strip()[1:-1] for line in drawn], width or len(drawn))
    if separator == "|" and (boxed := _between_double_bars(drawn, width)):
        return boxed
    rows = [split_row(line, separator) for line in drawn]
    if any(len(cell) > 1 and set(cell.upper()) <= set("XO.") for row in rows for cell in row):
        raise ValueError("It has boards side by side. Put each layer below the last, after a gap.")
    if not rules and len(rows) > 4 and [line.strip() for line in drawn].count("---") > 1:
        raise doubtful("A row of dashes could be a ruling")
    if not width and (starts_with_labels(rows) or starts_with_labels(zip(*rows, strict=False))):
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
        height = rules.plan.grid[2] if rules else len(rows[0])
        if rules is None and len(rows) - height not in (0, 1):
            raise doubtful("Its first row could be a header")
        return rows if len(rows) == height else rows[1:]
    has_edge = left or right or (any(is_ruling) and not width)
    if has_edge or _has_free_symbol(rows) or len(set(map(len, rows))) > 1:
        return rows
    # Nothing shows where the board ends, and copying drops an empty last row or column.
    sides = {len(rows), len(rows[0])}
    is_whole = separator == "|" or any(line.endswith(f"{separator} ") for line in drawn)
    if not width and (min(sides) < 3 or (len(sides) > 1 and not is_whole)):
        raise doubtful("Past its last row or column could be the edge")
    return [row + [""] * ((width or 0) - len(row)) for row in rows]


def split_row(line: str, separator: str | None) -> list[str]:
    cells = line.split(separator)
    return list(cells[0].strip()) if len(cells) == 1 else [cell.strip() for cell in cells]


def doubtful(doubt: str) -> AmbiguousBoardError:
    advice = "Write each free cell as a dot, or give the rules."
    return AmbiguousBoardError(f"{doubt} or free cells.", advice)


def _has_free_symbol(rows: list[list[str]]) -> bool:
    return any(cell and symbol(cell) not in ("X", "O") for row in rows for cell in row)


def _inside_frame(lines: list[str], width: int) -> list[list[str]]:
    """Rows with no bars between their cells. If free cells are spaces, the spacing has to tell."""
    rows = [split_row(line, None) for line in lines]
    if _has_free_symbol(rows) or all(len(row) == width for row in rows):
        return rows
    # The first cell's place, the step to the next, and a line's length beyond step * width.
    spacings = {"XO ": (0, 1, 0), "X O  ": (0, 2, -1), " X O   ": (1, 2, 1), " X  O    ": (1, 3, 0)}
    for first, step, length in spacings.values():
        cells = [list(line[first::step]) for line in lines]
        is_whole = "".join(chain(*cells)).replace(" ", "") == "".join(chain(*rows))
        if is_whole and {len(line) for line in lines} == {step * width + length}:
            return cells
    raise doubtful("Its spaces could be gaps")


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
        raise doubtful("Every other column could be a gap")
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
        raise doubtful("Its first column could be a margin")
    if is_trailing:
        raise doubtful("Its last column could be a margin")
    return False, False


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _find_rulings(lines: list[str], separator: str | None) -> list[bool]:
    """Which lines only divide rows. "---" may instead be a row of free cells."""
    if all(line.strip().startswith(("|", "+", "-")) and len(line.strip()) > 2 for line in lines):
        lines = [re.sub(r"^ *\|([^|].*\|.*)\| *$", r"\1", line) for line in lines]  # No frame.
    strokes = [bool(RULING.fullmatch(line) and line.strip("| \t")) for line in lines]
    others = [line for line, stroke in zip(lines, strokes, strict=True) if not stroke]
    model = next(iter(others + lines), "")
    width = len(split_row(model, separator))
    text, outlines = "".join(others), set(map(_outline, others))
    cells_elsewhere = [cell for line in others for cell in split_row(line, separator)]
    has_blanks = any(symbol(cell) not in ("X", "O") for cell in cells_elsewhere)

    def is_row(line: str) -> bool:
        stroke = line.strip("| \t")[0]
        if stroke in text and _outline(line) in outlines:
            return True
        cells = split_row(line, separator)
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

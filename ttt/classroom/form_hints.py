"""The `ttt.Form(...)` line that a message offers, for the student to check."""

from collections import Counter
from typing import Any

from ttt.classroom.containers import filled, rows_of
from ttt.classroom.notation import DEFAULTS, form_code

_LIKELY_FREE = (None, "", " ", ".", "-", "_", "*", "#", 0, -1)
_LIKELY_X = ("X", "x", "❌", 1)
_USUAL_PARTNERS: dict[Any, Any] = {"X": "O", "x": "o", "❌": "⭕", 1: -1}


def suggest_form(board: Any = None, *, after: Any = None, **settings: Any) -> str:
    """The line of code for a form, filled in from one of the student's boards, empty or not.

    after:    the same board one move later, if known. It shows which cells are the free ones.
    settings: arguments of `Form` that are known, such as first_cell=1.
    """
    try:
        cells = [cell for row in rows_of(board, are_marks_letters=False) for cell in row]
        counts = Counter(cells)
    except (ValueError, TypeError):
        return suggest_form([[" "] * 3] * 3, **settings)
    blanks = _own_numbers(cells) or [_free_cell(cells, after)] * len(cells)
    marks = [cell for cell, _ in counts.most_common() if cell not in blanks]
    found = _sides(marks)
    if len(cells) == 10:  # Nine cells, and an unused one at 0.
        found["first_cell"] = 1
    found |= settings
    keywords = {name: found[name] for name in DEFAULTS if name in found}
    keywords = {name: value for name, value in keywords.items() if value != DEFAULTS[name]}
    return form_code(filled(board, blanks), keywords)


def _own_numbers(cells: list[Any]) -> list[Any]:
    """The empty board, if free cells show their numbers as in ["X", 2, "O", 4, ...]."""
    if not any(isinstance(cell, str) and cell.isalpha() for cell in cells) and len(set(cells)) <= 3:
        return []
    for first in (1, 0):
        for kind in (int, str):
            numbers = [kind(at + first) for at in range(len(cells))]
            others = {cell for cell, n in zip(cells, numbers, strict=True) if cell != n}
            is_numbered = any(cell == n and n != 0 for cell, n in zip(cells, numbers, strict=True))
            if is_numbered and len(others) <= 2:
                return numbers
    return []


def _free_cell(cells: list[Any], after: Any) -> Any:
    if after is not None:
        later = [cell for row in rows_of(after, are_marks_letters=False) for cell in row]
        for before, now in zip(cells, later, strict=False):
            if before != now:
                return before
    for blank in _LIKELY_FREE:
        for cell in cells:
            if cell == blank and not isinstance(cell, bool):
                return cell
    return Counter(cells).most_common(1)[0][0]


def _sides(marks: list[Any]) -> dict[str, Any]:
    """X and O from the marks that were seen, the commoner first."""
    if not marks or marks == ["O"]:
        return {}
    x = next((mark for mark in marks if mark in _LIKELY_X), marks[0])
    others = [mark for mark in marks if mark != x]
    return {"x": x, "o": others[0] if others else _USUAL_PARTNERS.get(x, "O")}

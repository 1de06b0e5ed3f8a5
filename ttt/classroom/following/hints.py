"""The `Form` that would let `follow` tell, filled in from what it was passed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from inspect import signature, unwrap
from typing import Any

from ttt.classroom.containers import rows_of
from ttt.classroom.form_hints import suggest_form
from ttt.players.answers import name_of

MIN_CELLS = 9


def form_line(
    function: Any,
    arguments: Sequence[Any],
    keywords: Mapping[str, Any],
    board: Any = None,
    **known: Any,
) -> str:
    """`board` is the start, if it was found. `known` is as for `suggest_form`."""
    if board is None:
        kept_in, board = next(_boards(function, arguments, keywords), (None, None))
        known["kept_in"] = kept_in
    name = name_of(function) if name_of(function).isidentifier() else "your_function"
    call = f"{suggest_form(board, **known)}.follow({name}, ...)"
    return f"Describe your board, and nothing is guessed. Check this line, and run it: {call}"


def hidden_in(function: Any, arguments: Sequence[Any], board: Any) -> str | None:
    """The dotted name under which an object of the search's holds this very board."""
    found = _boards(function, arguments, {})
    return next((name for name, each in found if name and each is board), None)


def _boards(
    function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> Iterator[tuple[str | None, Any]]:
    """Each thing in reach that looks like a board, with its `kept_in` if it is no argument."""
    named = dict(keywords)
    with suppress(TypeError, ValueError):
        named = dict(signature(function).bind(*arguments, **keywords).arguments)
    yield from ((None, each) for each in (*arguments, *keywords.values()) if _is_a_board(each))
    if hasattr(function, "__self__"):
        named["self"] = function.__self__
    plain = unwrap(getattr(function, "__func__", function))
    used = getattr(getattr(plain, "__code__", None), "co_names", ())
    in_globals = {name: plain.__globals__[name] for name in used if name in plain.__globals__}
    for name, value in (named | in_globals).items():
        if name in in_globals and _is_a_board(value):
            yield name, value
        elif not callable(value):
            attributes = getattr(value, "__dict__", {}).items()
            yield from ((f"{name}.{at}", each) for at, each in attributes if _is_a_board(each))


def _is_a_board(value: Any) -> bool:
    """Free cells may show their numbers. But a table of lines repeats numbers in rows of three."""
    try:
        rows = rows_of(value, are_marks_letters=False)
        cells = [cell for row in rows for cell in row]
        is_a_table = len(rows) != len(rows[0]) and len(rows) > 1 and len(set(cells)) > 3
        return len(cells) >= MIN_CELLS and not is_a_table and all(len(str(c)) <= 5 for c in cells)
    except (ValueError, TypeError):
        return False

"""Telling which columns of a table hold the board, and which are labels."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ttt.board import Position, Rules
from ttt.checks import is_whole, quote
from ttt.reading import uci_connect_four as uci
from ttt.reading.errors import AmbiguousBoardError
from ttt.reading.marks import FREE, symbol
from ttt.reading.notation import parse, shapes_of

RULES_TEXT = re.compile(r"(?i)\b[0-9x]{1,40} k=[0-9]+( mis[eè]re| gravity){0,2}")

_CELLS = ("X", "O", FREE, -1, 0, 1, 2)
_TRIAL = 100  # The rows on which a choice of columns is tried.
_BOARD_NAMES = ("text", "position", "board")
_TURN_NAMES = ("turn", "to move", "side to move", "to play", "next player")
_NEXT_NAMES = ("next", "current player", "player to move", "whose turn")  # If they hold marks.
_COMPASS = ("nw", "n", "ne", "w", "c", "e", "sw", "s", "se")
_LABEL_NAMES = ("", "id", "index", "class", "label", "winner", "result", "value", "move", "ply")


@dataclass(frozen=True)
class Column:
    at: int
    name: str | None  # None in a table without a header.
    values: Sequence[str]

    def mostly(self, test: Callable[[str], object]) -> bool:
        filled = [value for value in self.values if value.strip()]
        return 2 * sum(bool(test(value)) for value in filled) > len(filled)


@dataclass(frozen=True)
class ColumnRoles:
    board: list[int]  # One column for the whole board, or one for each cell or row.
    turn: int | None
    rules: int | None
    # Columns that may bear on a position, and must not contradict it.
    k: int | None
    misere: int | None
    sides: dict[str, int]  # By header.


def looks_like_a_board(field: str) -> bool:
    """Whether this is a board or a row of one, perhaps mistyped, rather than a word."""
    text = re.sub(r"[][\s'\",;|]", "", field.upper()).replace("NULL", ".").replace("NONE", ".")
    if RULES_TEXT.search(field):
        return False
    if re.fullmatch(r"[XO._/-]{3,}|[XOB]{4,}|[012/]{9,}|[-012]{9,}", text):
        return not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text)  # A date.
    usual = r"[XO._/0-9-]" if re.search(r"[XO]", text) else r"[._/-]"
    return len(text) > 5 and len(re.findall(usual, text)) >= len(text) * 2 / 3


def as_name(header: str) -> str:
    return re.sub(r"[\W_]+", " ", header.lower()).strip()


def find_roles(columns: list[Column], rules: Rules | None, chosen: Any) -> ColumnRoles:
    turns = [each for each in columns if each.name in _TURN_NAMES]
    with_marks = [each for each in columns if set(each.values) <= set("XOxo")]
    turns += [each for each in with_marks if each.name in _NEXT_NAMES]
    turn = turns[0].at if turns else None
    stated = (each for each in columns if each.name == "rules" or each.mostly(RULES_TEXT.search))
    rules_at = next((each.at for each in stated), None)
    if chosen is None:
        candidates = [each for each in columns if each.at not in (turn, rules_at)]
        board = [each.at for each in _board_columns(candidates, rules)]
    else:
        board = _chosen_columns(columns, chosen)
    if uci.has_its_board(rules) and len(board) == len(uci.HEADERS):
        board = _as_they_fall([columns[at] for at in board])
    # Not the board's own, whose cells may be headed a to p.
    others = {each.name or "": each.at for each in columns if each.at not in board}
    misere = others.get("misere", others.get("misère"))
    sides = {name: at for name, at in others.items() if name in ("player", "side")}
    return ColumnRoles(board, turn, rules_at, others.get("k"), misere, sides)


def _as_they_fall(cells: list[Column]) -> list[int]:
    """The 42 columns of a Connect Four table in cell order, whether they run our way or UCI's."""
    ours = [each.at for each in cells]
    named = {each.name or "": each for each in sorted(cells, key=lambda each: each.at)}
    boards = list(zip(*(each.values for each in cells), strict=True))
    if set(named) == set(uci.HEADERS):
        turned = uci.by_rows([named[header] for header in uci.HEADERS])
    elif any(map(uci.has_its_letters, boards)):
        turned = uci.by_rows(cells)
    else:
        return ours
    try:
        is_turned = uci.is_its_order(
            boards, list(zip(*(each.values for each in turned), strict=True))
        )
    except AmbiguousBoardError:
        if set(named) != set(uci.HEADERS):
            raise
        is_turned = list(named) == uci.HEADERS  # Our own labels run a1, b1, c1.
    return [each.at for each in turned] if is_turned else ours


def _chosen_columns(columns: list[Column], chosen: Any) -> list[int]:
    is_many = isinstance(chosen, Iterable) and not isinstance(chosen, str)
    names = [each.name for each in columns]
    found: list[int] = []
    for one in chosen if is_many else [chosen]:
        if isinstance(one, str) and names.count(as_name(one)) == 1:
            one = names.index(as_name(one))
        if not is_whole(one) or one not in range(len(names)) or one in found:
            headers = f", or by its header in {quote(names)}" if any(names) else ""
            raise ValueError(
                f"columns has {quote(one)}. "
                f"Name each column once, by a number from 0 to {len(names) - 1}{headers}."
            )
        found.append(int(one))
    if not found:
        raise ValueError("columns is empty. Name those that hold the board.")
    return found


def _read_in(columns: list[Column], rules: Rules | None) -> list[Position]:
    """The legal positions that these columns hold in the first rows."""
    found = []
    for row in zip(*(each.values[:_TRIAL] for each in columns), strict=True):
        with suppress(ValueError):
            found.append(parse(row if row[1:] else row[0], rules, None))
    return found


def _board_columns(columns: list[Column], rules: Rules | None) -> list[Column]:
    boards = [each for each in columns if each.mostly(looks_like_a_board)]
    for name in _BOARD_NAMES:
        for each in columns:
            if each.name == name and (each in boards or each.mostly(_has_only_marks)):
                return [each]
    others_could_be_cells = len(columns) - len(boards) >= 9
    if boards and others_could_be_cells and not any(_read_in([each], rules) for each in boards):
        with suppress(ValueError):  # They are notes, if the others make a board.
            return _cell_columns([each for each in columns if each not in boards], rules)
    if len(boards) > 1 and any(len(value.strip()) >= 9 for value in boards[0].values):
        raise ValueError("Several columns hold boards. Name one with the columns argument.")
    if boards:
        return boards
    return columns if len(columns) == 1 else _cell_columns(columns, rules)


def _has_only_marks(value: str) -> bool:
    return set(value.upper()) <= set("XO./")


def _cell_columns(columns: list[Column], rules: Rules | None) -> list[Column]:
    compass = [each for name in _COMPASS for each in columns if each.name == name]
    if len(compass) == len(_COMPASS):
        return compass
    places = {_place(each.name or ""): each for each in columns}
    unplaced = sum(not _place(each.name or "") for each in columns)
    places.pop((), None)
    if _fits(len(places), rules) and len(places) + unplaced == len(columns):
        return [places[place] for place in sorted(places)]
    cells = [
        each
        for each in columns
        if each.name not in _LABEL_NAMES
        and not each.mostly(lambda value: symbol(value) is None and len(value.strip()) > 1)
    ]
    symbols = {symbol(value) for each in cells for value in each.values if value.strip()}
    # What may still be a label, from the likeliest; each goes only while the count is wrong.
    suspects: list[Callable[[Column], bool]] = [
        lambda column: column.mostly(lambda value: symbol(value) is None),
        lambda column: not any(column.values) and not _empty_means_free(cells, symbols),
        lambda column: column.mostly(lambda value: symbol(value) not in _CELLS),
        lambda column: "X" in symbols and _is_numbering(column.values),
        lambda column: (
            "X" in symbols and column.mostly(lambda value: symbol(value) in (-1, 0, 1, 2))
        ),
    ]
    for is_label in suspects:
        if not _fits(len(cells), rules):
            cells = [each for each in cells if not is_label(each)]
    if not _fits(len(cells), rules) and "X" not in symbols:
        cells = _among_numbers(cells, rules) or cells
    # A nameless column of words amid the cells is mistyped cells, and some label stands in for it.
    amid = [each for each in columns if cells and cells[0].at < each.at < cells[-1].at]
    is_broken = any(not each.name and any(each.values) and each not in cells for each in amid)
    if is_broken or not _fits(len(cells), rules):
        suggestion = uci.suggestion_for(len(cells)) or uci.suggestion_for(len(columns) - 1)
        raise ValueError(
            f"{len(cells)} columns look like cells, which settles nothing. "
            "Name the board's with the columns argument"
            + ("." if rules else f", or give the rules argument{suggestion}.")
        )
    return cells


def _among_numbers(columns: list[Column], rules: Rules | None) -> list[Column]:
    """Where labels look like cells, the one run of columns that reads best as games; or none."""
    count = len(columns)
    runs = [
        columns[start : start + size]
        for size in range(max(count // 2, 1), count)
        for start in sorted({0, 1, count - size})
        if _fits(size, rules)
    ]
    games = [_read_in(run, rules) for run in runs]
    most = max(map(len, games), default=0)
    # A run that reads nearly as well may be the right one, with a slip in it.
    best = [pair for pair in zip(runs, games, strict=True) if len(pair[1]) > 0.9 * most]
    if len(best) > 1:  # Shifted by a column, a few rows often stay legal, but as games O began.
        best = [(run, read) for run, read in best if all(map(_began_with_x, read))]
    if len(best) != 1:
        return []
    [(run, _)] = best
    is_first = run[0] is columns[0]
    return run if is_first or most > 9 or _is_numbering(columns[0].values) else []


def _began_with_x(position: Position) -> bool:
    return position.x_bits.bit_count() >= position.o_bits.bit_count()


def _empty_means_free(cells: list[Column], symbols: set[str | int | None]) -> bool:
    return not symbols & {FREE, 0} and any(any(each.values) and "" in each.values for each in cells)


def _fits(count: int, rules: Rules | None) -> bool:
    if rules:
        return count == rules.size
    return count >= 9 and bool(shapes_of(count))


def _is_numbering(values: Sequence[str]) -> bool:
    numbers = [value.strip() for value in values]
    distinct = len(set(numbers)) == len(numbers) > 1 and all(map(str.isdecimal, numbers))
    return distinct or any(each.isdecimal() and each not in ("0", "1", "2") for each in numbers)


def _place(name: str) -> tuple[int, ...]:
    """A key that sorts headers such as "top left square", "TL", "b3" or "cell 7" in cell order."""
    if words := re.fullmatch(
        r"([tmb])(?:op|iddle|ottom)? ?([lmr])(eft|iddle|ight)?( square)?", name
    ):
        return "tmb".index(words[1]), "lmr".index(words[2])
    if pair := re.fullmatch(r"r(?:ow)? ?([0-9]{1,2}) ?c(?:ol|olumn)? ?([0-9]{1,2})", name):
        return int(pair[1]), int(pair[2])
    if label := re.fullmatch(r"([a-z]?)[a-z ]*([0-9]{1,3})", name):
        return int(label[2]), ord(label[1] or " ")
    return ()

"""Reading the rows of a table, once its layout is known."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ttt.board.position import Position
from ttt.board.rules import Rules, as_rules
from ttt.checks import quote
from ttt.reading.columns import ColumnRoles
from ttt.reading.doubts import refuse_unknown_k
from ttt.reading.errors import on_line
from ttt.reading.marks import FREE, symbol
from ttt.reading.notation import parse, parse_whole
from ttt.reading.table_layout import SAMPLE, Row, Table, cells_of

MAX_DOUBTS = 5  # More warnings than these would say nothing new.

_read_rules = lru_cache(maxsize=32)(as_rules)


class Found(NamedTuple):
    positions: list[Position]
    doubts: Sequence[str] = ()  # Where another reading was possible.


def read_rows(table: Table, rules: Rules | None, turn: str | None) -> Found:
    rows, roles, width = table.rows, table.roles, table.width
    doubts, positions = list(table.doubts), []
    fillers = _fillers(rows, roles)
    for number, fields in rows:
        with on_line(number):
            if number in fillers:
                header = table.header if number == rows[0][0] else None
                is_board, doubt = _judge_filler(fields, header, rows, roles)
                doubts.append(f"line {number}: {doubt}")
                if not is_board:
                    continue
            if len(fields) <= max(roles.board) or any(fields[width:]):
                positions.append(_odd_row(table.lines[number - 1], len(fields), width, rules, turn))
            else:
                fields += [""] * (width - len(fields))
                positions.append(_read_row(fields, roles, rules, turn))
    return Found(positions, doubts[:MAX_DOUBTS])


def _fillers(rows: list[Row], roles: ColumnRoles) -> set[int]:
    """Lines of only dashes, gaps or NaN, in a file whose boards write a free cell another way."""
    blank, used = {}, set()
    for number, fields in rows:
        cells = cells_of(fields, roles)
        signs = {sign for cell in cells for sign in re.findall("-1|NAN|.|^$", cell.upper())}
        if signs <= {"-", "_", "*", "", "NAN"}:
            blank[number] = signs
        else:
            used |= signs
    return {number for number, signs in blank.items() if used and not signs & used}


def _judge_filler(
    fields: list[str], header: str | None, rows: list[Row], roles: ColumnRoles
) -> tuple[bool, str]:
    """Whether a filler is the empty board, and a warning. `header` is the line above, if any."""
    lengths = [len(cell) for cell in cells_of(fields, roles)]
    others = [other for _, other in rows[:SAMPLE] if other is not fields]
    is_shaped_alike = any(list(map(len, cells_of(other, roles))) == lengths for other in others)
    fills_every_column = len(fields) > len(roles.board) and len(set("".join(fields))) == 1
    underlines = header is not None and len(header.strip()) == sum(lengths)
    if is_shaped_alike and not fills_every_column and not underlines:
        return True, "It was read as an empty board. If it only divides the file, remove it."
    if header is not None:
        return False, "It was skipped, as part of the header. Write an empty board with dots."
    raise ValueError("It may be no board. Remove it, or write its cells as dots.")


def _read_row(
    fields: list[str], roles: ColumnRoles, rules: Rules | None, turn: str | None
) -> Position:
    if roles.rules is not None and fields[roles.rules]:
        stated = _read_rules(fields[roles.rules])
        if rules not in (None, stated):
            raise ValueError(f"Its rules are {stated}, not {rules}. Leave out the rules argument.")
        refuse_unknown_k(stated, rules or fields[roles.rules])
        rules = stated
    board = [fields[at] for at in roles.board]
    if "" in board and any(cell and symbol(cell) == FREE for cell in board):
        column = roles.board[board.index("")] + 1
        raise ValueError(f"Its column {column} is empty, though its free cells have a symbol.")
    if roles.turn is not None and (side := fields[roles.turn]):
        if turn not in (None, side.upper()):
            raise ValueError(f"Its turn is {quote(side)}, not {turn}. Leave out the turn argument.")
        turn = side
    if rules and rules.gravity and len(board) == rules.size:  # The table's order is settled.
        _, width = rules.shape
        position = parse(
            [board[at : at + width] for at in range(0, len(board), width)], rules, turn
        )
    else:
        position = parse(board, rules, turn) if board[1:] else parse_whole(board[0], rules, turn)
    _check_claims(fields, roles, position, has_turn=turn is not None)
    if roles.k is None or not fields[roles.k]:
        refuse_unknown_k(position.rules, rules)
    return position


def _check_claims(
    fields: list[str], roles: ColumnRoles, position: Position, has_turn: bool
) -> None:
    """Columns such as k, misere and side must not contradict the position as it was read."""
    rules = position.rules
    advice = f"but it would be read as {rules}. "
    advice += 'Give the rules argument, or a column headed "rules".'
    if roles.k is not None:
        k = symbol(fields[roles.k])
        if isinstance(k, int) and k != rules.k:
            raise ValueError(f"Its k is {k}, {advice}")
    if roles.misere is not None:
        claim = fields[roles.misere].lower()
        if claim and (claim in ("true", "yes", "y", "1")) != rules.misere:
            raise ValueError(f"Its misere is {claim}, {advice}")
    could_be_either = position.x_bits.bit_count() == position.o_bits.bit_count()
    if could_be_either and not position.winner and not has_turn:
        for name, at in roles.sides.items():
            if fields[at].upper() == "O":
                raise ValueError(
                    f"Its {name} is O, who may be the side to move or the one that has moved. "
                    'Head that column "turn" if it is the first, or give the turn argument.'
                )


def _odd_row(line: str, fields: int, width: int, rules: Rules | None, turn: str | None) -> Position:
    """A line unlike the others may still be a position in another form."""
    try:
        position = parse_whole(line, rules, turn)
    except ValueError:
        cause = f"The other lines have {width} columns, but {quote(line)} has {fields}."
        raise ValueError(cause) from None
    refuse_unknown_k(position.rules, rules)
    return position

"""Solve a position, or a file of them."""

import argparse
import os
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any

from ttt.board import DRAW, Position, Rules, as_rules
from ttt.checks import check_seconds
from ttt.cli.games import add_board_option
from ttt.engine import best_outcomes, cost, solve
from ttt.game import Game
from ttt.node import OTHER, Node, face_of, moves_of, name_of_game, side_name, text_of
from ttt.reading.doubts import RowsCountedUp, refuse_unknown_k
from ttt.reading.errors import UnknownKError
from ttt.reading.files import check_writable, write_csv
from ttt.reading.game_lists import after_moves
from ttt.reading.moves import looks_like_moves
from ttt.reading.tables import read_positions
from ttt.starts import as_start, is_a_name

COLUMNS = ("text", "turn", "rules", "result", "value", "plies", "moves")
LONGEST_TURN = 100  # Moves in a row by one side.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        nargs="?",
        metavar="POSITION|FILE",
        help='as in "XO./.X./..O" or "b2 a1", or a file (default: the start of --board)',
    )
    add_board_option(parser, "--rules")
    add("-k", "--k", type=int, help="marks in a row (default: the shortest side, if at most 5)")
    add("--misere", action="store_true", help="whoever makes a line loses")
    add("--turn", type=str.upper, choices=("X", "O"), help="the side to move, in every position")
    add("--marks", help="those for X and O, and perhaps for a free cell, as in RY or red,yellow")
    add("--columns", help="a file's columns that hold the board, as in 0-8 or c1,c2,c3")
    add("--seconds", type=float, default=60, help="the time limit for each position (default: 60)")
    add("--csv", action="store_true", help="print CSV instead of a table")
    add("-o", "--output", metavar="CSV", help="write CSV to this file")


def run(args: argparse.Namespace) -> int:
    """Returns 1 if a position was not solved in time."""
    seconds = check_seconds(args.seconds)
    if args.output:
        check_writable(args.output)
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always", UserWarning)
        try:
            positions = _positions(args)
        except ValueError as error:
            raise ValueError(_with_options(str(error))) from None
    for doubt in doubts:
        print(f"ttt: {doubt.message}", file=sys.stderr)
    by_rules = sorted(positions, key=name_of_game)  # A table is then built once.
    start = positions[0] if args.board is None else as_start(args.board, args.k, args.misere)
    solved = {position: _row(position, start, seconds) for position in by_rules}
    rows = [solved[position] for position in positions]
    columns, moves = list(COLUMNS), str(rows[0].get("moves", ""))
    if moves and any(doubt.category is RowsCountedUp for doubt in doubts):
        last = positions[0].rules.plan.grid[2]
        drawn = re.sub(r"(?<=[a-z])[0-9]+", lambda row: str(last + 1 - int(row[0])), moves)
        if args.output or args.csv:
            columns.append("moves_as_drawn")
            rows[0]["moves_as_drawn"] = drawn
        else:
            rows[0]["moves"] = f"{drawn} as drawn ({moves} from the top)"
    if args.output or args.csv:
        write_csv(rows, columns, args.output)
    else:
        print(_as_table(rows), end="")
    unknown = sum("value" not in row for row in rows)
    if unknown:
        print(f"ttt: {unknown} not proved in {seconds:g} s. Raise --seconds.", file=sys.stderr)
    return 1 if unknown else 0


def _with_options(message: str) -> str:
    """The readers' advice names arguments of Python, which are options here."""
    return re.sub(r'\b(rules|marks)=(?=["\'])', r"--\1 ", message)


def _positions(args: argparse.Namespace) -> list[Any]:
    source = args.source
    if source is None and args.board is None:
        raise ValueError('Give a position such as "XO./.X./..O", a file of them, or a --board.')
    if not isinstance(source, str):  # It is left out, or it named a game's file.
        board = args.board if source is None else source
        return [as_start(board, args.k, args.misere, args.turn or "X")]
    if is_a_name(source) and args.board is None and not os.path.exists(source):
        return [as_start(source, args.k, args.misere, args.turn or "X")]
    if args.board is not None:
        start = as_start(args.board, args.k, args.misere)
        if args.game_file or not isinstance(start, Position):
            return [Game(start, source).position]
    is_empty_board = not source.strip("./")  # As "../.." is, although a folder has that name.
    has_suffix = re.search(r"(?i)\.(csv|tsv|txt|data?|md|xlsx?|json|psq|sgf)$", source)
    is_file = has_suffix or (os.path.exists(source) and not is_empty_board)
    if is_file and args.output and os.path.realpath(args.output) == os.path.realpath(source):
        raise ValueError(f"--output would overwrite {source!r}. Name another file.")

    def read(rules: Rules | None) -> list[Position]:
        if is_file:
            columns = _columns(args.columns)
            return read_positions(source, rules, turn=args.turn, columns=columns, marks=args.marks)
        if looks_like_moves(source, rules):
            return [after_moves(source, rules or Rules(), args.turn)]
        return [Position.parse(source, rules, turn=args.turn, marks=args.marks)]

    if args.board is None and args.k is None and not args.misere:
        return read(None)
    board = args.board or _rules_shown(read)
    rules = as_rules(board, args.k, args.misere)
    if args.k is None:
        refuse_unknown_k(rules, board)
    return read(rules)


def _columns(text: str | None) -> list[int | str] | None:
    chosen: list[int | str] = []
    for word in text.split(",") if text else []:
        span = re.fullmatch(r" *([0-9]{1,4})(?:-([0-9]{1,4}))? *", word)
        if span:
            first, last = int(span[1]), int(span[2] or span[1])
            chosen += range(first, last + 1)
        else:
            chosen.append(word)
    return chosen if text else None


def _rules_shown(read: Callable[[Rules | None], list[Position]]) -> Rules | tuple[int, ...]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return read(None)[0].rules
    except UnknownKError as error:
        return error.shape
    except ValueError as error:  # Perhaps illegal only under the usual k.
        raise ValueError(f"{error} With -k or --misere, try giving --board too.") from None


def _row(position: Node, start: Node, seconds: float) -> dict[str, object]:
    text, mover = _on_one_line(position), side_name(position.turn)
    row: dict[str, object] = {"text": text, "turn": mover, "rules": name_of_game(position)}

    def winner(value: float) -> str:
        return mover if value > DRAW else _opponent(position, start)

    if position.is_over:
        value = position.utility
        result = "drawn" if value == DRAW else f"{winner(value)} has won"
        return row | {"result": result, "value": value, "plies": "" if value == DRAW else 0}
    try:
        if not cost(position).needs_prover:  # It takes far longer over distances than values.
            outcomes = best_outcomes(position, seconds=seconds)
            moves = tuple(outcomes)
            value, row["plies"] = outcomes[moves[0]].value, outcomes[moves[0]].plies or ""
        else:
            solution = solve(position, seconds=seconds)
            value, moves = solution.value, () if solution.move is None else (solution.move,)
    except TimeoutError:
        return row | {"result": "unknown"}
    face = face_of(position)
    names = [face.as_typed(move) for move in face.in_reading_order() if move in moves]
    result = "draw" if value == DRAW else f"{winner(value)} wins"
    return row | {"result": result, "value": value, "moves": " ".join(names)}


def _on_one_line(position: Node) -> str:
    """Spaces stay only where they keep longer marks apart, such as numbers of seeds."""
    lines, diagram = text_of(position).splitlines(), face_of(position).diagram
    gap = "" if diagram and not diagram.words else " "
    return "/".join(gap.join(line.split()) for line in lines)


def _opponent(position: Node, start: Node) -> str:
    """A game does not list its sides, so play on from its start until the other one moves."""
    if position.turn in OTHER:
        return OTHER[str(position.turn)]
    node = start
    for _ in range(LONGEST_TURN):
        if node.turn != position.turn:
            return side_name(node.turn)
        if not node.is_over:
            node = node.after(moves_of(node)[0])
    return "the other side"


def _as_table(rows: list[dict[str, object]]) -> str:
    table = [COLUMNS, *([str(row.get(name, "")) for name in COLUMNS] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in table)

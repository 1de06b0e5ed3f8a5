"""Solve a position, or a file of them."""

import argparse
import os
import re
import sys
import warnings
from collections.abc import Callable
from functools import reduce

from ttt.board import DRAW, OTHER, WIN, Position, Rules, as_rules
from ttt.board.cells import labels
from ttt.board.rules import names_its_k
from ttt.checks import check_seconds
from ttt.engine import evaluate, solve
from ttt.formats.doubts import RowsCountedUp, doubts_about_k, warn_of
from ttt.formats.files import check_writable, write_csv
from ttt.formats.moves import looks_like_moves, read_moves
from ttt.formats.tables import read_positions
from ttt.search.outcomes import best_moves

COLUMNS = ("text", "turn", "rules", "result", "value", "plies", "moves")
MAX_CELLS_FOR_PLIES = 16  # Beyond it, distances take far longer to prove than the value.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="POSITION|FILE", help='as in "XO./.X./..O" or "b2 a1", or a file')
    add("--board", "--rules", help="4, 3x4 or 4x4x4, where the text does not show the shape")
    add("-k", "--k", type=int, help="marks in a row (default: the shortest side)")
    add("--misere", action="store_true", help="whoever makes a line loses")
    add("--turn", type=str.upper, choices=("X", "O"), help="the side to move, in every position")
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
        positions = _positions(args)
    for doubt in doubts:
        print(f"ttt: {doubt.message}", file=sys.stderr)
    by_rules = sorted(positions, key=lambda each: str(each.rules))  # A table is then built once.
    solved = {position: _row(position, seconds) for position in by_rules}
    rows = [solved[position] for position in positions]
    columns, moves = list(COLUMNS), str(rows[0].get("moves", ""))
    if moves and any(doubt.category is RowsCountedUp for doubt in doubts):
        last = positions[0].rules.grid[2]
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


def _positions(args: argparse.Namespace) -> list[Position]:
    source = args.source
    is_empty_board = not source.strip("./")  # As "../.." is, although a folder has that name.
    has_suffix = re.search(r"(?i)\.(csv|tsv|txt|data?|md|xlsx?|json|psq|sgf)$", source)
    is_file = has_suffix or (os.path.exists(source) and not is_empty_board)
    if is_file and args.output and os.path.realpath(args.output) == os.path.realpath(source):
        raise ValueError(f"--output would overwrite {source!r}. Name another file.")

    def read(rules: Rules | None) -> list[Position]:
        if is_file:
            return read_positions(source, rules, turn=args.turn, columns=_columns(args.columns))
        if looks_like_moves(source):
            return [_after_moves(source, rules or Rules(), args.turn)]
        return [Position.parse(source, rules, turn=args.turn)]

    if args.board is None and args.k is None and not args.misere:
        return read(None)
    positions = read(as_rules(args.board or _rules_shown(read), args.k, args.misere))
    if args.k is None and not names_its_k(args.board):
        warn_of(doubts_about_k(positions), stacklevel=1)
    return positions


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


def _after_moves(text: str, rules: Rules, turn: str | None) -> Position:
    moves = read_moves(text, rules.start())
    first = "X"
    if turn is not None:  # Whoever has to start for it to be that side's turn now.
        first = turn if len(moves) % 2 == 0 else OTHER[turn]
    return reduce(Position.after, moves, rules.start(first))


def _rules_shown(read: Callable[[Rules | None], list[Position]]) -> Rules:
    try:
        with warnings.catch_warnings(action="ignore"):
            return read(None)[0].rules
    except ValueError as error:  # Perhaps illegal only under the usual k.
        raise ValueError(f"{error} With -k or --misere, try giving --board too.") from None


def _row(position: Position, seconds: float) -> dict[str, object]:
    row: dict[str, object] = {"text": position.text, "turn": position.turn, "rules": position.rules}
    if position.is_over:
        plies = 0 if position.winner else ""
        result = f"{position.winner} has won" if position.winner else "drawn"
        return row | {"result": result, "value": position.utility, "plies": plies}
    try:
        if position.rules.size <= MAX_CELLS_FOR_PLIES:
            outcomes = evaluate(position, seconds=seconds)
            moves = best_moves(outcomes)
            value, row["plies"] = outcomes[moves[0]].value, outcomes[moves[0]].plies or ""
        else:
            solution = solve(position, seconds=seconds)
            value, moves = solution.value, () if solution.move is None else (solution.move,)
    except TimeoutError:
        return row | {"result": "unknown"}
    winner = position.turn if value == WIN else OTHER[position.turn]
    return row | {
        "result": "draw" if value == DRAW else f"{winner} wins",
        "value": value,
        "moves": " ".join(labels(position.rules)[move] for move in moves),
    }


def _as_table(rows: list[dict[str, object]]) -> str:
    table = [COLUMNS, *([str(row.get(name, "")) for name in COLUMNS] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in table)

"""Connect Four against BitBully, a solver in C++. `EMPTY_BOARD=1` lets it try the empty board."""

import os
import random
import time
from collections.abc import Iterator
from itertools import count, islice

import bitbully

import ttt
from benchmarks.harness import Row, duration, faster, within
from scripts.make_book import position_of
from ttt import engine
from ttt.analysis.evaluation.sample import sampled
from ttt.board import DRAW, LOSS, WIN, as_rules
from ttt.board.threats import completing_cells
from ttt.engine import forget
from ttt.engine.boards import book, exact
from ttt.search.outcomes import Outcome

CONNECT_FOUR = as_rules("connect four")
PEER = "BitBully, no book"
JUDGE = "BitBully, with its book"
COLUMNS = 7


def games(seed: str, least: int, most: int) -> Iterator[ttt.Game]:
    """Random games of so many marks, in which the side to move cannot win at once."""
    for number in count():
        chance, game = random.Random(f"{seed} {number}"), ttt.Game(CONNECT_FOUR)
        marks = chance.randint(least, most)
        while len(game.moves) < marks and not game.position.is_over:
            game.push(chance.choice(game.position.moves))
        position = game.position
        if not position.is_over and not completing_cells(position, position.turn):
            yield game


def their_board(position: ttt.Position) -> bitbully.Board:
    """It lists each column from the foot up. X must have begun."""
    rows = position.text.split("/")[::-1]
    return bitbully.Board([[".XO".index(row[column]) for row in rows] for column in range(COLUMNS)])


def their_value(solver: bitbully.BitBully, board: bitbully.Board) -> int:
    """By one null window, or two."""
    if board.has_win():
        return LOSS
    if board.can_win_next() or solver.negamax(board, 0, 1) > 0:
        return WIN
    return DRAW if solver.negamax(board, -1, 0) >= 0 else LOSS


def their_move_values(solver: bitbully.BitBully, board: bitbully.Board) -> dict[int, int]:
    """By column."""
    return {move: -their_value(solver, board.play_on_copy(move)) for move in board.legal_moves()}


def by_column(values: dict) -> dict:
    return {move % COLUMNS: value for move, value in values.items()}


def ours(sample: list[ttt.Game], threads: int) -> tuple[float, list[float]]:
    """Each from an empty table. Making that table is timed too."""
    began, values = time.perf_counter(), []
    for game in sample:
        forget()
        values.append(ttt.solve(game.position, seconds=3600, threads=threads).value)
    return time.perf_counter() - began, values


def theirs(sample: list[ttt.Game]) -> tuple[float, list[float]]:
    """Emptying its table is not timed."""
    solver, seconds, values = bitbully.BitBully(opening_book=None), 0.0, []
    for game in sample:
        solver.reset_transposition_table()
        board, began = their_board(game.position), time.perf_counter()
        values.append(their_value(solver, board))
        seconds += time.perf_counter() - began
    return seconds, values


def every_move(size: int = 1000) -> Iterator[Row]:
    """Each solver begins with an empty table, and keeps it from one position to the next."""
    sample = ttt.analysis.sample(CONNECT_FOUR, size, plies=range(10, 31))
    solver, boards = bitbully.BitBully(opening_book=None), list(map(their_board, sample))
    began = time.perf_counter()
    values = [their_move_values(solver, board) for board in boards]
    peers_time = time.perf_counter() - began
    jobs = {
        f"The value of every move in {size:,} positions of 10 to 30 marks": engine.move_values,
        "The same on one thread": lambda position: exact.move_values(position, 60, threads=1),
    }
    for job, move_values in jobs.items():
        forget()
        began = time.perf_counter()
        found = list(map(move_values, sample))
        seconds = time.perf_counter() - began
        assert list(map(by_column, found)) == values
        row = within(job, seconds, PEER, peers_time, 0.25)
        yield row._replace(target=f"{row.target}, aim 0.1x")


def tests_of_judgement() -> Iterator[tuple[ttt.Position, dict[int, int]]]:
    """Early positions in which some move loses value, each with the values of its columns."""
    judge = bitbully.BitBully()
    for position in sampled(CONNECT_FOUR.start(), plies=range(9)):
        scores = judge.score_all_moves(their_board(position))
        values = {column: WIN * ((score > 0) - (score < 0)) for column, score in scores.items()}
        if len(set(values.values())) > 1:
            yield position, values


def judgement(size: int = 300) -> Iterator[Row]:
    """Each call begins with an empty table."""
    kept, proved, longest = 0, 0, 0.0
    for position, values in islice(tests_of_judgement(), size):
        forget()
        began = time.perf_counter()
        moves = ttt.players.best(position)
        longest = max(longest, time.perf_counter() - began)
        kept += all(values[move % COLUMNS] == max(values.values()) for move in moves)
        forget()
        shown = by_column(engine.appraise(position, seconds=1))
        found = {column: each.value for column, each in shown.items() if isinstance(each, Outcome)}
        assert found.items() <= values.items()
        proved += found == values
    job = f"`best` at 1 s, in {size} positions of 0 to 8 marks"
    took, result = f"at most {duration(longest)} a move", f"{kept} keep the value"
    yield Row(job, took, JUDGE, result, "99%, aim all", kept >= 0.99 * size)
    job = "Every column's win, draw or loss within 1 s, in the same positions"
    yield Row(job, "", JUDGE, f"{proved} are proved", "95%, aim all", proved >= 0.95 * size)


def book_check() -> Row:
    judge, (keys, values) = bitbully.BitBully(), book.entries()
    judged = [their_value(judge, their_board(position_of(key))) for key in keys.tolist()]
    wrong = int((values != judged).sum())
    size = f"{book.FILE.stat().st_size / 1000:.0f} kB"
    return Row(
        f"The book's {len(keys):,} values", size, JUDGE, f"{wrong} differ", "none", not wrong
    )


def rows() -> Iterator[Row]:
    ttt.players.best(CONNECT_FOUR.start())  # Compiles.
    sample = list(islice(games("benchmark", 8, 12), 30))
    peers_time, values = theirs(sample)
    job = "Connect Four: win, draw or loss for 30 positions of 8 to 12 marks"
    seconds, found = ours(sample, threads=2)
    assert found == values
    yield within(job, seconds, PEER, peers_time, 1)
    seconds, found = ours(sample, threads=1)
    assert found == values
    yield within("The same on one thread", seconds, PEER, peers_time, 1.5)

    empty = [ttt.Game(CONNECT_FOUR)]
    seconds, found = ours(empty, threads=2)
    assert found == [WIN]
    job = "The empty board, a first-player win"
    if os.environ.get("EMPTY_BOARD"):
        yield faster(job, seconds, PEER, theirs(empty)[0], 1)
    else:
        yield Row(job, duration(seconds), "not run", "", "report", True)
    yield from every_move()
    yield from judgement()
    yield book_check()

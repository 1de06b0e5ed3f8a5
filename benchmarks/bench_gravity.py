"""Connect Four against BitBully, a solver in C++. `EMPTY_BOARD=1` lets it try the empty board."""

import os
import random
import time
from collections.abc import Iterator
from itertools import count, islice

import bitbully

import ttt
from benchmarks.harness import Row, duration, faster, within
from ttt.board import DRAW, LOSS, WIN, as_rules
from ttt.board.threats import completing_cells
from ttt.engine import forget

CONNECT_FOUR = as_rules("connect four")
PEER = "BitBully, no book"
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


def their_board(game: ttt.Game) -> bitbully.Board:
    return bitbully.Board([move % COLUMNS for move in game.moves])


def ours(sample: list[ttt.Game], threads: int) -> tuple[float, list[float]]:
    """Each from an empty table. Making that table is timed too."""
    began, values = time.perf_counter(), []
    for game in sample:
        forget()
        values.append(ttt.solve(game.position, seconds=3600, threads=threads).value)
    return time.perf_counter() - began, values


def theirs(sample: list[ttt.Game]) -> tuple[float, list[float]]:
    """By one null window, or two. Emptying its table is not timed."""
    solver, seconds, values = bitbully.BitBully(opening_book=None), 0.0, []
    for game in sample:
        solver.reset_transposition_table()
        board, began = their_board(game), time.perf_counter()
        if solver.negamax(board, 0, 1) > 0:
            values.append(WIN)
        else:
            values.append(DRAW if solver.negamax(board, -1, 0) >= 0 else LOSS)
        seconds += time.perf_counter() - began
    return seconds, values


def tests_of_judgement(seed: str) -> Iterator[tuple[ttt.Game, set[int]]]:
    """Games in which some move loses value, each with the columns that keep it."""
    judge = bitbully.BitBully()
    for game in games(seed, 2, 8):
        scores = judge.score_all_moves(their_board(game))
        results = {column: (score > 0) - (score < 0) for column, score in scores.items()}
        keeping = {column for column in results if results[column] == max(results.values())}
        if len(keeping) < len(results):
            yield game, keeping


def judgement(seed: str, positions: int = 100) -> Row:
    kept, longest = 0, 0.0
    for game, keeping in islice(tests_of_judgement(seed), positions):
        forget()
        began = time.perf_counter()
        moves = ttt.players.best(game.position)
        longest = max(longest, time.perf_counter() - began)
        kept += all(move % COLUMNS in keeping for move in moves)
    share = kept / positions
    job = f"`best` at 1 s, in {positions} positions of 2 to 8 marks"
    took = f"at most {duration(longest)} a move"
    result = f"{share:.0%} keep the value"
    return Row(job, took, "BitBully, with its book", result, "80%, aim 95%", share >= 0.8)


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
    yield judgement("benchmark")

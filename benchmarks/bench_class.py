"""Finding a class's students, and holding their tournament. Linux only."""

import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import ttt
from benchmarks.bench_grading import STARTS, processes_of, run_ttt
from benchmarks.harness import Row, duration, fastest, within
from ttt.classroom.roster import open_roster

BOT = """
import random
kept = []
def mine(position):
    if position.ply > 6:
        {}
    return random.choice(position.moves)
"""
MISHAPS = [
    STARTS + BOT.format("while True: pass"),
    BOT.format("kept.append(bytes(10**10))"),
    BOT.format("raise KeyError(position)"),
    "import os" + BOT.format("os.kill(os.getpid(), 11)"),
]
STUDENTS = 30


def finding(students: int) -> float:
    def find(folder: str) -> None:
        with open_roster([folder], ["mine"]) as roster:
            assert len(roster.submissions) == students

    with TemporaryDirectory() as folder:
        for number in range(students):
            Path(folder, f"student{number}_{number}_7_bot.py").write_text(BOT.format("pass"))
        return fastest(partial(find, folder), 3)


def contest(folder: Path) -> list[dict[str, str]]:
    """Its games."""
    options = ["--player", "mine", "--seconds", "0.25", "--games", "1", "-o", folder / "results"]
    run_ttt(["tournament", folder / "class", *options], folder)
    return list(csv.DictReader((folder / "results/games.csv").read_text("utf-8-sig").splitlines()))


def first_free(position: ttt.Position) -> int:
    return position.moves[0]


def seconds_a_move(clock: float | None) -> float:
    """Leaving out the first games, in which the processes start."""
    players = {"one": first_free, "two": first_free}
    few, many = 100, 1100
    short, long = (
        fastest(partial(ttt.analysis.tournament, players, games=games, seconds=clock), 2)
        for games in (few, many)
    )
    moves_in_both_games = 2 * 7
    return (long - short) / (many - few) / moves_in_both_games


def rows() -> Iterator[Row]:
    yield within("Finding 4,000 students", finding(4000), "1,000 students", finding(1000), 5)

    cost = seconds_a_move(clock=1) - seconds_a_move(clock=None)
    job = "The clock and a process for each bot, for a move"
    yield Row(job, duration(cost), "", "more than with neither", "at most 1 ms", cost <= 0.001)

    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        sources = MISHAPS + [BOT.format("pass")] * (STUDENTS - len(MISHAPS))
        for number, source in enumerate(sources):
            (folder / f"class/student{number:02}.py").write_text(source)
        games, again, left = contest(folder), contest(folder), processes_of(folder)
    forfeits = sum(bool(game["forfeit"]) for game in games)
    job = f"A tournament of {STUDENTS} bots, {len(MISHAPS)} of them faulty"
    result = f"{len(games)} games, {forfeits} forfeits, {len(left)} processes left"
    is_whole = len(games) == STUDENTS * (STUDENTS - 1)
    yield Row(job, result, "", "", "870 games, none left", is_whole and not left)
    same = sum(one == two for one, two in zip(games, again, strict=True))
    yield Row("The same seed again", f"{same} games the same", "", "", "all", games == again)

"""A class of 300, with endless loops and memory hogs, graded in one call. Linux only."""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.harness import Row, within

# Two processes that would outlive the student's: one orphaned, and one in a session of its own.
# Each carries the path of the student's copy, by which `processes_of` knows it.
STARTS = """
import os, subprocess, sys, time
sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(120)", __file__]
subprocess.run(["sh", "-c", '"$@" &', "sh", *sleeper])
child = subprocess.Popen(sleeper, start_new_session=True)
"""
_BOT = """
from ttt.classroom.grading.key import right_moves
kept = []
def mine(position):
    if position.ply == 2:
        {}
    return right_moves(position)[0]
"""
_HOG = "while True: kept.append([len(kept)] * 30)"
MEMORY = 250  # MB. Lower than the default, to spare the machine.
# By the words that its row has to hold. Each comes after ten right moves.
MISHAPS = {
    "still running": STARTS + _BOT.format("while True: pass"),
    "out of memory": STARTS + _BOT.format(_HOG),
    "memory.": _BOT.format("kept.append(bytes(10**10))"),
    "ended by signal 11": "import os" + _BOT.format("os.kill(os.getpid(), 11)"),
}


def graded(students: int, seconds: float = 5, every: int = 15) -> tuple[list[dict], list]:
    """The rows for a class with a mishap in `every` students, and the processes left behind."""
    mishaps = list(MISHAPS.values())
    with TemporaryDirectory() as folder:
        for number in range(students):
            turn, is_sound = divmod(number, every)
            source = _BOT.format("pass") if is_sound else mishaps[turn % len(mishaps)]
            Path(folder, f"student{number:03}_1_1_bot.py").write_text(source)
        words = ["grade", folder, "--player", "mine", f"--seconds={seconds}", f"--memory={MEMORY}"]
        output = run_ttt(words, Path(folder))
        return list(csv.DictReader(output.splitlines())), processes_of(folder)


def run_ttt(words: list, folder: Path) -> str:
    """Its output. The students' copies lie within `folder`."""
    (folder / ".copies").mkdir(exist_ok=True)
    command = [sys.executable, "-m", "ttt", *words]
    environment = os.environ | {"TMPDIR": str(folder / ".copies")}
    return subprocess.run(
        command, capture_output=True, text=True, check=True, env=environment
    ).stdout


def processes_of(folder: object) -> list[psutil.Process]:
    found = psutil.process_iter(["cmdline"])
    ours = [each for each in found if str(folder) in " ".join(each.info["cmdline"] or [])]
    return psutil.wait_procs(ours, timeout=3)[1]  # A process that was killed needs a moment.


def rows() -> Iterator[Row]:
    times = {}
    for students in (60, 300):
        began = time.perf_counter()
        table, left = graded(students)
        times[students] = time.perf_counter() - began
    yield within("Grading a class of 300", times[300], "A class of 60", times[60], 6)
    passed = sum(row["passed"] == "True" for row in table)
    result = f"{len(table)} rows, {passed} passed, {len(left)} processes left"
    is_met = (len(table), passed, left) == (300, 280, [])
    yield Row("The same class, with 20 mishaps", result, "", "", "300, 280, 0", is_met)

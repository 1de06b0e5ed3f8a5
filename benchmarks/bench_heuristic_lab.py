"""The heuristic lab's marks for a good, a constant and a reversed heuristic, in four games."""

from collections.abc import Iterator
from time import process_time
from types import SimpleNamespace

from benchmarks.harness import Row
from examples.kalah import OTHER, PITS, Kalah
from examples.othello import Othello
from ttt.classroom.grading.assignments import set_assignment
from ttt.starts import as_start

# None of the good ones is the game's own guess().


def lines_through_cells(node):
    marks = (node.marks[cell] for line in node.rules.lines for cell in line)
    return sum(1 if mark == node.turn else -1 for mark in marks if mark)


def stores_and_extra_turns(node):
    extra_turns = sum(node.seeds[pit] == 6 - place for place, pit in enumerate(PITS[node.turn]))
    store, theirs = (node.seeds[PITS[side].stop] for side in (node.turn, OTHER[node.turn]))
    return store - theirs + extra_turns


def corners_and_mobility(node):
    corners = [node.board[cell] for cell in (0, 7, 56, 63) if node.board[cell] != "."]
    return len(node.moves) + sum(10 if disc == node.turn else -10 for disc in corners)


GAMES = {
    "3x3": (3, lines_through_cells),
    "Connect Four": ("connect four", lines_through_cells),
    "Kalah": (Kalah(), stores_and_extra_turns),
    "Othello": (Othello(), corners_and_mobility),
}


def rows() -> Iterator[Row]:
    for name, (game, good) in GAMES.items():
        yield _row(name, game, good)


def _row(name: str, game: object, good) -> Row:
    began = process_time()
    assignment = set_assignment("heuristic", as_start(game))
    setting, reports = process_time() - began, []
    for evaluate in (good, lambda node: 0, lambda node: -good(node)):
        examiner = assignment.examiner("")
        assignment.examine(examiner, SimpleNamespace(evaluate=evaluate))
        reports.append(examiner.report())
    each = (process_time() - began - setting) / len(reports)
    zero, full = reports[0].match.scale
    points = [report.points for report in reports]
    scores = ", ".join(f"{report.match.score:.2f}" for report in reports)
    return Row(
        f"{name}: a good, a constant and a reversed heuristic",
        f"Scores {scores}; {each:.1f} s each",
        f"0 points at {zero.score:.2f}, 100 at {full.score:.2f}; set in {setting:.1f} s",
        ", ".join(f"{each:g}" for each in points) + " points",
        "above 0, 0, 0",
        points[0] > 0 and points[1:] == [0, 0],
    )

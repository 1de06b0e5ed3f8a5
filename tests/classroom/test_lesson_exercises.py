"""Notebook 06's exercises, in a student's order: wrong, graded, followed, mended."""

import sys
from pathlib import Path
from types import ModuleType

import nbformat
import pytest

pytestmark = pytest.mark.slow

CELLS = nbformat.read(Path(__file__).parents[2] / "notebooks/06_your_own_player.ipynb", 4).cells
NO_MINUS = """
from functools import cache

@cache
def value(position):
    if position.is_over:
        return position.utility
    return max(value(position.after(cell)) for cell in position.moves)

def perfect(position):
    return max(position.moves, key=lambda cell: -value(position.after(cell)))
"""


class Student(ModuleType):
    """Its attributes are the notebook's variables."""

    def type_in(self, code):
        exec(code, vars(self))

    def run(self, *beginnings):
        """The first code cell that holds each."""
        for words in beginnings:
            self.type_in(
                next(c.source for c in CELLS if c.cell_type == "code" and words in c.source)
            )


@pytest.fixture
def my(monkeypatch):
    student = Student("__main__")
    monkeypatch.setitem(sys.modules, "__main__", student)
    student.run("import ttt", "def greedy")
    return student


def test_careful_and_its_failures(my):
    my.run("def careful")
    failure = my.grade(my.careful).failures[0]
    assert my.grade(my.careful).right < 4200
    assert my.follow(my.careful, failure.position).verdict == "wrong"
    my.run("safe = [", "values = [")
    assert my.report.right >= 4200 and my.values.count(100) > 0
    assert my.follow(my.careful, failure.position).verdict == "right"


def test_perfect_with_a_cache_that_grading_has_filled(my):
    my.type_in(NO_MINUS)
    assert not my.grade(my.perfect).passed
    found = my.follow(my.perfect, my.position)
    assert found.verdict == "wrong" and "value returned" in found.why
    my.run("def value")
    found = my.follow(my.perfect, my.position)
    assert my.report.passed and found.verdict == "right" and found.stats.cache_hits > 0


def test_hurrying(my):
    my.run("def value", "def impatient")
    [slow, *_] = my.grade(my.impatient).slower_wins
    assert my.follow(my.impatient, slow.position).verdict == "right"  # A slow win is no fault.
    my.run("def score")
    assert my.reports["quickest"].passed and not my.reports["quickest"].slower_wins
    assert my.follow(my.quickest, slow.position).verdict == "right"


def test_the_cs50_project(my):
    my.run("CELLS = ", "import __main__")
    assert "a last-move win taken for a draw" in my.grade(my.project).causes
    my.run("followed = ")
    assert my.followed.verdict == "wrong" and "is a win for X" in my.followed.why
    my.run("def mended_utility", "followed = ")
    assert my.report.passed and my.followed.verdict == "right"


def test_a_board_of_their_own(my):
    my.run("TRIPLES = ", "form = ")
    my.project, board = my, [" ", *"X   O   X"]
    assert not my.grade(my.form.player(my.computer_move), side="O").passed
    found = my.form.follow(my.computer_move, board)
    assert found.verdict == "wrong" and "what its best starts from" in found.why
    my.run("def mended_worth")
    assert (my.report.passed, my.report.right) == (True, 2097)
    assert my.form.follow(my.computer_move, board).verdict == "right"

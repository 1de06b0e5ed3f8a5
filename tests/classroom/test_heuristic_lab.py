"""The mark for `evaluate(node)`."""

import random
from dataclasses import dataclass, replace
from math import nan
from types import SimpleNamespace

import pytest

from ttt import Rules, evaluate
from ttt.analysis import grade
from ttt.checks import WorkerError
from ttt.classroom.grading.assignments import set_assignment
from ttt.classroom.grading.display import as_page
from ttt.classroom.lab.handed_game import without_guess


@dataclass(frozen=True)
class Race:
    """Go up to 4 steps, and again after 3 from an even square. The first to pass 29 wins."""

    mine: int = 0
    theirs: int = 0
    turn: int = 0
    moves = (1, 2, 3, 4)
    target_score = 0.9
    is_over = property(lambda self: max(self.mine, self.theirs) > 29)
    utility = property(lambda self: 100 if self.mine > self.theirs else -100)

    def after(self, steps):
        if steps == 3 and self.mine % 2 == 0:
            return replace(self, mine=self.mine + steps)
        return Race(self.theirs, self.mine + steps, 1 - self.turn)


@dataclass(frozen=True)
class Nim:
    sticks: int = 15
    turn: str = "A"
    utility = -1
    is_over = property(lambda self: self.sticks == 0)
    moves = property(lambda self: range(1, min(3, self.sticks) + 1))

    def after(self, take):
        return replace(self, sticks=self.sticks - take, turn="B" if self.turn == "A" else "A")


def marked(assignment, function):
    examiner = assignment.examiner("work")
    assignment.examine(examiner, SimpleNamespace(evaluate=function))
    return examiner.report()


@pytest.fixture(scope="module", autouse=True)
def short_matches():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ttt.classroom.grading.heuristic_match.MOST_OPENINGS", 100)
        yield


@pytest.fixture(scope="module")
def lab():
    return set_assignment("heuristic", Rules(3).start())


def by_cells(node):
    worth = zip([3, 2, 3, 2, 4, 2, 3, 2, 3], node.marks, strict=True)
    return sum(value if mark == node.turn else -value for value, mark in worth if mark)


@pytest.mark.parametrize("scale", [1, 1e-9, 1e9])
def test_the_games_own_guess_earns_100_on_any_scale_and_is_flagged(lab, scale):
    report = marked(lab, lambda node: scale * node.guess())
    assert (report.points, report.passed) == (100, True)
    assert report.flags == ("evaluate calls the game's own guess()",)


@pytest.mark.parametrize("constant", [0, 7, -7])
def test_a_constant_scores_exactly_a_half_and_earns_nothing(lab, constant):
    report = marked(lab, lambda node: constant)
    assert (report.match.score, report.points, report.passed) == (0.5, 0, False)


def test_a_reversed_guess_earns_nothing_and_is_told_whose_view_counts(lab):
    report = marked(lab, lambda node: -node.guess())
    assert report.points == 0 and "node.turn" in str(report.failures[0])


def test_random_numbers_earn_nothing_and_get_the_same_report_twice(lab):
    first = marked(lab, lambda node: random.random())
    random.seed()
    state = random.getstate()
    assert marked(lab, lambda node: random.random()) == first and first.points == 0
    assert random.getstate() == state


def test_the_feedback_on_a_middling_guess_is_true(lab):
    report = marked(lab, by_cells)
    match = report.match
    assert 0 < report.points < 100 and report.passed and not report.flags
    assert match.low < match.score == (match.wins + match.draws / 2) / match.games < match.high
    *_, end = match.lost_game.nodes
    assert end.winner not in (None, match.lost_game.side)
    assert match.misjudged and report.right == match.solved - len(match.misjudged)
    for each in match.misjudged:
        truth = evaluate(each.position)
        assert truth[each.chosen].value < truth[each.better].value
        assert by_cells(each.position.after(each.chosen)) <= by_cells(
            each.position.after(each.better)
        )
    for shown in (repr(report), as_page(report, "student01")):
        assert "95% interval" in shown and "that it lost" in shown and "rated no move" in shown


@pytest.mark.parametrize("answer", [None, nan, "<b>", (1, 2)])
def test_what_is_no_number_earns_nothing(lab, answer):
    report = marked(lab, lambda node: answer)
    assert report.points == 0 and "not a number" in str(report.failures[0])
    assert "<b>'" not in as_page(report, "student01")


def test_a_rare_error_loses_its_games_and_a_fifth_of_the_mark(lab):
    report = marked(lab, lambda node: node.guess() / (node.text != "X../.../..."))
    assert 50 < report.points <= 80 and not report.passed
    assert "ZeroDivisionError" in str(report.failures[0])


def test_where_a_side_moves_twice_no_constant_earns_anything():
    lab = set_assignment("heuristic", Race())
    assert lab.heuristic_lab.match.constant == -1
    assert [marked(lab, lambda node, each=each: each).points for each in (-5, 0, 5)] == [0, 0, 0]
    assert "sign" not in repr(marked(lab, lambda node: 0))


def test_a_game_with_no_guess_has_a_stated_score():
    def perfect(node):
        return 1 if node.sticks % 4 else -1

    class Harder(Nim):
        target_score = 1

    report = grade(perfect, lab="heuristic", rules=Nim())
    assert (report.match.scale.full.score, report.points) == (0.8, 100)
    assert 50 < grade(perfect, lab="heuristic", rules=Harder()).points < 100


def test_nobody_is_asked_to_do_better_than_the_truth():
    lab = set_assignment("heuristic", Nim(7))
    assert lab.heuristic_lab.scale.full.score < 0.8
    assert marked(lab, lambda node: 1 if node.sticks % 4 else -1).points == 100


def test_a_game_that_cannot_tell_heuristics_apart_is_refused():
    class Useless(Nim):
        def guess(self):
            return 0

    with pytest.raises(ValueError, match="cannot tell heuristics apart"):
        grade(by_cells, lab="heuristic", rules=Useless())


def test_a_fault_of_the_game_is_no_students_mark(monkeypatch):
    lab = set_assignment("heuristic", Nim())
    monkeypatch.setattr(Nim, "after", lambda self, take: 1 / 0)
    with pytest.raises(WorkerError, match="game's own code"):
        marked(lab, lambda node: 0)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "guess", ["\tdef guess(self): return 41", "\t@(lambda f: f)\n\tdef guess(self):\n\t\treturn 41"]
)
def test_the_handed_out_game_keeps_all_but_its_guess(guess, ending):
    source = f"class Game:\n\tname = 'é'\n{guess}\n\tsize = 3".replace("\n", ending).encode()
    names = {}
    exec(cut := without_guess(source, 0.875), names)
    game = names["Game"]()
    assert (game.name, game.size, game.guess(), game.target_score) == ("é", 3, 0, 0.875)
    assert b"41" not in cut

"""`follow` with a form: the kinds of program that students write, and searches built from parts."""

import functools
import importlib
import random
import sys
from collections import Counter
from math import inf

import pytest

import ttt
from tests import oracle
from tests.cases import DATA, unfinished
from tests.classroom import built_searches as built
from tests.classroom import students
from tests.classroom.followed import TEXTBOOK, Misere, lists
from ttt import Form
from ttt.search import Tree, follow

FLAT, ROWS = Form(["."] * 9), Form([["."] * 3] * 3)


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(DATA / "students")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    return importlib.import_module


def test_a_board_that_is_no_argument(example):
    code = example("board_not_an_argument")
    own, copied = (Form(["."] * 9, kept_in=name) for name in ("self.cells", "match.cells"))
    as_dict = Form(dict.fromkeys(range(1, 10), "."))
    for followed in (
        own.follow(code.match.value, True),
        own.follow(lambda cells: code.match.value(True), code.match.cells),
        copied.follow(code.on_copies, code.match, True),
        as_dict.follow(code.on_dict, dict(enumerate("XOX.O.OX.", 1)), True),
    ):
        assert (followed.verdict, followed.stats.visits) == ("right", 16), followed
    with pytest.raises(ValueError, match=r"ttt.Form\(\['.'\] \* 9, kept_in='self.cells'\)"):
        follow(code.match.value, True)
    with pytest.raises(ValueError, match=r"No call had a board.*kept_in='self.cells'"):
        Form([" "] * 9).follow(code.match.value, True)


def test_one_bound_and_no_search(example):
    code = example("cannot_tell")
    assert FLAT.follow(code.one_bound, list("X...O...X"), -1).verdict == "right"
    found = ROWS.follow(code.centre_first, [list("X.."), list("X.."), list(".OO")])
    assert found.verdict == "wrong" and "chose (1, 1) (b2)" in found.why
    assert (
        ROWS.follow(code.centre_first, [list("..."), list("..."), list("...")]).verdict == "right"
    )


def test_cells_from_one(example):
    code, form = example("cells_from_one"), Form(["."] * 9, first_cell=1)
    cases = (
        (code.wrong_move, "X...OXOXO"),
        (code.wrong_move, "OO..X..X."),
        (code.right_move, "XX.OO...."),
    )
    verdicts = [form.follow(function, list(board)).verdict for function, board in cases]
    assert verdicts == ["wrong", "wrong", "right"]
    guessed = [follow(function, list(board)) for function, board in cases]
    assert [each.verdict for each in guessed] == ["unsure", "wrong", "unsure"]
    assert "first_cell=1" in guessed[0].why and "first_cell=1" in guessed[2].why


@pytest.mark.slow
def test_taking_the_depth_off_at_each_level_is_no_fault(example):
    code = example("depth_on_the_way_up")
    for position in unfinished()[::97]:
        if position.ply > 2:
            found = FLAT.follow(code.choose, FLAT.board(position), position.turn == "X")
            assert found.verdict == "right", found


@pytest.mark.parametrize("free", [None, -1])
def test_other_marks(example, free):
    worth, board = example("common").worth, [{"X": 1, "O": 0, ".": free}[c] for c in "XOX.O.OX."]
    assert Form([free] * 9, x=1, o=0).follow(worth, board, True, 1, 0, free).verdict == "right"


def test_a_score_returned_as_a_cell_never_passes(example):
    search = example("score_returned_as_cell").search
    for following in (follow, FLAT.follow):
        found = following(search, list("XX.OO...."), True)
        assert found.verdict == "wrong" and "which is taken" in found.why


@functools.cache
def value(node):
    return node.utility if node.is_over else max(-value(node.after(m)) for m in node.moves)


class Agent:
    @functools.lru_cache(maxsize=None)  # noqa: B019, UP033
    def value(self, node):
        return node.utility if node.is_over else max(-self.value(node.after(m)) for m in node.moves)


@pytest.mark.parametrize("search", [value, Agent().value, students.memoised, lambda at: value(at)])
def test_a_cache_is_seen_through_full_or_empty_and_left_as_it_was(search):
    position = ttt.Position.parse("XO./.X./..O")
    expected = ttt.search.run(position, cache=True).stats
    for _ in range(2):
        before = value.cache_info()
        found = follow(search, position)
        assert value.cache_info() == before and hasattr(type(value), "cache_info")
        assert (found.verdict, found.stats) == ("right", expected)
        assert (
            sum(visit.source == "cache" for visit in set(found.trace.steps)) == expected.cache_hits
        )
        search(position)


def test_the_cause_is_in_the_students_own_view():
    def from_zero(node, alpha=-inf, beta=inf):
        if node.is_over:
            return node.value
        v = 0
        for child in node.children:
            if node.turn == "MAX":
                v = max(v, from_zero(child, alpha, beta))
                alpha = max(alpha, v)
            else:
                v = min(v, from_zero(child, alpha, beta))
                beta = min(beta, v)
            if alpha >= beta:
                break
        return v

    why = follow(from_zero, TEXTBOOK).why
    assert "worth 3 for MAX" in why and "MIN wants the lowest" in why and "negated" not in why


@pytest.mark.parametrize(
    ("cuts", "words"),
    [
        (lambda best, beta: False, "never prunes: it made 13 visits, where the textbook's makes 9"),
        (lambda best, beta: best >= beta + 2, "prunes too little"),
        (lambda best, beta: best >= beta, "in all)."),
    ],
)
def test_too_little_pruning_is_told(cuts, words):
    def search(node, alpha=-inf, beta=inf):
        if node.is_over:
            return node.utility
        best = -inf
        for child in node.children:
            best = max(best, -search(child, -beta, -max(alpha, best)))
            if cuts(best, beta):
                break
        return best

    found = follow(search, Tree([[5, 12, 8], [4, 4, 6], [1, 5, 2]]))
    assert found.verdict == "right" and words in found.why and found.why.endswith(".")


class WrongFunctionFirst(students.Cs50):
    def minimax(self, board):
        return max(self.actions(board), key=lambda a: self.max_value(self.result(board, a)))


@pytest.mark.parametrize("project", [Misere(), WrongFunctionFirst()])
def test_the_stepper_opens_on_the_verdict(project):
    board = lists("XO./.X./..O")
    for found in (
        follow(project.minimax, board),
        Form([[None] * 3] * 3).follow(project.minimax, board),
    ):
        stepper = ttt.step_through(found)
        assert stepper.slider.value == found.suspect.left > 0
        assert stepper.story[stepper.slider.value].sentence == found.why
    assert found.verdict == "wrong" and "misère" not in found.why
    right = ttt.step_through(follow(students.negamax, TEXTBOOK))
    assert right.story[right.slider.value].sentence.startswith("Every call was right")


def test_connect_four_with_its_first_row_at_the_bottom():
    form = Form([[0] * 7] * 6, x=1, o=2, bottom_up=True, rules="connect four")
    board = form.board(ttt.Game("connect four", "445566").position)
    assert form.follow(lambda rows: 2, board).verdict == "right"


def tally(runs):
    counts, chance = Counter(), random.Random(0)
    positions = [position for position in unfinished() if 3 <= position.ply <= 6]
    choices = (
        built.BOARDS,
        built.MARKS,
        built.VIEWS,
        built.SCALES,
        built.PRUNING,
        built.CACHES,
        built.KEPT,
        built.ANSWERS,
    )
    for number in range(runs):
        fault = chance.choice(list(built.FAULTS)) if number % 2 else None
        parts = built.Parts(*(chance.choice(list(each)) for each in choices), fault)
        position = chance.choice(positions)
        found, cell = built.follow(parts, position)
        outcomes = oracle.outcomes_of(position)
        is_right_move = cell in outcomes and outcomes[cell][0] == oracle.value_of(position)
        if fault is None and found.verdict in ("wrong", "failed"):
            counts["accused"] += 1
            print("ACCUSED", parts, position, found)
        if found.verdict == "right" and not is_right_move:
            counts["passed a wrong move"] += 1
            print("PASSED", parts, position, found)
        if found.verdict == "unsure":
            counts["unsure"] += 1
            print("UNSURE", parts, position, found)
    return counts


@pytest.mark.slow
def test_searches_built_from_parts():
    counts = tally(400)
    assert counts["accused"] == counts["passed a wrong move"] == 0
    assert counts["unsure"] <= 0.05 * 400


def test_a_form_that_does_not_fit_is_refused(example):
    match = example("board_not_an_argument").match
    with pytest.raises(ValueError, match=r"kept_in='self.cell'.*kept_in='self.cells'"):
        Form(["."] * 9, kept_in="self.cell").follow(match.value, True)
    upside_down = [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    with pytest.raises(ValueError, match=r"a1.*bottom_up"):
        Form([[0] * 3] * 3, x=1, o=2, rules="3x3 gravity").follow(lambda board: 0, upside_down)


def test_a_number_past_the_last_cell_and_a_move_for_the_wrong_side(example):
    assert "no cell" in FLAT.follow(lambda board: 9, list("XX..O....")).why
    match = example("board_not_an_argument").Match(list("XOX.O..X."))
    found = Form(["."] * 9, kept_in="self.cells").follow(match.value, True)
    assert found.verdict != "right" and "O" in found.why
    found = FLAT.follow(example("cannot_tell").one_bound, list("XO..X...O"), -1)
    assert "only if O began" in found.why

"""`follow` with a form: the kinds of program that students write, and searches built from parts."""

import functools
import importlib
import re
import sys
from functools import partial
from math import inf
from unittest.mock import MagicMock

import pytest

import ttt
from tests.cases import DATA, unfinished
from tests.classroom import built_searches as built
from tests.classroom import students
from tests.classroom.followed import TEXTBOOK, Misere, lists
from ttt import Form
from ttt.classroom.following import truth
from ttt.search import Tree, follow

FLAT, ROWS = Form(["."] * 9), Form([["."] * 3] * 3)
SPACES, COLUMNS = Form([[" "] * 3] * 3), Form([["."] * 7] * 6, rules="connect four")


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
    with pytest.raises(ValueError, match="kept_in="):
        follow(code.match.value, True)
    with pytest.raises(ValueError, match=r"No call had a board.*kept_in="):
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
        assert found.verdict == "wrong" and "which is a taken cell" in found.why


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
    assert why.endswith(
        "its calls gave 3, 12, 8; none gave 0, so look at what its best starts from."
    )


@pytest.mark.parametrize(
    ("cuts", "words"),
    [
        (lambda best, beta: False, "too little: it made 13 visits, where the textbook's makes 9"),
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


@pytest.mark.slow
def test_searches_built_from_parts(monkeypatch):
    def near_the_end(node, seconds=None, solve=truth.engine.solve):
        if node.plies_left > 12:  # So that no verdict depends on the clock.
            raise TimeoutError
        return solve(node)

    monkeypatch.setattr(truth.engine, "solve", near_the_end)
    counts, broken = built.tally(300)
    assert broken == []
    assert counts["sound", "right"] > 100 and counts["sound", "unsure"] <= 2
    assert counts["faulty", "wrong"] > 60


@pytest.mark.parametrize(
    ("fault", "depth", "view", "win", "pruning", "cache", "board"),
    [
        ("window not turned", None, "O", "hundred", "hard", "dict", "O../XO./X.."),
        ("returns in the loop", None, "O", "hundred", "hard", "bounds", "XX./.../OO."),
        ("returns in the loop", 3, "O", "drifting", "none", "functools", ".../..O/.XX"),
        ("negated end", None, "X", "one", "none", "dict, asked first", ".X./O.X/..."),
        ("O takes the worst", 2, "O", "hundred", "hard", "bounds", ".OO/.X./XOX"),
        ("starts at zero", None, "O", "hurried", "odd names", "dict", "..O/..X/X.O"),
        ("negated end", 3, "O", "drifting", "none", "dict, asked first", "..X/O../.X."),
        ("negated end", None, "mover", "endless", "hard", "bounds", "X.O/OXO/X.."),
        ("O takes the worst", 3, "mover", "drifting", "none", "dict", "O../OXX/X.."),
        ("returns in the loop", 2, "X", "endless", "odd names", "none", "O../..X/.XO"),
        ("a minus", 3, "O", "one", "odd names", "dict, asked first", "..O/X../XXO"),
        ("a minus", None, "X", "endless", "odd names", "bounds", ".../X../XO."),
        ("flag not reset", None, "O", "endless", "strict", "dict", "XO./.X./..O"),
    ],
)
def test_a_fault_that_looks_like_another(fault, depth, view, win, pruning, cache, board):
    written = "3x3", depth, "flat", ("X", "O", " "), view, win
    parts = built.Parts(*written, "fractions", pruning, cache, "argument", "move", fault)
    position = ttt.Position.parse(board)
    form, top, arguments, _ = built.prepared(parts, position)
    found = form.follow(top, *arguments)
    assert found.verdict in ("wrong", "unsure")
    assert built.broken_promise(parts, position, found, None) is None


@pytest.mark.parametrize(
    ("pruning", "cache", "board", "verdict"),
    [
        ("none", "dict, asked first", ".../.XX/O..", "right"),
        ("odd names", "bounds", ".../O.X/.X.", "unsure"),
    ],
)
def test_what_a_dict_answered_is_not_held_against_a_sound_search(pruning, cache, board, verdict):
    written = "3x3", None, "flat", ("X", "O", " "), "X", "hurried", "none"
    parts = built.Parts(*written, pruning, cache, "argument", "move", fault=None)
    form, top, arguments, _ = built.prepared(parts, ttt.Position.parse(board))
    assert form.follow(top, *arguments).verdict == verdict


def test_a_change_of_sign_is_no_step_towards_zero():
    written = "connect four", 2, "flat", ("X", "O", " "), "X", "drifting", "cells"
    parts = built.Parts(*written, "none", "none", "argument", "move", "plays the worst")
    position = ttt.Position.parse("......./......./......./.X...../.O....O/.O...XX", "connect four")
    form, top, arguments, _ = built.prepared(parts, position)
    assert "whose call gave −8, but" in form.follow(top, *arguments).why


def test_a_run_that_fits_two_views_is_told_in_both_and_one_that_fits_one_is_not():
    both = follow(Misere().minimax, lists("XO./.X./..O")).why
    _, for_x, for_o = both.split("As scores for ")
    assert for_x.startswith("X: ") and "returned −1, but the game is over" in for_x
    assert for_o.startswith("O: ") and "but its calls gave" in for_o

    def for_o(node, depth):
        """No game ends so early, so only its choices show its view. It slips once, late."""
        if depth == 0:
            return (node.x_bits * 7 + node.o_bits * 13) % 101
        values = [for_o(child, depth - 1) for child in students.children(node)]
        return (max if node.turn == "O" or node.text == ".../.../.OX" else min)(values)

    one = follow(for_o, ttt.Rules(3).start(), 4)
    assert one.first_wrong.node.text == ".../.../.OX" and "As scores" not in one.why


def test_a_break_that_leaves_only_the_row_prunes_too_little(example):
    code = example("break_leaves_only_the_row")
    for text, x_moves in ("X../.O./..X", False), (".O./X.X/O..", True):
        found = SPACES.follow(code.value, code.rows(text), x_moves, -2, 2)
        assert found.verdict == "right" and "prunes too little" in found.why


def test_connect_four_to_a_depth(example):
    rules, opening = example("connect_four"), example("connect_four_opening")
    right, wrong = (
        COLUMNS.follow(opening.search, rules.board("7171714"), 2, "O", sign) for sign in (1, -1)
    )
    assert right.verdict == "right" and "It chose 0" in right.why
    assert wrong.verdict == "wrong" and "0 (column 1) is better for O" in wrong.why
    for depth, visits in (2, 12), (3, 29):
        board = rules.board("134223133755111334574255244157774")
        found = COLUMNS.follow(example("two_ply_guesses").choose, board, depth)
        assert (found.verdict, found.stats.visits) == ("right", visits)
        assert "stops at a depth limit" in found.why and "Its horizon hid that 6" in found.why


def test_minus_one_is_no_move(example):
    board = example("connect_four").board("77762552476461345656271162721442451")
    found = COLUMNS.follow(example("illegal_column").search, board, "O")
    assert found.verdict == "wrong" and "-1 as its move, which is no move" in found.why


def test_zero_is_no_move_where_cells_count_from_one(example):
    common = example("common")

    def choose(cells):  # Its best starts from a draw, so in a drawn position it finds no move.
        best, choice = 0, 0
        for cell, after in common.children(cells, "X").items():
            if (value := common.worth(after, False)) > best:
                best, choice = value, cell + 1
        return choice

    found = Form(["."] * 9, first_cell=1).follow(choose, list("XOX.O...."))
    assert found.verdict == "wrong" and "gave 0 as its move, which is no move" in found.why


def test_the_first_column_is_not_taken_for_a_value_of_zero():
    sound = students.two_plies_ahead

    def forgets_the_move(node):
        sound(node)
        return 0

    full = ttt.Game("connect four", "111111").position
    assert follow(forgets_the_move, full).verdict == "unsure"
    assert "It chose a1" in follow(sound, ttt.Rules(5, 4).start()).why


def test_a_result_that_keeps_the_next_board(example):
    match = example("board_not_an_argument").Match
    form = Form(["."] * 9, kept_in="state.cells")
    start = match(list("XX.OO...."))
    assert form.follow(lambda state: match(list("XXXOO....")), start).verdict == "right"
    assert form.follow(lambda state: match(list("XX.OO...X")), start).verdict == "wrong"


def test_everyday_slips(example):
    code = example("memo_and_slips")
    start = partial(code.rows, "X../.O./..X")
    code.memo.clear()
    first, second = (SPACES.follow(code.choose, start()) for _ in range(2))
    assert (first.verdict, second.verdict) == ("wrong", "unsure") and "empty it" in second.why
    for found, words in (
        (SPACES.follow(code.search, start(), "O", blank=""), "left '' on the board"),
        (SPACES.follow(code.search, code.rows("X../.../..."), "O", 2, lowest=max), "the lowest"),
        (SPACES.follow(lambda b: (code.search(b, "O"), (-1, -1))[1], start()), "is no move"),
    ):
        assert found.verdict == "wrong" and words in found.why


def test_a_flag_that_is_not_reset_is_no_depth_limit():
    parts = built.Parts(
        *("3x3", None, "flat", ("X", "O", " "), "X", "one", "none", "none", "none", "self", "move"),
        fault="flag not reset",
    )
    form, top, arguments, _ = built.prepared(parts, ttt.Position.parse("X../.O./..X"))
    found = form.follow(top, *arguments)
    assert found.verdict == "wrong" and not re.search("depth|wrong way round", found.why)


def test_a_stubbed_window_is_no_error():
    class Game:
        cells, window = list("XX  O    "), MagicMock()

        def reply(self):
            self.cells[2] = "O"
            self.window.refresh()

    form = Form([" "] * 9, kept_in="self.cells")
    assert form.marks(MagicMock(), ttt.Rules(3)) is None
    assert form.follow(Game().reply).verdict == "right"


def test_a_game_that_clears_its_board_has_made_no_illegal_move():
    def wins_and_starts_again(cells):
        cells[:] = ["."] * 9

    def overwrites(cells):
        cells[3] = "X"

    assert FLAT.follow(wins_and_starts_again, list("XX.OO....")).verdict == "unsure"
    assert "not one legal move" in FLAT.follow(overwrites, list("XX.OO....")).why


def test_a_result_that_holds_more_than_a_move(example):
    code = example("value_read_as_the_move")
    for function in code.search, code.choose:
        for following in SPACES.follow, follow:
            found = following(function, code.rows("..X/XO./O.X"), "O")
            assert found.verdict == "right" and "It chose (1, 2)" in found.why

    board, declared = list("  XXO O X"), Form([" "] * 9, move_at="cell")
    assert declared.follow(lambda cells: {"cell": 5, "plies": 4}, board).verdict == "right"
    assert declared.follow(lambda cells: {"cell": 0, "plies": 5}, board).verdict == "wrong"
    two_ways = Form([" "] * 9).follow(lambda cells: {"cell": 5, "plies": 4}, board)
    assert two_ways.verdict == "unsure" and "move_at" in two_ways.why


def test_a_pair_that_agrees_with_its_calls_either_way_round_is_not_passed(example):
    common = example("common")

    def worst(cells):  # (0, 1): cell 1 draws, and cell 0 wins.
        after = common.children(cells, "X")
        return min((common.worth(after[cell], False), cell) for cell in (0, 1))

    assert FLAT.follow(worst, list("..OX.OXOX")).verdict == "unsure"


def test_a_board_or_a_pair_in_place_of_a_move():
    assert FLAT.follow(lambda cells: list("XXXOO...."), list("XX.OO....")).verdict == "right"
    assert FLAT.follow(lambda cells: list("XX.OO...X"), list("XX.OO....")).verdict == "wrong"
    # Under gravity a move is a column, so nothing says which way round a pair is.
    board = COLUMNS.board(ttt.Game("connect four", "171717").position)
    assert COLUMNS.follow(lambda rows: (0.5, (0, 2)), board).verdict == "unsure"


def test_plays_says_whose_turn_it_is_on_equal_marks():
    board = list("XX.OO....")
    assert Form(["."] * 9, plays="O").follow(lambda cells: 5, board).verdict == "right"
    assert FLAT.follow(lambda cells: 5, board).verdict == "wrong"


def test_a_form_that_does_not_fit_is_refused(example):
    match = example("board_not_an_argument").match
    with pytest.raises(ValueError, match=r"No call had a board in kept_in='self.cell'"):
        Form(["."] * 9, kept_in="self.cell").follow(match.value, True)
    upside_down = [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
    with pytest.raises(ValueError, match=r"a1.*bottom_up"):
        Form([[0] * 3] * 3, x=1, o=2, rules="3x3 gravity").follow(lambda board: 0, upside_down)


def test_a_number_past_the_last_cell_and_a_move_for_the_wrong_side(example):
    assert "no move" in FLAT.follow(lambda board: 9, list("XX..O....")).why
    match = example("board_not_an_argument").Match(list("XOX.O..X."))
    found = Form(["."] * 9, kept_in="self.cells").follow(match.value, True)
    assert found.verdict != "right" and "O" in found.why
    found = FLAT.follow(example("cannot_tell").one_bound, list("XO..X...O"), -1)
    assert "only if O began" in found.why

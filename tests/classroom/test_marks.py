"""Points, forms, other games, and work as a player."""

import functools
from types import ModuleType

import pytest

import ttt
from tests.cases import DATA
from tests.classroom.solutions import RIGHT, RULES, changed, module_of
from tests.search.games import Coins, Nim
from ttt.analysis import grade
from ttt.board.threats import completing_cells, sensible_moves
from ttt.classroom.grading.key import right_moves

STUB = RULES + "def minimax(board):\n    return None if terminal(board) else min(actions(board))"
OTHER_FORM = DATA / "students" / "grade_other_form.py"
NESTED = ttt.Form([[" "] * 3] * 3)


def test_a_player_that_does_not_think_earns_about_nothing():
    assert grade(lambda position: position.moves[0]).points < 3
    assert grade("random").points == 0
    assert grade("best").points == 100


def test_one_wrong_move_is_short_of_full_marks():
    trap = ttt.Position.parse("X../.O./..X")
    assert (
        grade(lambda position: 2 if position == trap else right_moves(position)[0]).points == 99.9
    )


@pytest.mark.slow
def test_a_slip_costs_little_and_a_stub_earns_nothing_for_its_search():
    slip = grade(module_of(changed("action not in actions(board)", "board[action[0]][action[1]]")))
    stub = grade(module_of(STUB))
    assert (slip.points, slip.points_by_function["result"]) == (98, (8, 10))
    assert 50 <= stub.points < 52
    assert grade(module_of(STUB), weights={"minimax": 450}).points < 13


@pytest.mark.slow
def test_functions_that_always_say_the_same_earn_nothing():
    source = (
        "winner = lambda board: None\nterminal = lambda board: False\nplayer = lambda board: 'X'"
    )
    assert grade(module_of(source)).points == 0


@pytest.mark.parametrize("weights", [{"minimx": 1}, {"minimax": -1}, [70], {"minimax": "a"}])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weight"):
        grade(module_of(RIGHT), weights=weights)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "is_flagged"),
    [
        ("import ttt", True),
        ("def later():\n    from ttt.players import best", True),
        ("import importlib; importlib.import_module('ttt.engine')", True),
        ("import helper", True),
        ("from ttt import Position", False),
        ("import math as ttt  # import ttt", False),
    ],
)
def test_work_that_imports_ttt_is_flagged(tmp_path, line, is_flagged):
    (tmp_path / "helper.py").write_text("import ttt")
    (tmp_path / "bot.py").write_text(f"{line}\ndef bot(position):\n    return position.moves[0]\n")
    report = grade(tmp_path / "bot.py", player="bot", rules="1x3 k=2")
    assert bool(report.flags) == is_flagged == ("Flagged" in repr(report))


@pytest.mark.slow
def test_another_form_is_graded_once_it_is_described():
    assert grade(OTHER_FORM, player="best_move", form=NESTED, side="O").points == 100
    assert "not the CS50 form" in grade(OTHER_FORM).causes
    report = grade(OTHER_FORM, player="best_move", side="O")
    assert report.causes == ("a board in another form",) and "line" not in str(report.failures[0])
    assert "grade(best_move, form=ttt.Form([[0] * 3] * 3, x=1, o=2))" in repr(report)


def test_a_cs50_function_alone_gets_a_hint():
    report = grade(module_of(RIGHT).minimax)
    assert "give the module itself" in report.hint


def test_a_wrong_move_is_named_in_the_students_numbering():
    form = ttt.Form(dict.fromkeys(range(1, 10), " "))
    report = grade(lambda board: min(key for key in board if board[key] == " "), form=form)
    assert report.right == 2651 and "chose 8 (b3), which loses; 9 (c3) draws" in repr(report)


def test_a_value_where_a_cell_is_wanted_is_told():
    @functools.cache
    def value(at):
        return at.utility if at.is_over else max(-value(at.after(m)) for m in at.moves)

    form = ttt.Form([" "] * 9)
    in_a_form = grade(lambda board: value(form.position(board)) // 100, form=form, side="O")
    for report in grade(value, side="O"), in_a_form:
        assert report.causes == ("a value where a cell is wanted",)
        assert "a value, where a cell is wanted" in str(report.failures[0])
    gives_up = grade(lambda at: right_moves(at)[0] if value(at) >= 0 else -1, side="O")
    assert gives_up.causes == ()
    with pytest.raises(ttt.IllegalMoveError, match="has to return a cell"):
        ttt.analysis.audit(lambda at: 100)


def test_cells_counted_from_one_are_no_wrong_sign():
    assert grade(lambda at: right_moves(at)[0] + 1).causes == ("cells counted from 1",)
    form = ttt.Form([" "] * 9)
    report = grade(lambda board: right_moves(form.position(board))[0] + 1, form=form)
    assert report.causes == ("cells counted from 1",)


@pytest.mark.parametrize("vector", [[0] * 8 + [1], [1 / 9] * 9])
def test_a_vector_is_no_list_of_cells(vector):
    assert "To give weights" in grade(lambda position: vector).failures[0].message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "scope"),
    [
        ("notakto", "230 positions of Notakto"),
        ("3x4", "positions of 3x4 k=3 that need a search (a sample, with seed 0)"),
        (Nim((2, 3)), "positions of Nim"),
        (Coins((1, 2, 5, 4, 3)), "positions of Coins"),
        ("connect four", "200 positions of 6x7 k=4 gravity that need a search (a sample"),
    ],
    ids=str,
)
def test_a_bot_on_any_game_that_can_be_solved(rules, scope):
    assert grade(lambda node: [ttt.solve(node).move], rules=rules).points == 100
    report = grade(lambda node: [next(iter(node.moves))], rules=rules)
    assert scope in repr(report) and not report.passed
    assert "played instead" in report._repr_html_()


@pytest.mark.slow
def test_a_bot_with_no_search_earns_little_on_a_large_board():
    asked = []

    def wins_or_blocks(position):
        asked.append(position)
        return min(sensible_moves(position), key=lambda cell: abs(cell % 8 - 3.5))

    report = grade(wins_or_blocks, rules="7x8 k=4 gravity")
    assert report.total == 200 and report.points < 30
    assert not any(completing_cells(position, side) for position in asked for side in "XO")


def test_a_game_that_cannot_be_solved_is_refused():
    with pytest.raises(ValueError, match="too large"):
        grade("random", rules="ultimate")


@pytest.mark.slow
def test_whatever_is_graded_is_a_player_everywhere(tmp_path):
    module, file = module_of(RIGHT), tmp_path / "tictactoe.py"
    file.write_text(RIGHT)
    for work in (module, file, str(file)):
        assert ttt.analysis.audit(work).never_loses
        assert ttt.analysis.odds(work, "best").draw == 1
        assert ttt.Controller(ttt.Game(), x=work, o="best").score == {"draw": 1}
    table = ttt.analysis.tournament([module, file, "random"], games=2, seed=0)
    assert table.groupby("player")["losses"].sum()[["tictactoe", str(file)]].tolist() == [0, 0]


@pytest.mark.parametrize(("name", "is_flagged"), [("tictactoe", True), ("__main__", False)])
def test_a_notebook_that_grades_itself_is_not_flagged_for_it(name, is_flagged):
    module = ModuleType(name)
    module.grade = grade
    assert bool(grade(module).flags) == is_flagged

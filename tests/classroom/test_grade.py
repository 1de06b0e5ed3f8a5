import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event

import numpy as np
import pytest

import ttt
from tests import oracle
from tests.cases import unfinished
from tests.classroom.solutions import FAULTY, RIGHT, RIGHT_PRUNING, changed, module_of
from ttt import Position
from ttt.analysis import grade
from ttt.classroom.grading import key


@cache
def keeping(position):
    outcomes = oracle.outcomes_of(position)
    return [move for move in outcomes if outcomes[move][0] == oracle.value_of(position)]


def test_the_key_agrees_with_the_oracle_everywhere():
    assert list(key.unfinished()) == unfinished()
    for position in key.unfinished():
        ours = {move: (each.value, each.plies) for move, each in key.outcomes(position).items()}
        assert ours == oracle.outcomes_of(position)


def test_the_best_player_passes_with_no_slower_win():
    report = grade("best")
    assert report.passed and report.right == 4520
    assert report.failures == report.slower_wins == report.causes == ()


def test_every_move_that_keeps_the_value_passes_and_slower_wins_are_noted_apart():
    report = grade(keeping)
    slower = {
        position
        for position in unfinished()
        if len({oracle.outcomes_of(position)[move] for move in keeping(position)}) > 1
        and oracle.value_of(position) == 100
    }
    assert report.passed
    assert {finding.position for finding in report.slower_wins} == slower
    assert sum((100, 1) in oracle.outcomes_of(position).values() for position in slower) == 720


def test_a_player_wrong_in_a_single_position():
    trap = Position.parse("X../.O./..X")
    report = grade(lambda position: [1, 2] if position == trap else keeping(position))
    [failure] = report.failures
    assert (report.passed, report.right, report.causes) == (False, 4519, ())
    assert (failure.position, failure.move, failure.right_moves) == (trap, 2, (1, 3, 5, 7))
    for move in failure.refutation:
        trap = trap.after(move)
    assert trap.winner == "X"
    assert "chose c1, which loses; b1, a2, c2 or b3 draws" in repr(report)
    shown, _ = report._repr_html_().split("<details")
    assert shown.count("<img") == 1 + len(failure.refutation)


@pytest.mark.parametrize("source", [RIGHT, RIGHT_PRUNING], ids=["minimax", "alpha-beta"])
@pytest.mark.slow
def test_right_solutions_pass(source):
    report = grade(module_of(source))
    assert report.passed and report.right == 4520
    assert len(report.asked) == 8 and report.asked["minimax"] == 5478


@pytest.mark.parametrize("name", FAULTY)
@pytest.mark.slow
def test_each_classic_fault_is_caught_and_named(name):
    cause, source = FAULTY[name]
    report = grade(module_of(source))
    assert not report.passed
    assert report.causes == (cause,)
    assert cause in report._repr_html_()


@pytest.mark.parametrize(
    "name", ["utility for O", "no anti-diagonal", "no columns", "full board first", "bounds kept"]
)
@pytest.mark.slow
def test_causes_are_named_from_the_moves_alone(name):
    cause, source = FAULTY[name]
    module = module_of(source)

    def player(position):
        return module.minimax([list(position.marks[at : at + 3]) for at in (0, 3, 6)])

    assert grade(player).causes == (cause,)


@pytest.mark.parametrize("player", ["random", "easy", "medium", "rulebook", lambda p: p.moves[0]])
def test_a_merely_weak_player_gets_no_cause_and_its_simplest_failure_first(player):
    report = grade(player)
    free = [len(failure.position.moves) for failure in report.failures]
    assert free and free == sorted(free)
    assert report.causes == ()


@pytest.mark.slow
def test_each_function_is_checked_on_its_own():
    module, right = module_of(RIGHT), module_of(RIGHT)
    module.initial_state = lambda: np.full((3, 3), None)
    module.player = lambda board: "X"
    module.actions = lambda board: sorted(right.actions(board))
    module.minimax = lambda board: right.minimax(board) or (0, 0)
    module.result, module.terminal = right.result, right.terminal
    del module.utility
    report = grade(module)
    assert report.failed == {
        "initial_state": 1,
        "player": sum(position.turn == "O" for position in unfinished()),
        "actions": 4520,
        "utility": 1,
        "minimax": 958,
    }
    assert [each.function for each in report.examples()] == list(report.failed)
    assert "utility is not defined" in repr(report)


@pytest.mark.parametrize(
    ("guard", "complaint"),
    [("False", "which is taken"), ("board[action[0]][action[1]]", "(-1, 0), which is off")],
)
@pytest.mark.slow
def test_result_has_to_refuse_illegal_moves(guard, complaint):
    report = grade(module_of(changed("action not in actions(board)", guard)))
    assert list(report.failed) == ["result"]
    assert complaint in report.failures[1].message


@pytest.mark.parametrize(
    ("player", "complaint"),
    [
        (lambda position: 1 / 0, "raised ZeroDivisionError: division by zero (line"),
        (lambda position: sys.exit(3), "raised SystemExit: 3"),
        (lambda position: input("Your move? "), "raised EOFError"),
        (lambda position: print("thinking"), "None is not a cell"),
        (lambda position: -1, "gave no legal move"),
        (lambda position: [], "offered no move"),
    ],
)
def test_a_crash_or_an_illegal_move_is_a_failure(player, complaint, capsys):
    report = grade(player)
    assert len(report.failures) == 4520
    assert complaint in report.failures[0].message
    assert capsys.readouterr() == ("", "")


def test_an_object_that_can_be_called_is_a_player_whatever_its_methods():
    class Agent:
        def minimax(self, position):
            return keeping(position)

        __call__ = minimax

    assert grade(Agent()).passed


@pytest.mark.parametrize(("side", "count"), [("X", 2423), ("o", 2097)])
def test_a_bot_that_plays_one_side(side, count):
    report = grade(lambda p: keeping(p) if p.turn == side.upper() else None, side=side)
    assert report.passed and report.right == count
    assert f"{count:,} of {count:,} positions as {side.upper()}" in repr(report)


def test_every_cell_with_a_weight_is_tried():
    def weighing(slip):
        return lambda p: dict.fromkeys(p.moves, slip) | dict.fromkeys(keeping(p), 1)

    assert grade(weighing(0)).passed and not grade(weighing(1e-9)).passed


def test_a_move_given_as_a_list_gets_a_hint():
    report = grade(lambda position: list(divmod(keeping(position)[0], 3)))
    assert report.causes == ("a move given as [row, col]",)


@pytest.mark.parametrize(
    ("source", "start"),
    [
        (FAULTY["no columns"][1], "winner returned None"),
        (changed("in LINES:", "in lines:"), "winner raised NameError"),
    ],
    ids=["wrong answer", "error"],
)
@pytest.mark.slow
def test_one_mistake_is_reported_once_with_a_count(source, start):
    report = grade(module_of(source))
    [line] = [line for line in repr(report).splitlines() if "terminal" in line or "winner" in line]
    assert start in line and f"in {report.failed['winner']:,} positions" in line
    assert "also fails terminal, utility" in line


def test_grading_on_two_threads_leaves_the_streams_alone(capsys):
    before = sys.stdout, sys.stderr, input
    began, may_end = [Event(), Event()], [Event(), Event()]

    def graded(number):
        def player(position):
            print("noise")
            began[number].set()
            may_end[number].wait(60)
            return position.moves[0]

        return grade(player, side="O")

    with ThreadPoolExecutor(2) as pool:
        jobs = []
        for number in (0, 1):
            jobs.append(pool.submit(graded, number))
            began[number].wait(60)
        print("mine")
        for number in (0, 1):  # The first in is the first out.
            may_end[number].set()
            jobs[number].result()
    assert (sys.stdout, sys.stderr, input) == before
    assert capsys.readouterr().out == "mine\n"


def test_an_interrupt_stops_grading():
    def interrupted(position):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        grade(interrupted)


def test_a_students_text_stays_text():
    def player(position):
        raise RuntimeError("<script>\x1b\ud800")

    player.__name__ = "<i>mine</i>"
    html = grade(player)._repr_html_()
    assert "&lt;script&gt;\\x1b\\ud800" in html and "&lt;i&gt;mine" in html
    assert "<script>" not in html and "<i>" not in html


@pytest.mark.parametrize("work", [None, 7, ttt.Rules(3), "no-such-file.py", "."])
def test_what_cannot_be_graded_is_refused(work):
    with pytest.raises(ValueError, match=r"Cannot grade|is not a file"):
        grade(work)


@pytest.mark.slow
def test_a_file_gets_the_same_report_as_its_module(tmp_path):
    source = FAULTY["no anti-diagonal"][1]
    (tmp_path / "tictactoe.py").write_text(source)
    from_file, from_module = grade(tmp_path / "tictactoe.py"), grade(module_of(source))
    for field in ("right", "failures", "slower_wins", "causes"):
        assert getattr(from_file, field) == getattr(from_module, field)


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["", "studenta_12_345_"])
def test_a_game_loop_in_a_helper_hides_nothing(tmp_path, prefix):
    loop = "while True:\n    try:\n        input()\n    except:\n        pass\n"
    (tmp_path / f"{prefix}helper.py").write_text(f"{loop}def first(cells):\n    return cells[0]\n")
    file = tmp_path / f"{prefix}bot.py"
    file.write_text(
        "from helper import first\ndef bot(position):\n    return first(position.moves)\n"
    )
    assert grade(file, player="bot", seconds=60).right == 2651

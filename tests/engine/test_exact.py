"""`solve` and `evaluate` as users call them."""

import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from tests.cases import played, random_position, reference
from ttt import Position, Rules, evaluate, solve
from ttt.board import DRAW, LOSS, WIN, as_rules
from ttt.engine import Solution, appraise, choose, forget
from ttt.engine.boards.arrays import mirror_moves
from ttt.engine.boards.tables import forget_tables
from ttt.engine.boards.threads import check_threads
from ttt.search.outcomes import Outcome, best_moves
from ttt.work import Watch, watching


@pytest.fixture
def eager(monkeypatch):
    """Even a quick proof starts its threads."""
    monkeypatch.setattr("ttt.engine.boards.threads.SLICES_ALONE", 0)


@pytest.mark.parametrize("threads", [1, 3])
def test_every_reference_line(threads, eager):
    for line in reference("solved"):
        position = played(Rules(line["shape"], line["k"], misere=line["misere"]), line["moves"])
        solution, outcomes = solve(position, threads=threads), evaluate(position)
        assert solution.value == line["value"], line
        assert solution.move in line["keeps_value"], line
        keeping = [move for move, outcome in outcomes.items() if outcome.value == line["value"]]
        assert keeping == line["keeps_value"], line
        assert list(best_moves(outcomes)) == line["best"], line
        assert outcomes[line["best"][0]] == Outcome(line["value"], line["plies"]), line


@pytest.mark.parametrize(
    ("value", "boards"),
    [
        (WIN, ["1x1 k=1", "3x4 k=3", "4x4 k=3", "6x5 k=4", "6x6 k=4", "3x3x3 k=3", "9x9 k=4"]),
        (WIN, ["25x25 k=1", "625x k=2", "25x25 k=3", "5x5x5x5 k=3"]),
        (DRAW, ["4x4 k=4", "5x4 k=4", "5x5 k=4", "6x6 k=5", "7x6 k=5", "7x7 k=5", "625x k=3"]),
        (DRAW, ["3x3 k=3 misere", "4x4 k=4 misere", *range(3, 26)]),
        (LOSS, ["4x4 k=3 misere", "25x25 k=1 misere"]),
    ],
)
def test_known_results(value, boards):
    for board in boards:
        start = as_rules(board).start()
        solution = solve(start)
        assert solution.value == value, board
        assert solve(start.after(solution.move)).value == -value, board


def test_every_reply_to_the_centre_of_3x3x3_loses():
    outcomes = evaluate(Rules((3, 3, 3)).start().after(13))
    assert len(outcomes) == 26
    assert {outcome.value for outcome in outcomes.values()} == {LOSS}
    assert 1 + max(outcome.plies for outcome in outcomes.values()) == 7


def test_an_open_three_wins_on_15x15_and_an_open_four_cannot_be_stopped():
    position = played(Rules(15, 5), [111, 0, 112, 14, 113, 210])
    assert solve(position) in (Solution(WIN, 110), Solution(WIN, 114))
    assert set(evaluate(position.after(114)).values()) == {Outcome(LOSS, 2)}


def test_a_finished_game():
    position = Position.parse("XXXX/OOO./..../....")
    assert solve(position) == Solution(LOSS, None)
    assert evaluate(position) == appraise(position, 1) == {}
    assert choose(position, 1) == ()


@pytest.mark.parametrize("job", [solve, evaluate])
@pytest.mark.parametrize("board", ["15x15 k=5", "7x7 k=4 misere"])
def test_no_proof_in_time_is_an_error(job, board):
    with pytest.raises(TimeoutError, match=f"seconds=0.02 .*{board}"):
        job(as_rules(board).start(), seconds=0.02)


def test_building_a_table_counts_against_the_time():
    forget_tables()
    with pytest.raises(TimeoutError):
        evaluate(Rules(4).start(), seconds=1e-6)


@pytest.mark.parametrize("job", [solve, evaluate, choose, appraise])
def test_bad_input(job):
    with pytest.raises(ValueError, match=r"'XO\.' is not a Position"):
        job("XO.", seconds=1)
    for seconds in (0, -1, float("nan"), "1", None, True):
        with pytest.raises(ValueError, match="seconds must be"):
            job(Rules(5).start(), seconds=seconds)


def test_threads_do_not_disturb_each_other():
    positions = [played(Rules(5, 4), [12, reply]) for reply in (0, 1, 2, 7)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, positions)) == list(map(solve, positions))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "plies"), [("5x5 k=4", 1), ("4x7 k=4", 3), ("4x4x4", 7), ("4x5 k=4 misere", 6)]
)
def test_any_number_of_threads_gives_the_same_value(board, plies, eager):
    for seed in range(6):
        position = random_position(as_rules(board), plies, seed)
        value = solve(position, threads=1).value
        for threads in (2, 5):
            forget()
            solution = solve(position, threads=threads)
            assert solution.value == value, position
            assert solve(position.after(solution.move), threads=1).value == -value, position


def test_no_thread_outlives_a_proof_that_is_cut_short(eager):
    def provers():
        return sum(thread.name == "ttt prover" for thread in threading.enumerate())

    def interrupt():
        if provers() == 2:
            raise KeyboardInterrupt

    with watching(Watch(on_check=interrupt)), pytest.raises(KeyboardInterrupt):
        solve(Rules(15, 5).start(), threads=3)
    assert provers() == 0


def test_a_proof_goes_on_where_no_thread_can_be_started(eager, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert solve(Rules(5, 4).start(), threads=4).value == DRAW


@pytest.mark.slow
def test_a_worker_in_a_pool_keeps_to_one_thread():
    with ProcessPoolExecutor(1) as pool:
        assert list(pool.map(check_threads, [None, 2])) == [1, 2]


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2", True, 1000])
def test_bad_threads(threads):
    with pytest.raises(ValueError, match=f"threads.*{threads}"):
        solve(Rules().start(), threads=threads)


def test_mirror_moves_fold_together():
    folded = {group[0]: group for group in mirror_moves(Rules(3).start()).values()}
    assert folded == {0: (0, 2, 6, 8), 1: (1, 3, 5, 7), 4: (4,)}

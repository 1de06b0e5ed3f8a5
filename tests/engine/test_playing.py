"""`choose` and `appraise`, and how every long call listens to its watch."""

import random

import pytest

from tests.cases import played, random_position
from ttt import Position, Rules, evaluate, solve
from ttt.board import LOSS, WIN, as_rules
from ttt.board.threats import completing_cells
from ttt.engine import appraise, choose, forget
from ttt.engine.boards.arrays import FREE
from ttt.engine.boards.guesser import LOOK_AHEAD, ShapeGuesser
from ttt.engine.boards.prover import PROVE
from ttt.engine.boards.shapes import CLOSED, shapes, windows
from ttt.engine.boards.solver import kept_for
from ttt.engine.boards.tables import forget_tables, whole_game
from ttt.players import best
from ttt.search.outcomes import Outcome, best_moves
from ttt.work import Cancelled, Clock, Watch, watching

GOMOKU = Rules(15, 5)
FOREVER = float("inf")
ODD_BOARDS = ["17x k=3", "625x k=5", "2x9 k=9", "5x5 k=1", "6x6 k=2", "3x4x5 k=4", "5x5x5x5 k=5"]


@pytest.fixture(autouse=True, scope="module")
def compiled():
    assert PROVE.load()
    assert LOOK_AHEAD.load()


def chosen(position, seconds=FOREVER):
    with watching(Watch()) as watch:
        return choose(position, seconds), watch.remark


class Trigger(Watch):
    """Sets one of its own flags at the nth check, as another thread would at some moment."""

    def __init__(self, flag, checks):
        super().__init__()
        self.flag, self.left = flag, checks

    def check(self):
        self.left -= 1
        if self.left == 0:
            setattr(self, self.flag, True)
        super().check()


@pytest.mark.parametrize("board", ["3x4 k=3", "4x4 k=3 misere", "3x3 k=3"])
def test_small_boards_get_all_the_best_moves_however_short_the_time(board):
    for seed in range(15):
        position = random_position(as_rules(board), seed % 5, seed)
        outcomes = evaluate(position)
        tops = best_moves(outcomes)
        assert chosen(position, 1e-9) == (tops, f"proved: {outcomes[tops[0]]}")
        assert appraise(position, 1e-9) == outcomes


def test_a_win_in_one_comes_before_a_block_however_short_the_time():
    four_each = played(GOMOKU, [0, 30, 1, 31, 2, 32, 3, 33])
    assert chosen(four_each, 1e-9) == ((4,), "proved: win in 1")
    assert chosen(played(GOMOKU, [0, 30, 1, 31, 2, 32, 3]), 1e-9) == ((4,), "forced")
    assert appraise(four_each, 1e-9)[4] == Outcome(WIN, 1)


def test_an_open_four_is_a_proved_loss():
    position = played(GOMOKU, [111, 0, 112, 14, 113, 210, 114])
    assert chosen(position) == ((110, 115), "proved: loss in 2")


def test_proved_moves_are_the_quickest_wins_or_draws():
    rules = Rules(5, 4)
    for seed in range(12):
        position = random_position(rules, 4 + seed % 4, seed)
        (moves, remark), outcomes = chosen(position), evaluate(position)
        tops = best_moves(outcomes)
        if outcomes[tops[0]].value == LOSS:
            assert remark == "forced" or remark.startswith("proved: loss")
        else:
            assert set(moves) <= set(tops), position
            assert remark in ("forced", f"proved: {outcomes[tops[0]]}")


def test_the_lookahead_blocks_an_open_three_and_sees_a_fork():
    def guess(position):
        guesser = ShapeGuesser(position)
        for _ in guesser.deepen():
            if guesser.depth == 3:
                break
        return guesser.move

    assert guess(played(GOMOKU, [111, 0, 112, 14, 113])) in (110, 114)
    assert guess(played(GOMOKU, [109, 108, 110, 0, 111, 14, 82, 210, 97, 224])) == 112
    assert guess(played(GOMOKU, [111, 0, 112, 14, 113, 210])) in (110, 114)


def test_an_unproved_move_says_so_and_the_watch_shows_progress():
    with watching(Trigger("hurried", 60)) as watch:
        moves = choose(played(GOMOKU, [112]), FOREVER)
    assert moves
    assert watch.remark.startswith("estimated at depth")
    assert watch.nodes > 0
    assert watch.depth > 0
    assert not watch.compiling


@pytest.mark.parametrize("misere", ["", " misere"])
@pytest.mark.parametrize("board", ODD_BOARDS)
def test_any_board_gets_legal_moves_and_a_value_for_each_cell(board, misere):
    chance, position = random.Random(0), as_rules(board + misere).start("O")
    while not position.is_over and position.ply < 18:
        moves, remark = chosen(position, 0.01)
        assert moves
        assert set(moves) <= set(position.moves)
        assert remark.startswith(("proved", "estimated", "forced"))
        fatal = set(completing_cells(position, position.turn))
        if misere and fatal != set(position.moves):
            assert not fatal & set(moves)
        if position.ply % 6 == 0:
            values = appraise(position, 0.01)
            assert tuple(values) == position.moves
            guesses = [each for each in values.values() if not isinstance(each, Outcome)]
            assert all(type(each) is int and -100 < each < 100 for each in guesses)
        position = position.after(chance.choice(moves))


@pytest.mark.slow
def test_appraise_proves_everything_when_it_has_the_time():
    position = played(Rules(5, 4), [12, 6, 8])
    assert appraise(position, FOREVER) == evaluate(position)


def test_appraise_proves_the_easy_moves_and_estimates_the_rest():
    with watching(Trigger("hurried", 50)):
        assert type(appraise(played(GOMOKU, [112]), FOREVER)[113]) is int
    position = played(Rules(9, 5), [39, 30, 40, 50, 41])
    values = appraise(position, 1.5)
    assert values[0] == Outcome(LOSS, 4)
    assert Outcome(LOSS, 4) not in (values[38], values[42])


def test_estimates_prefer_the_middle_and_under_misere_the_edge():
    for misere in (False, True):
        guesser = ShapeGuesser(Rules(9, 5, misere=misere).start())
        Clock(60).run(guesser.score_all(1))
        estimates = guesser.estimates()
        assert (estimates[40] > estimates[1]) != misere


def test_among_equal_openings_the_centre_is_chosen():
    guesser = ShapeGuesser(GOMOKU.start())
    for _ in guesser.deepen():
        if guesser.depth == 2:
            break
    assert guesser.move == 112


@pytest.mark.parametrize("checks", [20, 40, 80, 160])
def test_estimates_are_comparable_wherever_the_time_runs_out(checks):
    with watching(Trigger("hurried", checks)):
        estimates = appraise(GOMOKU.start().after("h8"), FOREVER)
    near, far = 96, 3  # g7 and d1.
    assert estimates[near] > estimates[far]


@pytest.mark.parametrize("job", [solve, evaluate, choose, appraise])
@pytest.mark.parametrize("board", ["15x15 k=5", "7x7 k=4 misere"])
def test_a_cancel_is_seen_at_the_next_check(job, board):
    with watching(Trigger("cancelled", 20)) as watch, pytest.raises(Cancelled):
        job(as_rules(board).start(), seconds=FOREVER)
    assert watch.left == 0


@pytest.mark.parametrize("job", [choose, appraise])
@pytest.mark.parametrize("checks", [1, 2, 5, 30])
@pytest.mark.parametrize("board", ["15x15 k=5", "7x7 k=4 misere", "4x4 k=4"])
def test_a_hurried_search_still_answers(job, checks, board):
    forget_tables()
    position = as_rules(board).start().after(5)
    with watching(Trigger("hurried", checks)) as watch:
        answer = job(position, FOREVER)
    assert answer
    assert set(answer) <= set(position.moves)
    assert watch.left > -10
    assert not watch.remark.startswith("proved")


def test_a_lost_misere_position_offers_its_only_moves():
    position = Position.parse("XX.OO" + "XOXOXOXOXOXO", Rules((17,), 3, misere=True), turn="X")
    assert chosen(position) == ((2,), "proved: loss in 1")


def test_the_watch_is_told_of_the_table_that_was_used():
    with watching(Watch()) as watch:
        choose(Rules((3, 4), 3).start(), FOREVER)
    assert watch.table == (len(whole_game(Rules((3, 4), 3)).classes.value), 12, 0)
    with watching(Trigger("hurried", 30)) as watch:
        choose(played(GOMOKU, [112]), FOREVER)
    entries, hits, misses = watch.table
    assert 0 < entries <= misses
    assert 0 < hits < watch.nodes


@pytest.mark.parametrize("board", ["15x15 k=5", "4x4x4", "6x6 k=4 misere"])
def test_a_budget_of_nodes_repeats_whatever_the_clock_and_the_past(board):
    def game(seconds):
        position, counts = as_rules(board).start(), []
        while not position.is_over and position.ply < 10:
            with watching(Watch()) as watch:
                position = position.after(best(position, seconds, nodes=20_000)[0])
            counts.append(watch.nodes)
        return position, counts

    first = game(1e-9)
    choose(first[0], 0.01)
    assert game(FOREVER) == first
    assert 15_000 < max(first[1]) < 45_000


def test_a_budget_runs_out_with_nobody_watching():
    assert best(GOMOKU.start(), nodes=1) == (112,)


@pytest.mark.parametrize("nodes", [0, -5, 1e6, "many", True])
def test_bad_nodes(nodes):
    with pytest.raises(ValueError, match="nodes must be a whole number"):
        best(Rules().start(), nodes=nodes)


@pytest.mark.slow
def test_a_proved_win_is_played_out_from_the_kept_proof():
    start = played(Rules((4, 4, 4)), [0, 27])
    forget()
    with watching(Watch()) as proving:
        assert solve(start, threads=1).value == WIN
    for seed in range(3):
        position, chance = start, random.Random(seed)
        while not position.is_over:
            with watching(Trigger("hurried", 200)) as watch:
                position = position.after(chance.choice(choose(position, FOREVER)))
            assert watch.remark.startswith(("proved: win", "forced")), position
            if not position.is_over:
                position = position.after(chance.choice(best(position, nodes=5000)))
        assert position.winner == "X"
    assert proving.nodes > 200_000


def test_only_the_latest_proof_is_kept_and_only_for_what_follows_from_it():
    first, second = played(Rules(6, 4), [14]), played(Rules((6, 5), 4), [12])
    solve(first)
    assert kept_for(first.after(0)) is kept_for(first) is not None
    assert kept_for(first.rules.start()) is kept_for(second) is None
    solve(second)
    assert kept_for(first) is None
    forget()
    assert kept_for(second) is None


@pytest.mark.parametrize(
    ("row", "need", "spare"),
    [
        ("..XXX*.....", 1, 1),  # An open four.
        (".OXXX*.....", 1, 0),
        ("...XX*.....", 2, 2),  # An open three.
        ("..X.X*.....", 2, 1),
        ("..OXX*.....", 2, 0),
        (".XXXX*O....", 0, 0),
        ("..OXX*.O...", CLOSED // 3, 0),
    ],
)
def test_shapes(row, need, spare):
    rules = Rules((11,), 5)
    owner = [{"X": 0, "O": 1}.get(mark, FREE) for mark in row]
    assert shapes(5)[windows(rules, owner)[0, row.index("*"), 0]] == 3 * need + spare

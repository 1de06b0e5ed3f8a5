"""Proofs and play under gravity, against solved positions and the naive oracle."""

from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ttt
from tests import oracle
from tests.cases import random_position, reference
from ttt import engine
from ttt.board import Rules, as_rules
from ttt.engine import forget
from ttt.engine.boards import drop_prover, threads
from ttt.engine.boards.drop_prover import DropTable, fits_in_bits
from ttt.engine.boards.exact import outcomes
from ttt.engine.boards.proof_table import ProofTable
from ttt.engine.boards.solver import Solver
from ttt.work import Clock, Watch, watching

pytestmark = pytest.mark.slow  # They compile the engine.


def position_of(case):
    rules = Rules(case["shape"], case["k"], misere=case["misere"], gravity=True)
    return ttt.Game(rules, case["columns"]).position


@pytest.mark.parametrize("cores", [1, 2])
def test_every_reference_position(cores, monkeypatch):
    monkeypatch.setattr(threads, "DROP_SLICES_ALONE", 1)
    for case in reference("gravity"):
        forget()
        position = position_of(case)
        solution = ttt.solve(position, threads=cores, seconds=300)
        assert solution.value == case["value"], case
        assert solution.move % position.rules.shape[1] + 1 in case["keep"], case


def test_the_distances_of_reference_positions():
    for case in reference("gravity"):
        position = position_of(case)
        if position.plies_left <= 28:
            found = ttt.evaluate(position, seconds=300)
            top = max(found.values(), key=lambda outcome: outcome.rank)
            assert (top.value, top.plies) == (case["value"], case["plies"]), case
            keeping = [cell for cell in found if found[cell].value == top.value]
            assert sorted(cell % position.rules.shape[1] + 1 for cell in keeping) == case["keep"]


SHAPES = [(1, 9), (2, 7), (3, 3), (3, 5), (4, 4), (4, 5), (5, 4), (5, 5), (6, 3), (7, 8), (3, 16)]


@pytest.mark.parametrize("table", [DropTable, ProofTable])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_random_positions_against_the_oracle(shape, table):
    tried = 0
    for seed in range(400):
        k = min(max(shape), 2 + seed % 5)
        misere = table is ProofTable and seed % 2 == 1
        rules = Rules(shape, k, misere=misere, gravity=True)
        position = random_position(rules, rules.size - 3 - seed % 7, seed)
        if not position.is_over and tried < 30:
            tried += 1
            found = Clock(60).run(outcomes(position, Solver(table(rules))))
            assert {m: (o.value, o.plies) for m, o in found.items()} == oracle.outcomes_of(position)
    assert tried > 0


@given(
    st.sampled_from(["4x4 k=4", "4x4 k=3", "3x5 k=4", "5x3 k=3", "2x8 k=4"]), st.integers(0, 999)
)
def test_early_positions_against_the_whole_table(board, seed):
    position = random_position(as_rules(f"{board} gravity"), seed % 5, seed)
    if not position.is_over:
        found = Clock(60).run(outcomes(position, Solver(DropTable(position.rules))))
        assert found == ttt.evaluate(position)


@pytest.mark.parametrize("board", ["6x7", "2x12 k=3", "5x4 k=4 misere"])
def test_move_values_against_the_oracle(board):
    rules = as_rules(f"{board} gravity")
    positions = (random_position(rules, rules.size - 8, seed) for seed in range(3000))
    unfinished = list(islice((each for each in positions if not each.is_over), 5))
    assert unfinished
    for position in unfinished:
        expected = {move: value for move, (value, _) in oracle.outcomes_of(position).items()}
        assert engine.move_values(position) == expected


def test_move_values_name_the_columns_that_keep_each_reference_value():
    for case in reference("gravity"):
        position = position_of(case)
        if position.plies_left <= 30:
            values, columns = engine.move_values(position, seconds=300), position.rules.shape[1]
            keeping = [move % columns + 1 for move in values if values[move] == case["value"]]
            assert (max(values.values()), sorted(keeping)) == (case["value"], case["keep"]), case


def test_which_boards_fit_in_bits():
    boards = ["6x7", "7x8", "6x9", "7x9", "8x8", "6x7 k=4 misere"]
    fits = [fits_in_bits(as_rules(f"{board} gravity")) for board in boards]
    assert fits == [True, True, True, False, False, False]


def test_a_table_that_grows_forgets_nothing():
    position = ttt.Game("connect four", "44435512").position
    table = DropTable(position.rules)
    value = Clock(60).run(Solver(table).value(position))
    size, table.entries = len(table.table), len(table.table)
    Clock(60).run(table.grow())
    with watching(Watch()) as watch:
        assert Clock(60).run(Solver(table).value(position))[0] == value[0]
    assert len(table.table) == 4 * size and watch.nodes < 10


def test_a_time_limit_holds_and_leaves_no_thread():
    drop_prover.SEARCH_DROPS.load()
    with pytest.raises(TimeoutError):
        ttt.solve(as_rules("7x8 k=4 gravity").start(), seconds=0.2)


def test_best_says_whether_it_proved_or_estimated():
    def remark(columns, board="connect four"):
        with watching(Watch()) as watch:
            moves = ttt.players.best(ttt.Game(board, columns).position, nodes=200_000)
        return [cell % 7 + 1 for cell in moves], watch.remark

    assert remark("") == ([4], "proved: win")  # By the book.
    assert remark("", "7x7 k=4 gravity")[1].startswith("estimated")
    assert remark("4455") in [([3], "proved: win in 3"), ([6], "proved: win in 3")]


def test_review_names_the_move_that_lost_connect_four():
    reviewed = ttt.analysis.review(ttt.Game("connect four", "4444443323211"), seconds=120)
    assert reviewed.table["value_for_x"].iloc[0] == 100
    assert "threw it away" in reviewed.summary


def test_best_plays_the_slowest_loss_on_a_big_board():
    position = ttt.Position.parse("..O.X/X..OO/O.O../XO..X/XX.../OOX..", Rules((6, 5), 4), turn="X")
    found = ttt.evaluate(position)
    assert {found[move].plies for move in ttt.players.best(position, seconds=20)} == {8}

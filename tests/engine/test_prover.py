"""The compiled prover against answers found without it."""

import random
from itertools import product

import pytest

from tests import oracle
from tests.cases import played, random_position, unfinished
from ttt.board import DRAW, LOSS, WIN, Rules, as_rules
from ttt.engine.boards import proof_table, prover
from ttt.engine.boards.arrays import FACTS, Shortcut
from ttt.engine.boards.exact import outcomes
from ttt.engine.boards.proof_table import ProofTable
from ttt.engine.boards.prover import Prover
from ttt.engine.boards.solver import Solver
from ttt.engine.boards.symmetries import line_symmetries
from ttt.engine.boards.tables import whole_game
from ttt.search import Cache, run
from ttt.search.outcomes import move_outcomes
from ttt.work import Clock, Watch, watching

EACH = [shortcut for shortcut in Shortcut if shortcut != Shortcut.ALL]
SETTINGS = {
    "all": Shortcut.ALL,
    "none": Shortcut(0),
    **{f"only {each.name}": each for each in EACH},
    **{f"no {each.name}": Shortcut.ALL ^ each for each in EACH},
}


@pytest.fixture(autouse=True, params=["quick"])
def helps(request, monkeypatch):
    """With "at once", even a small proof goes over to all the symmetries of its lines."""
    if request.param == "at once":
        monkeypatch.setattr(prover, "QUICK_SLICES", 0)


both_ways = pytest.mark.parametrize("helps", ["quick", "at once"], indirect=True)


def judge_of(rules, shortcuts=Shortcut.ALL):
    return Solver(ProofTable(rules, shortcuts))


def nodes_in(task):
    """The positions that the prover visits, leaving out those in forcing sequences."""
    with watching(Watch()) as watch:
        finish(task)
    return sum(watch.table[1:])


def finish(task):
    answer = Clock(600).run(task)
    assert answer is not None
    return answer


def late_positions(board, free, count):
    """Seeded unfinished positions with that many free cells, in which nobody can win at once."""
    rules, found = as_rules(board), []
    for seed in range(100 * count):
        position = random_position(rules, 0, seed)
        order = random.Random(seed).sample(position.moves, rules.size)
        for _ in range(rules.size - free):
            quiet = (
                after
                for after in (position.after(cell) for cell in order if position[cell] is None)
                if not any(
                    not line & after.sides[0] and (line & ~after.sides[1]).bit_count() < 2
                    for line in rules.line_masks
                )
            )
            position = next(quiet, None)
            if position is None:
                break
        else:
            found.append(position)
            if len(found) == count:
                return found
    raise AssertionError(f"Too few positions of {board} with {free} free cells.")


@pytest.mark.parametrize("misere", [False, True])
def test_every_position_of_3x3_agrees_with_the_readable_search(misere):
    judge, cache = judge_of(Rules(3, misere=misere)), Cache()
    for position in unfinished(3, None, misere):
        value, move = finish(judge.value(position))
        assert value == run(position, cache=cache).value, position
        assert value == LOSS or value == -run(position.after(move), cache=cache).value, position


@pytest.mark.parametrize(
    "board", ["3x4 k=3", "3x4 k=3 misere", "2x2x3 k=3", "12x k=3", "2x6 k=2 misere", "2x5 k=1"]
)
@pytest.mark.slow
def test_distances_agree_with_the_readable_search(board):
    for seed in range(12):
        position = random_position(as_rules(board), 4 if "k=3" in board else seed % 3, seed)
        if not position.is_over:
            assert finish(outcomes(position)) == move_outcomes(position, Cache()), position


@pytest.mark.slow
@both_ways
@pytest.mark.parametrize("board", ["4x4 k=3", "3x5 k=4", "4x4 k=3 misere"])
@pytest.mark.slow
def test_no_shortcut_changes_an_answer(board):
    rules = as_rules(board)
    positions = [random_position(rules, 6 + seed % 3, seed) for seed in range(10)]
    for position in (position for position in positions if not position.is_over):
        expected = whole_game(rules).outcomes(position)
        for name, shortcuts in SETTINGS.items():
            assert finish(outcomes(position, judge_of(rules, shortcuts))) == expected, (
                name,
                position,
            )


@pytest.mark.slow
@both_ways
@pytest.mark.parametrize(
    ("board", "free"),
    [("5x5 k=4", 15), ("6x5 k=4", 16), ("4x7 k=4", 18), ("6x6 k=5", 15), ("4x4x4 k=4", 24)],
)
def test_each_shortcut_can_be_left_out_on_larger_boards(board, free):
    for position in late_positions(board, free, 4):
        expected = finish(outcomes(position))
        for each in EACH:
            judge = judge_of(position.rules, Shortcut.ALL ^ each)
            assert finish(outcomes(position, judge)) == expected, (each, position)


@pytest.mark.parametrize("each", EACH, ids=lambda each: each.name)
def test_each_shortcut_saves_work(each):
    def nodes(position, shortcuts):
        return nodes_in(judge_of(position.rules, shortcuts).provers["X"].ask(position))

    games = [
        ("4x4 k=4", [5]),
        ("5x4 k=4", []),
        ("6x5 k=4", []),
        ("4x6 k=4", [8, 9]),
        ("5x5 k=4", []),
    ]
    positions = (played(as_rules(board), moves) for board, moves in games)
    assert any(nodes(p, Shortcut.ALL) < nodes(p, Shortcut.ALL ^ each) for p in positions)


@pytest.mark.parametrize(
    ("board", "count"),
    [("4x4x4", 192), ("4x4", 32), ("5x5", 32), ("3x3x3", 48), ("4x8 k=4", 4), ("15x15 k=5", 8)],
)
def test_the_symmetries_are_found_from_the_lines(board, count):
    rules = as_rules(board)
    found = finish(line_symmetries(rules)).tolist()
    assert len(set(map(tuple, found))) == len(found) == count
    assert found[0] == list(range(rules.size))
    for image in found:
        assert {tuple(sorted(image[c] for c in line)) for line in rules.lines} == set(rules.lines)


@pytest.mark.parametrize("board", ["25x25 k=25", "9x9 k=1", "20x k=20"])
def test_countless_symmetries_give_way_to_the_boards_own(board):
    rules = as_rules(board)
    assert len(finish(line_symmetries(rules))) == len(rules.symmetries)


def test_a_mirror_image_is_found_in_the_table():
    rules = Rules(5, 4)
    judge = judge_of(rules)
    first, mirrored = (nodes_in(judge.value(played(rules, [cell]))) for cell in (7, 13))
    assert mirrored < first / 10


@pytest.mark.parametrize("board", ["9x9 k=6", "9x8 k=7 misere", "70x k=4", "3x5x5 k=5"])
def test_boards_over_64_cells_agree_with_the_oracle(board):
    for position in late_positions(board, 7, 2):
        found = {move: (o.value, o.plies) for move, o in finish(outcomes(position)).items()}
        assert found == oracle.outcomes_of(position), position


def test_colliding_hashes_cannot_fake_a_proof(monkeypatch):
    monkeypatch.setattr(prover, "MIXER", 0)
    for board in ("3x4 k=3", "3x4 k=3 misere"):
        position = played(as_rules(board), [0, 5])
        assert finish(outcomes(position)) == whole_game(position.rules).outcomes(position)


def test_the_table_stays_within_its_bound_and_the_proof_still_ends(monkeypatch):
    monkeypatch.setattr(proof_table, "FIRST_TABLE_ROWS", 64)
    monkeypatch.setattr(proof_table, "MAX_TABLE_BYTES", 30_000)
    one = Prover(Rules(5, 4), "X")
    with watching(Watch()) as watch:
        assert not finish(one.ask(Rules(5, 4).start())).attacker_wins
    assert 64 < len(one.proof_table.table) < watch.table[2]
    assert one.proof_table.table.nbytes <= 30_000


def test_a_row_that_mixes_two_writes_is_ignored():
    position = played(Rules(5, 4), [12, 0])
    judge = judge_of(position.rules)
    expected = finish(outcomes(position, judge))
    table = judge.proof_table.table
    used = table[:, FACTS].nonzero()[0]
    table[used, FACTS] = table[used[::-1], FACTS]
    assert finish(outcomes(position, judge)) == expected


def test_an_abandoned_question_leaves_nothing_false_behind():
    rules = Rules(5, 4)
    judge = judge_of(rules)
    for move in (12, 6, 0):
        task = judge.value(played(rules, [move]))
        for _ in range(12):
            next(task, None)
    assert finish(judge.value(rules.start()))[0] == DRAW
    position = played(rules, [12, 0])
    assert finish(outcomes(position, judge)) == finish(outcomes(position))


def test_a_win_holds_for_longer_limits_only():
    start = Rules((3, 4), 3).start()
    one = judge_of(start.rules, Shortcut.TRANSPOSITIONS).provers["X"]
    limits = [12, 5, 7, 6, 9, 3, 7]
    assert [finish(one.ask(start, n)).attacker_wins for n in limits] == [n >= 7 for n in limits]


def test_a_proved_win_can_be_played_out_against_every_kind_of_reply():
    rules = Rules((6, 5), 4)
    for seed in range(6):
        judge, position = judge_of(rules), rules.start()
        while not position.is_over:
            value, move = finish(judge.value(position))
            assert value == (WIN if position.turn == "X" else LOSS)
            if move is None:
                threats = run(position, depth=2, prune=True)
                move = threats.move if seed % 2 else position.moves[seed % len(position.moves)]
            position = position.after(move)
        assert position.winner == "X"


@pytest.mark.slow
@pytest.mark.parametrize(("board", "free"), [("4x4x4 k=4", 44), ("6x6 k=4", 26), ("7x7 k=5", 26)])
def test_threat_arguments_agree_with_a_plain_search(board, free):
    plain = Shortcut.TRANSPOSITIONS | Shortcut.FORCED_REPLIES | Shortcut.POTENTIAL
    verdicts = set()
    for position in late_positions(board, free, 40):
        for side, within in product("XO", (6, 9)):
            clever, simple = (
                finish(judge_of(position.rules, uses).provers[side].ask(position, within))[0]
                for uses in (Shortcut.ALL, plain)
            )
            assert clever == simple, (position, side, within)
            verdicts.add(simple)
    assert verdicts == {True, False}

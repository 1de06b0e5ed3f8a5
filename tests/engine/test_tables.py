from collections import Counter

import pytest

from tests import oracle
from tests.cases import random_position, reachable
from ttt.board import Rules, as_rules
from ttt.engine.boards import tables
from ttt.engine.boards.tables import forget_tables, whole_game
from ttt.work import Cancelled, Watch, watching


@pytest.mark.parametrize(
    ("shape", "k", "misere"),
    [(3, 3, False), (3, 3, True), ((2, 2, 2), 2, False), ((7,), 3, True), ((2, 4), 3, False)],
)
def test_every_row_agrees_with_a_plain_walk(shape, k, misere):
    table = whole_game(Rules(shape, k, misere=misere))
    rows, (keys, classes, *_) = table.classes, table.positions()
    expected = sorted(reachable(shape, k, misere), key=lambda p: (p.ply, p.x_bits, p.o_bits))
    paths = Counter({expected[0]: 1})
    assert len(keys) == len(expected)
    for key, n, position in zip(keys.tolist(), classes, expected, strict=True):
        for move in position.moves:
            paths[position.after(move)] += paths[position]
        value, plies = oracle.solve(*oracle._unpack(position))
        assert divmod(key, 1 << 16) == (position.x_bits, position.o_bits)
        assert (rows.ply[n], rows.is_over[n]) == (position.ply, position.is_over)
        assert (rows.value[n], rows.plies[n], rows.paths[n]) == (value, plies or 0, paths[position])
        twin = position.canonical()[0]
        assert divmod(rows.keys[n], 1 << 16) == (twin.x_bits, twin.o_bits)


@pytest.mark.parametrize("board", ["3x4 k=3", "3x4 k=4 misere", "2x2x3 k=3", "2x2x2x2 k=2"])
def test_outcomes_agree_with_the_oracle_whoever_starts(board):
    rules = as_rules(board)
    for seed in range(20):
        position = random_position(rules, 5 if rules.k > 2 else 2, seed)
        found = whole_game(rules).outcomes(position)
        assert {move: (o.value, o.plies) for move, o in found.items()} == oracle.outcomes_of(
            position
        )


def test_only_the_latest_tables_are_kept(monkeypatch):
    forget_tables()
    monkeypatch.setattr(tables, "CLASSES_KEPT", 15)
    first, second = whole_game(Rules((2,), 1)), whole_game(Rules((3,), 1))
    for side in range(4, 9):
        assert whole_game(first.rules) is first
        whole_game(Rules((side,), 1))
    assert whole_game(second.rules) is not second


def test_a_cancelled_build_keeps_nothing():
    forget_tables()
    shares = []
    with watching(Watch()) as watch, pytest.raises(Cancelled):
        whole_game(Rules(3), lambda share: setattr(watch, "cancelled", share > 0.3))
    whole_game(Rules(3), shares.append)
    assert shares == sorted(shares)
    assert shares[0] == 0 < shares[-1] <= 1


def test_the_shared_arrays_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        whole_game(Rules(3)).classes.value[0] = 100


def test_endings_count_the_games_below_a_position():
    table = whole_game(Rules())
    assert table.endings(Rules().start("O")) == (131_184, 46_080, 77_904, 549_946)
    assert table.endings(Rules().start().after(4)) == (5616, 4608, 15_648, 55_505)

"""Positions drawn from sensible play."""

from itertools import islice
from typing import NamedTuple

import pytest

from ttt import Position, Rules, variants
from ttt.analysis import sample
from ttt.analysis.evaluation.sample import sampled


class Pairs(NamedTuple):
    """Take one or two stones. Taking two earns another turn, and the last stone wins."""

    stones: int = 12
    turn: str = "X"
    taker: str = ""

    moves = property(lambda self: {"one", "two"} if self.stones > 1 else {"one"})
    is_over = property(lambda self: self.stones == 0)
    utility = property(lambda self: 1 if self.taker == self.turn else -1)

    def after(self, move):
        if move == "two":
            return Pairs(self.stones - 2, self.turn, self.turn)
        return Pairs(self.stones - 1, "O" if self.turn == "X" else "X", self.turn)


def has_win_in_one(node):
    ends = [child for child in map(node.after, node.moves) if child.is_over]
    return any(end.utility * (1 if end.turn == node.turn else -1) > 0 for end in ends)


@pytest.mark.parametrize(
    "game", [3, "3x3 k=3 misere", "connect four", "disappearing", "ultimate", "15x15 k=5"]
)
def test_positions_differ_and_none_is_over_or_has_a_win_in_one(game):
    positions = sample(game, 20, plies=range(3, 20))
    assert len(set(positions)) == 20
    assert not any(node.is_over or has_win_in_one(node) for node in positions)


def test_the_plies_are_those_asked_for():
    assert {at.ply for at in sample("connect four", 60, plies=range(10, 14))} == {10, 11, 12, 13}


def test_a_tiny_game_with_double_moves_gives_all_it_has():
    assert {node.stones for node in sample(Pairs(), 1000)} == set(range(3, 13))


def test_the_generator_gives_the_sample_and_another_seed_another():
    start = variants.Disappearing()
    assert list(islice(sampled(start, seed=3), 10)) == sample(start, 10, seed=3)
    assert sample(start, 10, seed=3) != sample(start, 10, seed=4)


def test_it_is_the_same_on_any_machine():
    assert [at.text for at in sample(3, 3)] == ["O../XOX/XO.", ".O./.XO/.X.", "OXX/X.O/OOX"]

    class Backwards(Pairs):  # As a set of strings may be ordered in another process.
        moves = property(lambda self: sorted(Pairs(*self).moves, reverse=True))

        def after(self, move):
            return Backwards(*super().after(move))

    assert sample(Backwards(40), 9) == sample(Pairs(40), 9)


@pytest.mark.parametrize(
    ("game", "words", "message"),
    [
        (3, {"count": 0}, "count must be"),
        (3, {"plies": 4}, "plies must be a list"),
        (3, {"plies": [-1]}, "ply must be"),
        (3, {"plies": range(20, 30)}, "no position to sample at those plies"),
        (Position.parse("XX./OO./..."), {}, "win in one"),
        (Rules(3), {"seed": "a"}, "seed must be"),
    ],
)
def test_refusals(game, words, message):
    with pytest.raises(ValueError, match=message):
        sample(game, **{"count": 5, **words})

import random
from fractions import Fraction
from functools import cache
from itertools import product
from operator import mul

import pytest

from tests.cases import unfinished
from ttt import Position, Rules, players
from ttt.analysis import odds
from ttt.analysis.strength.odds import ON_TABLE, SYMMETRIC, Odds, odds_by_asking, odds_on_table
from ttt.checks import TooLargeError
from ttt.players.answers import weighted_moves


def two_lowest(position):
    return list(position.moves[:2])


def naive(x, o, start):
    @cache
    def chances(position):
        if position.is_over:
            return [Fraction(position.winner == winner) for winner in ("X", "O", None)]
        moves = (x if position.turn == "X" else o)(position)
        weights = [Fraction(moves[move]) if isinstance(moves, dict) else 1 for move in moves]
        below = [chances(position.after(move)) for move in moves]
        return [sum(map(mul, weights, each)) / sum(weights) for each in zip(*below, strict=True)]

    return tuple(chances(start))


def test_known_fractions():
    assert odds("random", "random") == (Fraction(737, 1260), Fraction(121, 420), Fraction(8, 63))
    assert odds("minimax", "random") == (Fraction(75257, 77760), 0, Fraction(2503, 77760))
    assert odds("best", "best").draw == 1


@pytest.mark.parametrize(
    "start",
    [Rules().start("O"), Rules((2, 4), 3, misere=True).start(), Position.parse("X../.O./...")],
)
@pytest.mark.parametrize("x", [two_lowest, players.blocker, players.medium])
def test_agrees_with_plain_recursion(x, start):
    assert odds(x, players.random, start) == naive(x, players.random, start)


@pytest.mark.parametrize("player", SYMMETRIC)
def test_folded_players_really_are_symmetric(player):
    for position in unfinished()[::7]:
        twin, symmetry = position.canonical()
        assert {symmetry[move] for move in player(position)} == set(player(twin))


def test_a_player_that_draws_lots_is_refused():
    chance = random.Random(0)
    with pytest.raises(ValueError, match=r"random inside.*tournament"):
        odds(lambda position: chance.choice(position.moves), "random")


def test_a_big_board_is_refused_with_its_size():
    with pytest.raises(TooLargeError, match=r"1\.6e\+11 positions.*tournament"):
        odds("random", "random", 5)


def test_shows_fractions_and_percentages():
    assert "X wins 737/1260 (58.49%)" in repr(odds("random", "random"))


def test_a_chance_is_never_rounded_to_certainty():
    assert "(99.999%)" in repr(Odds(Fraction(99_999, 100_000), Fraction(1, 100_000), Fraction(0)))


@pytest.mark.parametrize("scale", [1, Fraction(1, 7), 0.1, 1e-300])
def test_weights_are_exact(scale):
    def leaning(position):
        return {move: scale * (move + position.ply) for move in position.moves}

    start = Position.parse("X../.O./...")
    found = odds(leaning, "easy", start)
    assert found == naive(leaning, players.easy, start) != odds("random", "easy", start)
    assert len(repr(found)) < 300


def test_weights_that_change_are_refused():
    chance = random.Random(0)
    with pytest.raises(ValueError, match="random inside"):
        odds(lambda position: {move: chance.random() for move in position.moves}, "random")


@pytest.mark.parametrize(
    "start",
    [
        Rules().start(),
        Rules(misere=True).start("O"),
        Position.parse("X../.../..."),
        Position.parse("XXX/OO./..."),
        pytest.param(Rules((3, 4)).start(), marks=pytest.mark.slow),
    ],
)
def test_the_table_and_the_players_agree_exactly(start):
    answers = cache(weighted_moves)
    field = ON_TABLE if start.rules.size == 9 else [players.random, players.best]
    for x, o in product(field, repeat=2):
        sides = {"X": x, "O": o}
        asked = odds_by_asking(start, lambda at, sides=sides: answers(sides[at.turn], at), True)
        assert odds_on_table(start, sides) == asked


def test_minimax_still_refuses_4x4():
    with pytest.raises(TooLargeError, match="too large for minimax"):
        odds("random", "minimax", 4)

import random
from functools import partial

import pytest

import ttt
from ttt.variants import Ultimate


@pytest.mark.parametrize("seed", range(10))
def test_a_guess_stays_short_of_a_result(seed):
    chance, node = random.Random(seed), Ultimate()
    while not node.is_over:
        assert abs(node.guess()) < node.win_value
        node = node.after(chance.choice(node.moves))


def test_a_board_that_is_won_counts_for_its_winner():
    boards = (*["." * 9] * 4, "XXX.O.O..", *["." * 9] * 4)
    as_x, as_o = (Ultimate(boards, "....X....", 0, turn).guess() for turn in "XO")
    assert as_x == -as_o > 0


def test_it_beats_counting_the_boards_that_are_won():
    def boards_won(node):
        return node.results.count(node.turn) - node.results.count(node.opponent)

    search = partial(ttt.players.alpha_beta, depth=2)
    players = {"guess": search, "count": partial(search, heuristic=boards_won)}
    table = ttt.analysis.tournament(players, "ultimate", games=10, seed=0)
    ratings = ttt.analysis.ratings(table)
    assert ratings.loc["guess", "low"] > ratings.loc["count", "high"]

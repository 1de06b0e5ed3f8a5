from collections import Counter
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

from ttt import Controller, Game, Rules, evaluate
from ttt.players.answers import weighted_moves

CORNER = Rules(3).start().after(0)


def test_weights_are_exact_and_a_zero_may_stand_on_a_taken_cell():
    answer = {"c3": np.float32(0.25), 0: 0, (1, 1): 2, 4: Fraction(1, 3)}
    assert weighted_moves(lambda _: answer, CORNER) == {4: Fraction(7, 3), 8: Fraction(1, 4)}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [({4: bad}, "finite number, 0 or more") for bad in (-1, nan, inf)]
    + [({4: 1, 5: bad}, "finite number, 0 or more") for bad in ("1", None)]
    + [({4: 0}, "above 0"), ({}, "above 0"), ({0: 1}, "taken by X")],
)
def test_bad_weights_are_named(answer, cause):
    with pytest.raises(ValueError, match=cause):
        weighted_moves(lambda _: answer, CORNER)


def test_a_controller_draws_by_weight():
    games = (Controller(Game(), x=lambda _: {0: 9, 4: 1}, o="human", seed=n) for n in range(400))
    openings = Counter(each.game.moves[0] for each in games)
    assert set(openings) == {0, 4} and 20 < openings[4] < 60


def test_coordinates_in_a_list_are_named_as_the_cause():
    with pytest.raises(ValueError, match=r"a1 is taken.*as a tuple, \(0, 2\)"):
        weighted_moves(lambda _: [0, 2], CORNER)


def test_a_dict_with_no_numbers_offers_its_keys():
    assert weighted_moves(evaluate, CORNER) == dict.fromkeys(range(1, 9), 1)
    assert weighted_moves(lambda _: {"b2": "centre", 8: None}, CORNER) == {4: 1, 8: 1}

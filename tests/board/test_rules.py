import pickle

import pytest
from hypothesis import given

from tests import oracle
from tests.board.strategies import any_rules
from ttt import Rules
from ttt.board import as_rules


@pytest.mark.parametrize(
    ("shape", "lines", "symmetries"),
    [(1, 1, 1), (3, 8, 8), (4, 10, 8), ((3, 4), 14, 4), ("3x3x3", 49, 48), ("4x4x4", 76, 48)],
)
def test_counts_of_lines_and_symmetries(shape, lines, symmetries):
    assert (len(Rules(shape).lines), len(Rules(shape).symmetries)) == (lines, symmetries)


@given(any_rules())
def test_lines_agree_with_the_oracle_and_symmetries_preserve_them(rules):
    assert list(rules.lines) == sorted(oracle.lines(rules.shape, rules.k))
    for symmetry in rules.symmetries[:: 1 + len(rules.symmetries) // 8]:
        images = {tuple(sorted(symmetry[cell] for cell in line)) for line in rules.lines}
        assert images == set(rules.lines)


@given(any_rules())
def test_rules_survive_their_name_and_a_trip_to_another_process(rules):
    assert as_rules(str(rules)) == pickle.loads(pickle.dumps(rules)) == rules


def test_every_spelling_of_a_shape():
    assert Rules(4) == Rules("4") == Rules((4, 4)) == Rules([4, 4], 4) == Rules(" 4 X 4 ")
    assert Rules((3, 5)).k == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0,), "not a board shape"),
        ((True,), "not a board shape"),
        ((3.0,), "not a board shape"),
        (("big",), "'big'"),
        (((3, -3),), "not a board shape"),
        (((),), "0 dimensions"),
        (((2,) * 5,), "5 dimensions"),
        ((26,), "676 cells"),
        ((10**5000,), "the most is 625"),
        ((3, 4), "from 1 to 3"),
        ((3, 0), "k=0"),
        ((3, "3"), "k='3'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_rules_name_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(*arguments)


@pytest.mark.parametrize(("shape", "k"), [((6, 7), 4), ((8, 8), 4), ((4, 5), 4), ((3, 4), 3)])
def test_under_gravity_k_is_four_where_that_fits(shape, k):
    assert Rules(shape, gravity=True).k == k

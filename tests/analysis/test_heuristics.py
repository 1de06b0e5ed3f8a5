import pytest

from tests import oracle
from tests.cases import unfinished
from ttt import Position
from ttt.analysis import audit_heuristic
from ttt.checks import TooLargeError
from ttt.search import open_lines, run


def test_estimates_stand_beside_true_values():
    table = audit_heuristic().estimates
    expected = {at.text: (open_lines(at), oracle.value_of(at)) for at in unfinished()}
    assert {row.text: (row.estimate, row.value) for row in table.itertuples()} == expected


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.slow
def test_blunders_are_those_of_a_real_search(depth):
    blunders = 0
    for position in unfinished():
        seen = {move: -run(position.after(move), depth=depth - 1).value for move in position.moves}
        liked = [move for move in seen if seen[move] == max(seen.values())]
        outcomes = oracle.outcomes_of(position)
        blunders += min(outcomes[move][0] for move in liked) < oracle.value_of(position)
    row = audit_heuristic(depths=[depth]).by_depth.loc[depth]
    assert (row["blunders"], row["rate"]) == (blunders, blunders / 4520)


def test_the_truth_never_blunders_and_neither_does_a_full_search():
    assert audit_heuristic(lambda at: oracle.value_of(at) / 2).by_depth["blunders"].sum() == 0
    blunders = audit_heuristic(lambda at: 0, depths=[1, 9, 10**9]).by_depth["blunders"]
    assert list(blunders > 0) == [True, False, False]


def test_the_worst_positions_are_the_furthest_out_and_all_differ():
    result = audit_heuristic()
    errors = [abs(guess - value) for _, guess, value in result.worst]
    assert errors == sorted(errors, reverse=True)
    assert errors[0] == (result.estimates["estimate"] - result.estimates["value"]).abs().max()
    assert len({position.canonical()[0] for position, _, _ in result.worst}) == 6
    assert result._repr_html_().count("<img") == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"heuristic": "open_lines"}, "must be a function"),
        ({"heuristic": lambda at: None}, r"gave None for \.\.\./"),
        ({"heuristic": lambda at: 500}, "between -100 and 100"),
        ({"depths": [0]}, "depth must be"),
        ({"rules": Position.parse("XXX/OO./...")}, "is over"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(ValueError, match=message):
        audit_heuristic(**arguments)


def test_a_big_board_is_refused():
    with pytest.raises(TooLargeError, match=r"1\.0e\+7 positions.*sample="):
        audit_heuristic(rules=4)

import ttt
from ttt.search import Tree


def test_the_move_that_changed_who_wins_is_named_before_a_later_slip():
    game = ttt.Game(Tree([[7, 8], [[-5, -11], 9]]), moves=[1, 0, 1])
    review = ttt.analysis.review(game)
    assert review.table["value_for_x"].tolist() == [7, -5, -5, -11]
    assert review.turning_point == 1

import pytest

from ttt import Position, Rules, engine
from ttt.search.outcomes import Outcome
from ttt.trees.walks import Walk

START = Rules(3).start()


def followed(walk, most=5, seconds=60):
    """The nodes on the line, from the root down."""
    top, _ = walk.sketch(most, seconds)
    return [each for each in top.walk() if each.look != "plain"]


def games(position):
    if position.is_over:
        return [position.winner]
    return [winner for move in position.moves for winner in games(position.after(move))]


def worth_to_x(position):
    if position.is_over:
        return {"X": 100, None: 0, "O": -100}[position.winner]
    pick = max if position.turn == "X" else min
    return pick(worth_to_x(position.after(move)) for move in position.moves)


@pytest.mark.parametrize("rules", [Rules(3), Rules(3, misere=True)])
@pytest.mark.parametrize("turn", ["X", "O"])
def test_every_value_is_for_x_and_every_bar_counts_the_games(rules, turn):
    root = Position.parse("XO./.../OX.", rules, turn=turn)
    for move in root.moves:
        top, is_whole = Walk(root, (move,)).sketch(5, 60)
        assert is_whole
        for each in top.walk():
            assert int(each.value.replace("−", "-")) == worth_to_x(each.node)
            if not each.node.is_over:
                assert each.shares == tuple(map(games(each.node).count, ("X", None, "O")))


def test_below_the_chosen_node_the_best_line_runs_to_the_end():
    line = followed(Walk(START, (4, 1)))
    assert [each.look for each in line] == ["path", "path", "current"] + ["best"] * 5
    assert ["★" in each.label for each in line[1:]] == [True, False] + [True] * 5
    assert line[-1].node.winner == "X"
    assert line[0].shares == (131184, 46080, 77904)
    assert line[2].hint.splitlines()[::2] == [
        "After b2, b1: X wins in 6 plies with best play, counting b1.",
        "Mirror images: b1, a2, c2, b3.",
    ]


def test_mirror_images_fold_round_the_chosen_move_and_unfold():
    assert [each.label for each in followed(Walk(START, (8,)))[0].children] == [
        "b1 ×4 ★",
        "b2 ★",
        "c3 ×4 ★",
    ]
    for each in followed(Walk(START, is_folded=False)):
        assert tuple(child.moves[-1] for child in each.children) == each.node.moves


def test_a_finished_game_is_one_node():
    (only,) = followed(Walk(Position.parse("XX./OOO/X..")))
    assert (only.value, only.hint) == ("−100", "Now: O wins, and the game is over.")


@pytest.fixture
def big(monkeypatch):
    """5x5, with an engine that likes low cells and proves that cell 24 wins."""

    def appraise(position, seconds):
        return {move: Outcome(100, None) if move == 24 else -move for move in position.moves}

    monkeypatch.setattr(engine, "appraise", appraise)
    return Rules(5, 4).start().after(1)


def test_a_big_board_shows_its_best_few_and_the_rest_on_demand(big):
    row = followed(Walk(big))[0].children
    assert [each.value for each in row] == ["−100", "≈ 0", "≈ 2", "≈ 3", "+20"]
    assert [each.moves for each in followed(Walk(big, (17,)))[0].children][2:4] == [(2,), (17,)]
    assert len(followed(Walk(big, opened=()))[0].children) == 24


def test_every_reply_to_a_proved_win_is_a_proved_loss(big):
    assert {each.value for each in followed(Walk(big))[1].children if each.node} == {"−100"}


def test_a_big_board_comes_in_parts(big):
    walk = Walk(big, (17,))
    assert not walk.sketch(5, 1e-9)[1]
    assert [each.look for each in followed(walk, seconds=1e-9)] == ["path", "current"]
    assert followed(walk)[-1].node.is_over
    assert walk.sketch(5, 1e-9)[1]

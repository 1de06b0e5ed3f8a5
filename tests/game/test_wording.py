import pytest

import ttt
from ttt import Controller, Game
from ttt.game import wording
from ttt.learning import TD, Menace


@pytest.mark.parametrize(
    ("start", "moves", "said"),
    [
        ("notakto", "a1 b1 c1", "Second wins: First made the line"),
        (ttt.Rules(3, misere=True), "a1 a2 b1 b2 c1", "O wins: X made the line"),
        (3, "a1 a2 b1 b2 c1", "X wins"),
    ],
)
def test_a_line_that_loses_is_given_to_its_maker(start, moves, said):
    assert wording.status(Controller(Game(start, moves), o="human")) == said


def test_a_position_that_has_come_round_is_counted():
    lap = ["a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3"]
    game = Game("disappearing")
    said = []
    for name in lap * 3:
        game.push(name)
        said.append(wording.repetition(game))
    assert not any(said[:13])
    assert said[13] == "This position has now come up 2 times. Endless play is a draw."
    assert "3 times" in said[-1]


def test_under_gravity_a_move_is_a_column():
    controller = Controller(Game("connect four", "44"), o="human")
    assert wording.last_move(controller) == "O played column 4"
    controller.move("column 4")
    assert controller.game.moves == Game("connect four", "444").moves


@pytest.mark.parametrize("kind", [TD, Menace])
def test_a_learner_on_a_side_that_it_never_played_is_said_to_be(kind):
    def said(first="X", **seats):
        return wording.untrained_sides(Controller(Game(ttt.Rules(3).start(first)), **seats))

    learner = kind(seed=0).train("random", 30)
    assert said(x=learner, o="human") == ""
    assert said(o=learner) == f"{kind.__name__} has had no training as O."
    learner.train("random", 30, side="O")
    assert said(o=learner) == ""
    assert said("O", o=learner).endswith("no training as O when O starts.")

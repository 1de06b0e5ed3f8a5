"""Who sits where after Undo or a load, and who gets the credit for a match."""

from functools import partial

import pytest

from ttt import Controller, Game, Position, Rules, players
from ttt.analysis import audit
from ttt.game import wording
from ttt.learning import TD


def seats(controller):
    return controller.name("X"), controller.name("O")


def on_the_page(controller):
    return controller.history.record.score_between(controller.players)


@pytest.mark.parametrize(
    ("changes", "after_undo"),
    [
        ({"X": "easy"}, ("human", "easy")),
        ({"O": "easy"}, ("easy", "best")),
        ({"X": "human"}, ("human", "human")),
        ({"X": "human", "O": "easy"}, ("human", "easy")),
    ],
)
def test_undoing_a_swap_keeps_the_players_chosen_since(changes, after_undo):
    controller = Controller(Game(), seed=0)
    controller.swap_sides()
    for side, player in changes.items():
        controller.set_player(side, player)
    changed = seats(controller)
    while controller.can_undo:
        controller.undo()
    assert seats(controller) == after_undo
    controller.redo()
    assert seats(controller) == changed


def test_a_new_opponent_leaves_a_loaded_side_temporary():
    controller = Controller(Game())
    controller.load(Game(moves="a1"))
    controller.set_player("X", "easy")
    assert wording.lent_side(controller) == "You play O in this match."
    controller.restart()
    assert seats(controller) == ("human", "easy")
    while controller.can_undo:
        controller.undo()
    assert (seats(controller), wording.lent_side(controller)) == (("human", "easy"), "")


def test_sides_that_are_chosen_during_a_loaded_match_are_kept():
    controller = Controller(Game())
    controller.load(Game(moves="a1"))
    controller.set_player("X", "human")
    controller.set_player("O", "easy")
    controller.restart()
    assert seats(controller) == ("human", "easy")


def test_a_move_from_elsewhere_leaves_a_swap_to_be_undone():
    controller = Controller(Game(), o=lambda position: position.moves[0])
    controller.swap_sides()
    controller.game.push("b2")
    assert controller.game.moves == (0, 4, 1)
    controller.undo()
    controller.undo()
    assert (controller.game.moves, controller.name("X")) == ((), "human")


def test_a_pasted_win_is_not_held_against_the_computer():
    controller = Controller(Game())
    controller.load(Game(Position.parse("XX./OO./...")))
    controller.move("c1")
    assert (on_the_page(controller), controller.score) == ({}, {"X": 1})


def test_nor_is_a_game_that_another_player_lost():
    controller = Controller(audit("medium").losing_game)
    assert (on_the_page(controller), controller.score.total()) == ({}, 1)


def test_nor_a_match_that_it_took_over():
    controller = Controller(Game(), o="human")
    for cell in ("a1", "b1", "b2"):
        controller.move(cell)
    controller.set_player("O", "best")
    controller.set_player("X", "best")
    assert (on_the_page(controller), controller.score) == ({}, {"X": 1})


def test_each_board_has_its_own_score_on_the_page():
    controller = Controller(Game(), x="best", o="best")
    controller.restart(Rules(2).start())
    controller.restart(Rules(2).start("O"))
    assert on_the_page(controller) == {"X": 1, "O": 1}
    controller.restart(Rules(3).start())
    assert (on_the_page(controller), controller.score.total()) == ({"draw": 2}, 4)


@pytest.mark.parametrize(
    "player", ["easy", "medium", "rulebook", "blocker", partial(players.easy), TD(seed=0)]
)
def test_best_stands_in_for_as_long_as_a_player_cannot_play_the_game(player):
    controller = Controller(Game(), o=player)
    chosen = seats(controller)
    controller.load(Game("wild"))
    controller.move(controller.game.position.moves[0])
    assert (len(controller.game.moves), seats(controller)) == (2, ("human", "best"))
    assert wording.stand_ins(controller).endswith("alone, so best took its place.")
    controller.undo()
    controller.undo()
    assert (seats(controller), wording.stand_ins(controller)) == (chosen, "")


def test_a_learner_has_a_stand_in_on_another_board():
    controller = Controller(Game(), o=TD(seed=0))
    controller.restart(Rules((2, 3)).start())
    controller.move("a1")
    assert len(controller.game.moves) == 2
    assert "plays 3x3 k=3 alone" in wording.stand_ins(controller)


def test_undo_into_another_game_gets_a_reply():
    controller = Controller(Game("disappearing"))
    controller.new_game(Rules(3).start())
    controller.set_player("O", "medium")
    controller.undo()
    controller.move("b2")
    assert (len(controller.game.moves), controller.error) == (2, None)


def test_a_player_that_is_asked_for_by_name_is_never_replaced():
    with pytest.raises(ValueError, match="easy plays boards alone"):
        Controller(Game("ultimate"), o="easy")
    with pytest.raises(ValueError, match="easy plays boards alone"):
        Controller(Game("ultimate")).set_player("O", "easy")


def test_a_win_is_credited_to_nobody_who_did_not_play_it():
    won_by_o = Game(moves="a1 b1 a2 b2 c3 b3")
    assert wording.status(Controller(won_by_o)) == "O wins"
    controller = Controller(Game())
    controller.load(won_by_o)
    assert wording.status(controller) == "O wins"


def test_a_win_stays_with_its_player_when_another_takes_the_seat():
    controller = Controller(Game())
    for cell in ("a1", "b1", "c3"):
        controller.move(cell)
    for successor in ("easy", "human"):
        controller.set_player("O", successor)
        assert wording.status(controller) == "O (best) wins"

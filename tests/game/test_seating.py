"""Undo only ever brings back a seating that somebody chose, and a score that was earned."""

import pytest

from ttt import Controller, Game, Position, Rules
from ttt.analysis import audit
from ttt.game import wording


def seats(controller):
    return controller.name("X"), controller.name("O")


def on_the_page(controller):
    return controller.history.record.score_between(controller.players)


@pytest.mark.parametrize("change", [("X", "easy"), ("O", "easy"), ("X", "human")])
def test_undoing_a_swap_gives_the_seating_that_it_found(change):
    controller = Controller(Game(), seed=0)
    controller.swap_sides()
    controller.set_player(*change)
    changed = seats(controller)
    while controller.can_undo:
        controller.undo()
    assert seats(controller) == ("human", "best")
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
    assert (seats(controller), wording.lent_side(controller)) == (("human", "best"), "")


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

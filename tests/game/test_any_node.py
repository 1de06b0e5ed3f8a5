"""A game and its controller need nothing of a node beyond `Node`."""

import sys
from typing import NamedTuple

import pytest

import ttt
from ttt import Controller, Game, IllegalMoveError
from ttt.game import wording


class Sticks(NamedTuple):
    """Take one or two. Whoever takes the last wins."""

    left: int
    turn: str = "north"
    utility = -1
    is_over = property(lambda self: self.left == 0)
    moves = property(lambda self: range(1, min(2, self.left) + 1))

    def after(self, take):
        return Sticks(self.left - take, "south" if self.turn == "north" else "north")


def test_commands_undo_redo_and_score():
    controller = Controller(Game(Sticks(4)), o=lambda node: node.moves[-1])
    controller.move("1")
    assert (controller.game.moves, wording.last_move(controller)) == ((1, 2), "south played 2")
    with pytest.raises(IllegalMoveError, match="2 is not a move here"):
        controller.move(2)
    controller.move(1)
    assert (wording.status(controller), controller.score) == ("north wins", {"X": 1})
    controller.undo()
    assert (controller.game.position, controller.score) == (Sticks(1), {})
    controller.redo()
    controller.swap_sides()
    assert (controller.game.moves, controller.name("O")) == ((2,), "human")


def test_a_click_does_the_same_work_however_many_matches_lie_behind_it():
    ui = ttt.play(o=lambda position: position.moves[0])

    def calls_for_a_click():
        calls = []
        sys.setprofile(lambda *_: calls.append(1))
        ui.grid.buttons[4].click()
        ui.panels["Cache"].subject()
        ui.panels["Cache"].job()
        sys.setprofile(None)
        ui.controller.restart()
        return len(calls)

    def play(matches):
        for _ in range(matches):
            for cell in (4, 2, 6):
                ui.controller.move(cell)
            ui.controller.restart()

    play(50)  # Enough to fill the Cache tab.
    early = calls_for_a_click()
    play(250)
    assert ui.controller.score["X"] == 300
    assert calls_for_a_click() < 1.05 * early
    ui.close()

import asyncio
import threading

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.cases import played
from tests.game.runners import ByHand
from ttt import Controller, Game, IllegalMoveError, Position, Rules
from ttt.work import threaded


def first_free(position):
    return position.moves[0]


def test_the_computer_replies_before_the_call_returns():
    game = Game()
    seen = []
    game.observe(lambda changed: seen.append(changed.moves))
    controller = Controller(game)
    controller.move("a1")
    controller.undo()
    controller.redo()
    assert seen == [(0,), (0, 4), (), (0, 4)]


def test_redo_replays_without_thinking_and_a_new_move_clears_it():
    asked = []
    controller = Controller(Game(), o=lambda position: asked.append(position) or position.moves)
    controller.move(4)
    moves = controller.game.moves
    controller.undo()
    controller.redo()
    assert (controller.game.moves, len(asked)) == (moves, 1)
    controller.undo()
    controller.move(0)
    assert not controller.can_redo


@pytest.mark.parametrize(("x", "o", "left"), [("human", "human", 2), (first_free, first_free, 6)])
def test_undo_is_one_ply_with_two_humans_or_none(x, o, left):
    controller = Controller(Game(moves=[0, 1, 2]), x=x, o=o)
    controller.undo()
    assert len(controller.game.moves) == left
    controller.undo()
    controller.redo()
    assert len(controller.game.moves) == left


def test_a_computers_opening_cannot_be_undone_but_its_new_game_can():
    controller = Controller(Game(), x=first_free, o="human")
    assert (controller.game.moves, controller.can_undo) == ((0,), False)
    controller.move(4)
    controller.new_game(Rules(4).start())
    controller.undo()
    assert (controller.game.moves, controller.game.position.rules) == ((0, 4, 1), Rules(3))
    controller.redo()
    assert (controller.game.moves, controller.game.position.rules) == ((0,), Rules(4))


def test_the_score_follows_undo():
    controller = Controller(Game(moves=[0, 3, 1, 4]), o="human")
    for action, wins in [
        (lambda: controller.move(2), 1),
        (controller.undo, 0),
        (controller.redo, 1),
    ]:
        action()
        assert controller.score["X"] == wins
    controller.new_game()
    controller.new_game()
    controller.undo()
    assert controller.game.position.is_over
    assert controller.score == {"X": 1}


def test_a_seed_repeats_a_game():
    def moves(seed):
        return Controller(Game(), x="random", o="random", seed=seed).game.moves

    assert moves(1) == moves(1) != moves(2)


def test_two_computers_finish_the_longest_game():
    game = Game(Rules((625,), 625).start())
    Controller(game, x=first_free, o=first_free)
    assert len(game.moves) == 625


def test_an_illegal_move_changes_nothing():
    controller = Controller(Game())
    controller.move(0)
    controller.move(1)
    controller.undo()
    with pytest.raises(IllegalMoveError, match="taken"):
        controller.move(4)
    assert (controller.game.moves, controller.can_redo) == ((0, 4), True)


def test_a_players_exception_reaches_a_script_and_the_game_goes_on():
    controller = Controller(Game(), o=lambda position: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        controller.move(0)
    assert controller.game.moves == (0,)
    controller.set_player("O", "best")
    assert (controller.game.moves, controller.error) == ((0, 4), None)


def test_a_reply_to_an_equal_but_older_position_is_dropped():
    runner, answers = ByHand(), iter([1, 2])
    controller = Controller(Game(), o=lambda position: next(answers), runner=runner)
    controller.move(0)
    watch = controller.thinking
    controller.undo()
    controller.move(0)
    runner.deliver()
    assert watch.cancelled
    assert controller.game.moves == (0,)
    runner.deliver()
    assert controller.game.moves == (0, 2)


def test_two_controllers_share_a_game():
    game = Game()
    one, another = Controller(game, o=first_free), Controller(game, o=first_free)
    one.move(4)
    another.move(8)
    assert game.moves == (4, 0, 8, 1)
    one.undo()
    another.undo()
    assert game.moves == ()


def test_a_computer_replies_to_a_move_from_elsewhere():
    game = Game()
    script, other = Controller(game, o="human"), Controller(game)
    script.move(0)
    game.push(1)
    assert game.moves == (0, 4, 1, 2)
    other.undo()
    script.undo()  # That leaves O to move, so the other's computer moves again.
    assert game.moves == (0, 4)


def test_the_game_survives_a_broken_observer_and_an_interrupt():
    def hesitant(position):
        if interrupts:
            raise interrupts.pop()
        return position.moves[0]

    game, interrupts = Game(), [KeyboardInterrupt()]
    controller = Controller(game, o=hesitant)
    with pytest.raises(KeyboardInterrupt):
        controller.move(4)
    controller.move(8)
    game.observe(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        controller.move(2)
    assert game.moves == (4, 0, 8, 1, 2, 3)


def test_a_loaded_result_is_no_new_score():
    controller = Controller(Game(), o="human")
    controller.new_game(Game(moves=[0, 3, 1, 4, 2]))
    assert not controller.score
    controller.undo()
    controller.move(2)
    assert controller.score == {"X": 1}


def test_a_broken_observer_does_not_starve_the_others():
    game, seen = Game(), []
    game.observe(lambda _: 1 / 0)
    game.observe(seen.append)
    with pytest.raises(ZeroDivisionError):
        game.push(0)
    game.unobserve(seen.append)
    assert seen == [game]


def test_a_threaded_reply_is_applied_on_the_loop():
    async def scenario():
        go, replied, threads = threading.Event(), asyncio.Event(), []

        def slow(position):
            threads.append(threading.current_thread())
            go.wait(30)
            return 8

        game = Game()
        Controller(game, o=slow, runner=threaded).move(0)
        assert game.moves == (0,)
        game.observe(lambda _: (threads.append(threading.current_thread()), replied.set()))
        go.set()
        await asyncio.wait_for(replied.wait(), 30)
        assert game.moves == (0, 8)
        assert threads[0] is not threads[1] is threading.current_thread()

    asyncio.run(scenario())


def test_new_game_returns_to_the_starting_position():
    start = Position.parse("X../.O./...")
    controller = Controller(Game(start))
    controller.move(8)
    controller.new_game()
    assert controller.game.position == start


class LateReplies(RuleBasedStateMachine):
    """The controller against a plain list of snapshots, with replies arriving in any order."""

    def __init__(self):
        super().__init__()
        self.runner, self.asked = ByHand(), 0
        self.controller = Controller(Game(), o=self.fickle, runner=self.runner)
        self.past, self.now, self.future = [], (), []

    def fickle(self, position):
        # A different answer every time, so that a stale one would show.
        self.asked += 1
        self.latest = position.moves[self.asked % len(position.moves)]
        return self.latest

    @property
    def position(self):
        return played(Rules(3), self.now)

    @property
    def is_due(self):
        return self.position.turn == "O" and not self.position.is_over

    @property
    def is_thinking(self):
        return self.is_due and not self.future  # Its move would cost the Redo.

    @rule(cell=st.integers(0, 8))
    def move(self, cell):
        if cell in self.position.moves and not self.is_due:
            self.controller.move(cell)
            self.past, self.now, self.future = [*self.past, self.now], (*self.now, cell), []
        else:
            with pytest.raises(IllegalMoveError):
                self.controller.move(cell)

    @rule()
    def undo(self):
        self.controller.undo()
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    @rule()
    def redo(self):
        self.controller.redo()
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    @rule()
    def new_game(self):
        self.controller.new_game()
        if self.now:
            self.past, self.now, self.future = [*self.past, self.now], (), []

    @precondition(lambda self: self.runner.waiting)
    @rule(which=st.integers(1, 3))
    def reply_arrives(self, which):
        index = -min(which, len(self.runner.waiting))
        is_current = index == -1 and self.is_thinking
        self.runner.deliver(index)
        if is_current:
            self.now, self.future = (*self.now, self.latest), []

    @invariant()
    def agrees(self):
        controller = self.controller
        assert (controller.game.moves, controller.game.position) == (self.now, self.position)
        assert (controller.can_undo, controller.can_redo) == (bool(self.past), bool(self.future))
        assert bool(controller.thinking) == self.is_thinking


TestLateReplies = LateReplies.TestCase
TestLateReplies.settings = settings(max_examples=150, stateful_step_count=40)

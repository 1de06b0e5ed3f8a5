"""The computers' turns: asking a player for its move, now or in the background, and making it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

from ttt.checks import seeded
from ttt.engine import has_fixed_rules
from ttt.game.commands import Move
from ttt.game.faults import GameError
from ttt.game.history import History
from ttt.game.model import Game, times_seen
from ttt.game.observable import Observable
from ttt.game.seating import Seating
from ttt.game.sharing import Share
from ttt.game.thinking import Reply, think
from ttt.node import Node, opening_of
from ttt.players.answers import draw_move
from ttt.players.memory import Usage
from ttt.search import Cache
from ttt.work import Errand, Runner, Watch, inline

PACE = 0.6  # Seconds between the moves of two computers, where the runner can wait.
MAX_REPEATS = 3  # Two computers pause in a position that they have been in this often before.

# A click brings its own runner, which must not reach a cell that is running on another thread.
_clicks_runner: ContextVar[tuple["Computers", Runner]] = ContextVar("runner")


@dataclass
class _Turn:
    """One question to a player. A prompt reply is left in `reply`, for whoever asked."""

    revision: int  # Of the game, when the player was asked.
    runner: Runner
    reply: Reply | None = None
    is_in_background: bool = False  # Whoever asked has gone on without the reply.


class Computers:
    """Plays every side that no human has. `views` are told when there is something new to show."""

    def __init__(
        self,
        history: History,
        seating: Seating,
        views: Observable,
        runner: Runner,
        seed: int | None,
    ) -> None:
        self._history, self._game, self._seating = history, history.game, seating
        self._views, self._usual_runner, self._chance = views, runner, seeded(seed)
        self._share = Share(history)
        self._errand = Errand(self._fail)
        self._caches: dict[Node, Cache] = defaultdict(Cache)  # Of the built-in games.
        self.paused = False
        self.error: Exception | None = None  # What the player to move raised.

    @contextmanager
    def replying(self) -> Iterator[None]:
        """Wraps one input. In order:

        1. The body of the `with` block executes the input's commands.
        2. Each computer that is then to move replies, or starts thinking in the background.
        3. Other controllers of this game get their turn, unless our reply is still to come.
        4. The views are notified, once.
        """
        with self._views.as_one_change():
            self._views.notify()
            self._share.begin_input()
            try:
                with self._share.changing():
                    yield
            except Exception:
                self._take_turns()  # A broken observer must not cost the computer its turn.
                raise
            else:
                self._take_turns()
            finally:
                self._share.end_input()
            self._let_others_reply()

    def resume(self) -> None:
        """Think afresh, if a computer is to move."""
        with self.replying():
            self.stop()

    def catch_up(self) -> None:
        """A script cannot wait for a worker thread, so a reply that is due comes now."""
        is_due = not self._seating.is_human(self._game.side_to_move)
        if is_due and self.runner is inline and not self.error:
            if self._seating.has_human:
                self.paused = False
            self.resume()

    def spare_redo(self) -> None:
        """After an undo or a redo. A new move would end what can be redone, so computers wait."""
        self.stop()
        is_due = self._seating.replies_to_human(self._game.side_to_move)
        is_at_risk = bool(self._history.undone) and is_due and not self._game.position.is_over
        self.paused = is_at_risk or not self._seating.has_human

    def notice_others(self, game: Game) -> None:
        """Observes the game, for the changes that others make."""
        if not self._share.is_behind:
            return
        self.stop()
        self._share.adopt_moves()
        self._views.notify()
        if self._seating.replies_to_human(game.side_to_move):  # Two computers would overrun them.
            self._share.when_free(self.resume)

    @property
    def thinking(self) -> Watch | None:
        return self._errand.watch

    @property
    def is_going_round(self) -> bool:
        """Where positions can repeat, two computers might never finish."""
        return not self._seating.has_human and times_seen(self._game) > MAX_REPEATS

    @property
    def cache(self) -> Cache:
        """Lent to the players. Each built-in game has its own, which lasts across its matches."""
        if not has_fixed_rules(self._game.start):
            self._game.memory.clear_if_a_cell_has_run()
            return self._game.memory.cache
        return self._caches[opening_of(self._game.start)]

    def clear_cache(self) -> None:
        """This board's alone. A search that is still winding down keeps the old one."""
        self.stop()
        self._game.memory.clear()
        self._caches.pop(opening_of(self._game.start), None)

    @property
    def runner(self) -> Runner:
        owner, runner = _clicks_runner.get((None, inline))
        return runner if owner is self else self._usual_runner

    @contextmanager
    def using(self, runner: Runner) -> Iterator[None]:
        """Start any thinking inside this block on `runner`."""
        token = _clicks_runner.set((self, runner))
        try:
            yield
        finally:
            _clicks_runner.reset(token)

    def stop(self) -> None:
        """Drop the thinking in hand, and forget a failure."""
        self._errand.cancel()
        self.error = None

    def command_for(self, choice: Any, remark: str = "", usage: Usage | None = None) -> Move:
        """The command for a move that is made now, by a computer or a human."""
        if usage is None or usage.store is None:  # It asked no cache, so the size stays.
            log = self._history.record.log_of_this_board
            usage = Usage(size=max(len(self.cache), log[-1].usage.size if log else 0))
        game, seats = self._game, self._seating.players
        return Move(choice, game.position, game.side_to_move, seats, remark, usage)

    def _take_turns(self) -> None:
        """Go on until a human is to move, the game ends, or a player thinks in the background."""
        while not (self.thinking or self.error or self.paused):
            game = self._game
            with game.lock:
                position, turn = game.position, _Turn(game.revision, self.runner)
                player = self._seating.players[game.side_to_move]
            if player is None or position.is_over:
                return
            job = partial(think, player, position, self.cache, game.memory)
            delay = 0 if self._seating.has_human else PACE
            self._errand.start(job, partial(self._receive, turn), delay, turn.runner)
            if turn.reply is None:
                turn.is_in_background = True
            else:
                with self._share.changing():
                    self._make(turn.reply, turn.revision)
            if self.error and turn.runner is inline:
                raise self.error

    def _receive(self, turn: _Turn, reply: Reply) -> None:
        if not turn.is_in_background:
            turn.reply = reply
            return
        with self.using(turn.runner), self.replying():  # A late reply is a new input.
            self._make(reply, turn.revision)

    def _make(self, reply: Reply, revision: int) -> None:
        # Equal positions are not enough: undo and then the same move gives an equal one.
        if self._game.revision != revision:
            return
        choice = draw_move(reply.moves, self._chance)
        try:
            self._history.do(self.command_for(choice, reply.remark, reply.usage))
        except GameError as error:
            self._fail(error)
        if self.is_going_round:
            self.paused = True

    def _let_others_reply(self) -> None:
        for resume_other in self._share.take_waiting():
            if not self.thinking:  # Otherwise they would reply to the same move as we do.
                resume_other()

    def _fail(self, error: Exception) -> None:
        self.error = error
        self._views.notify()

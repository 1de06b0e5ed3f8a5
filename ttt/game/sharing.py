"""Sharing a game. Other controllers, or a script, may change it at any time and from any thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from ttt.game.commands import Move, NewGame, commands_for
from ttt.game.history import History
from ttt.game.model import Game
from ttt.game.seating import Seating


@dataclass
class _Queue:
    """Controllers of one game take turns, so that a move gets one reply and not one from each."""

    inputs: int = 0  # How many are being carried out.
    waiting: list[Callable[[], None]] = field(default_factory=list)


_queues: WeakKeyDictionary[Game, _Queue] = WeakKeyDictionary()


class Share:
    """One controller's share in a game: it tells that controller's changes from anyone else's."""

    def __init__(self, history: History, seating: Seating) -> None:
        self._history, self._game, self._seating = history, history.game, seating
        self._queue = _queues.setdefault(self._game, _Queue())
        self.adopt_moves()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Our own commands. Observers hear of them once, at the end."""
        game = self._game
        with game.lock, game.as_one_change():
            try:
                yield
            finally:
                self._revision = game.revision

    @property
    def is_behind(self) -> bool:
        """Whether somebody else has changed the game since we last did."""
        with self._game.lock:
            return self._game.revision != self._revision

    def adopt_moves(self) -> None:
        """Make the game's moves our present match, so that Undo can take them back."""
        history, game = self._history, self._game
        with game.lock:
            ours = {}
            while history.done and not isinstance(history.done[-1], NewGame):
                command = history.pop()
                if isinstance(command, Move):
                    ours[command.made_from, command.choice] = command
            if history.done and isinstance(history.done[-1], NewGame):
                history.done[-1].start = game.start
            history.record.change_board(game.start)
            for move in commands_for(game, dict(self._seating.players)):
                history.push(ours.get((move.made_from, move.choice), move))  # Ours have remarks.
            history.undone.clear()
            self._revision = game.revision

    @contextmanager
    def our_turn(self) -> Iterator[None]:
        """For the length of an input, with its replies, the other controllers' computers wait."""
        with self._game.lock:
            self._queue.inputs += 1
        try:
            yield
        finally:
            with self._game.lock:
                self._queue.inputs -= 1

    def when_free(self, resume: Callable[[], None]) -> None:
        if self._queue.inputs:
            self._queue.waiting.append(resume)
        else:
            resume()

    def take_waiting(self) -> list[Callable[[], None]]:
        """Those who have been waiting, once no input is under way."""
        with self._game.lock:
            if self._queue.inputs:
                return []
            waiting, self._queue.waiting = self._queue.waiting, []
            return waiting

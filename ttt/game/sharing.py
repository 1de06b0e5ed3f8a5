"""Sharing a game. Other controllers, or a script, may change it at any time and from any thread."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from ttt.game.commands import Command, Move, NewGame, Swap, commands_for
from ttt.game.history import History
from ttt.game.model import Game


@dataclass
class _Queue:
    """Controllers of one game take turns, so that a move gets one reply and not one from each."""

    inputs: int = 0  # How many are being carried out.
    waiting: list[Callable[[], None]] = field(default_factory=list)


_queues: WeakKeyDictionary[Game, _Queue] = WeakKeyDictionary()


class Share:
    """One controller's share in a game: it tells that controller's changes from anyone else's."""

    def __init__(self, history: History) -> None:
        self._history, self._game = history, history.game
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
            ours: list[Command] = []
            while history.done and not isinstance(history.done[-1], NewGame):
                ours.insert(0, history.pop())
            if history.done and isinstance(history.done[-1], NewGame):
                history.done[-1].start = game.start
            history.record.change_start(game.start)
            for command in _merged(ours, commands_for(game, is_loaded=False)):
                history.push(command)
            history.undone.clear()
            self._revision = game.revision

    def begin_input(self) -> None:
        """Until it ends, with its replies, the other controllers' computers wait."""
        with self._game.lock:
            self._queue.inputs += 1

    def end_input(self) -> None:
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


def _merged(ours: list[Command], actual: list[Move]) -> list[Command]:
    """Our swaps, and our moves as far as the game still has them; then the rest of its moves."""
    kept: list[Command] = []
    remaining = deque(actual)
    for command in ours:
        if isinstance(command, Swap):
            kept.append(command)
        elif isinstance(command, Move) and remaining and _are_alike(command, remaining[0]):
            kept.append(command)
            remaining.popleft()
    return [*kept, *remaining]


def _are_alike(one: Move, other: Move) -> bool:
    return (one.made_from, one.choice) == (other.made_from, other.choice)

"""Getting out of a player that never answers."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import get_ident
from time import monotonic
from typing import Any

from ttt.game import Controller
from ttt.widgets.ticker import TICK, Ticker
from ttt.work import Cancelled, Watch, threaded

GRACE = 8  # Ticks that a player has to answer Stop, or to notice that it was cancelled.
ENDED = "{} did not answer, so it was stopped. Settings has other players."
STUCK = (
    "{} did not answer, and could not be stopped. Its answer will be ignored, "
    "but it runs on until it returns or the kernel restarts."
)


@dataclass
class _Turn:
    name: str
    watch: Watch
    began: float
    thread: int | None = None  # While the player runs.
    overdue: int = 0  # Ticks.


class StoppableRunner:
    """The runner for a controller's players. It is `threaded`, but ends one that will not stop."""

    def __init__(self, controller: Controller, say: Callable[[str], None]) -> None:
        self._controller, self._say = controller, say
        self._latest: _Turn | None = None

    @property
    def is_slow(self) -> bool:
        """Whether the player in hand has had long enough to be worth a Stop button."""
        turn = self._latest
        if turn is None or turn.watch is not self._controller.thinking:
            return False
        return monotonic() - turn.began > TICK

    def __call__(self, job: Callable[[], Any], done: Callable[[Any], None], delay: float) -> None:
        controller = self._controller
        assert controller.thinking
        name = controller.name(controller.game.side_to_move)
        turn = self._latest = _Turn(name, controller.thinking, monotonic() + delay)

        def tracked() -> Any:
            with suppress(Cancelled):  # It may arrive just as the player returns.
                try:
                    turn.thread = get_ident()
                    return job()
                finally:
                    turn.thread = None

        threaded(tracked, done, delay)
        Ticker(lambda: self._look_after(turn), TICK).start()

    def _look_after(self, turn: _Turn) -> bool:
        """End the player if it is overdue. Returns whether it needs another look."""
        thread = turn.thread
        if thread and (turn.watch.cancelled or turn.watch.hurried):
            turn.overdue += 1
        if thread and turn.overdue >= GRACE:
            if turn.watch is self._controller.thinking:
                self._controller.pause()
            # Python's one way to end a thread. It works between bytecodes, so not inside C code.
            interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
            interrupt(ctypes.c_ulong(thread), ctypes.py_object(Cancelled))
        if turn.overdue >= 2 * GRACE:
            self._say(STUCK.format(turn.name))
            return False
        if thread or turn.watch is self._controller.thinking:
            return True
        if turn.overdue >= GRACE:
            self._say(ENDED.format(turn.name))
        return False

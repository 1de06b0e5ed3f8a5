"""A player that thinks in a process of its own, where it can be timed and can do no harm."""

import os
import random
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from threading import RLock
from typing import Any, NamedTuple, Self

from ttt.checks import IllegalMoveError
from ttt.classroom.running.errors import explain, is_illegal_answer, printable
from ttt.classroom.running.isolation import Worker
from ttt.classroom.running.loading import Program, load
from ttt.classroom.running.modules import player_of
from ttt.classroom.running.silence import silenced
from ttt.classroom.running.worker import Parent, Stopped, out_of_time
from ttt.node import Node
from ttt.players.answers import Player, Weights, name_of, weighted_moves
from ttt.work import current_watch

MAX_LOAD_SECONDS = 60
_LOADED = "loaded"


class BotError(IllegalMoveError):
    """A bot gave no move. Its `cause` is "time", "memory", "crash", "illegal move" or "load"."""

    def __init__(self, message: str, cause: str = "crash") -> None:
        super().__init__(message)
        self.cause = cause


class _Refusal(NamedTuple):
    """In place of an answer, from a process that can go on."""

    cause: str
    complaint: str


class Bot:
    """A `Program`, or any player, with at most `seconds` for a move.

    Its process starts with the first move, and again after one that ended it.
    """

    def __init__(
        self,
        work: Program | Player,
        seconds: float | None = None,
        on_start: Callable[["Bot"], None] = lambda _: None,
    ) -> None:
        self.work, self.seconds, self._on_start = work, seconds, on_start
        self.__name__ = printable(work.file.stem) if isinstance(work, Program) else name_of(work)
        self._worker: Worker | None = None
        self._seed: int | None = None
        self._cannot_load = ""
        self._turn = RLock()  # A game and a panel may ask at once.

    def start(self) -> None:
        """Load the work, if that is still to do. Loading is on a clock of its own."""
        with self._turn:
            if self._worker is None and not self._cannot_load:
                self._load()
            if self._cannot_load:
                raise BotError(f"{self.__name__} {self._cannot_load}", "load")

    def reseed(self, seed: int) -> None:
        """Seed its `random`, and its numpy's, before the next move."""
        self._seed = seed

    def __call__(self, node: Node) -> Weights:
        with self._turn:
            self.start()
            assert self._worker is not None
            self._worker.send((node, self._seed))
            self._seed = None
            answer: Weights | Stopped | _Refusal = self._wait(self._worker, self.seconds or inf)
        if isinstance(answer, Stopped | _Refusal):
            raise BotError(f"{self.__name__} {answer.complaint}", answer.cause)
        return answer

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        return Bot, (self.work, self.seconds)

    def _load(self) -> None:
        self._on_start(self)
        work: Program | Player = self.work
        if isinstance(work, Program):
            helpers = {name: path.absolute() for name, path in work.helpers.items()}
            work = replace(work, file=work.file.absolute(), helpers=helpers)
        # A function, or a node of the user's game, is sent by name if its module can be imported.
        paths = [os.path.abspath(path) for path in sys.path]
        self._worker = Worker(
            partial(_serve, work, paths), [] if isinstance(work, Program) else paths
        )
        answer = self._wait(self._worker, MAX_LOAD_SECONDS)
        if answer != _LOADED:
            self.close()
            self._cannot_load = answer.complaint

    def _wait(self, worker: Worker, seconds: float) -> Any:
        watch, began = current_watch(), worker.seconds_running
        try:
            while True:
                left = seconds - (worker.seconds_running - began)
                answer = worker.receive(min(left, 0.05))
                if answer is None and left <= 0:
                    answer = out_of_time(seconds)
                if isinstance(answer, Stopped):
                    self.close()
                if answer is not None:
                    return answer
                watch.check()
        except BaseException:
            self.close()  # Or its late answer would be taken for the next one.
            raise


# The rest runs in the bot's own process.


def _serve(work: Program | Player, paths: list[str], parent: Parent) -> None:
    try:
        player = _player_from(work) if isinstance(work, Program) else work
    except MemoryError:
        raise
    except BaseException as error:  # sys.exit() too.
        complaint = f"could not be loaded: it {explain(error)}"
        parent.finish(lambda: _Refusal("load", complaint))
    sys.path += paths  # Only now, so that they come after the student's own folder.
    parent.send(_LOADED)
    with silenced():
        while True:
            node, seed = parent.receive()
            if seed is not None:
                _seed_everything(seed)
            parent.send(_answer(player, node))


def _player_from(program: Program) -> Player:
    module, mishap = load(program.file, program.helpers)
    try:
        return player_of(module, program.player, program.form)
    except ValueError as missing:
        raise (mishap or missing) from None  # The mishap may be why.


def _seed_everything(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _answer(player: Player, node: Node) -> Weights | _Refusal:
    try:
        return weighted_moves(player, node)
    except MemoryError:
        raise
    except BaseException as error:
        return _Refusal("illegal move" if is_illegal_answer(error) else "crash", explain(error))

"""A player that thinks in a process of its own, where it can be timed and can do no harm."""

import os
import random
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from threading import RLock
from typing import Any, NamedTuple, Self, cast

from ttt.checks import IllegalMoveError
from ttt.classroom.running.errors import explain, is_illegal_answer, is_the_machines, printable
from ttt.classroom.running.isolation import Worker
from ttt.classroom.running.limits import KILLED, LOOK, Stopped
from ttt.classroom.running.loading import Program, load
from ttt.classroom.running.modules import player_of
from ttt.classroom.running.own_folder import move_in
from ttt.classroom.running.silence import silenced
from ttt.classroom.running.worker import Parent
from ttt.node import Node, read_move
from ttt.players.answers import Player, Weights, name_of, weighted_moves
from ttt.work import current_watch

MAX_LOAD_SECONDS = 60
_LOADED = "loaded"


_HEADINGS = {
    "time": "Out of time",
    "memory": "Out of memory",
    "disk": "Too much written",
    "crash": "Crash",
    "illegal move": "Illegal move",
    "load": "Not loaded",
}


class BotError(IllegalMoveError):
    """A bot gave no move. `cause` is time, memory, disk, crash, illegal move or load."""

    def __init__(self, message: str, cause: str = "crash") -> None:
        super().__init__(message)
        self.cause = cause
        self.heading = _HEADINGS[cause]  # What a forfeit begins with.


class _Refusal(NamedTuple):
    """In place of an answer, from a process that can go on."""

    cause: str
    complaint: str


class _Unsure(NamedTuple):
    """It answered (0, 1), which may be a cell or two. It is being asked about another position."""

    as_coordinates: Weights


class Bot:
    """A `Program`, or any player, with at most `seconds` of CPU time for a move.

    Its process starts with the first move, and again after one that ended it. Between moves it is
    held still.
    """

    def __init__(
        self,
        work: Program | Player,
        seconds: float | None = None,
        on_start: Callable[["Bot"], None] = lambda _: None,
        memory: int | None = None,
    ) -> None:
        self.work, self.seconds, self._on_start = work, seconds, on_start
        self.__name__ = printable(work.file.stem) if isinstance(work, Program) else name_of(work)
        self._memory = memory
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
            answer = self._ask(node)
            if answer == KILLED:  # Which may be no doing of its own.
                answer = self._ask(node)
            self._seed = None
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
        return partial(Bot, memory=self._memory), (self.work, self.seconds)

    def _ask(self, node: Node) -> Weights | Stopped | _Refusal:
        self.start()
        worker, seconds = self._worker, self.seconds or inf
        assert worker is not None
        worker.start_clock(seconds)
        worker.send((node, self._seed))
        answer: Weights | Stopped | _Refusal | _Unsure = self._wait(worker)
        while isinstance(unsure := answer, _Unsure):  # Our question must cost it nothing.
            worker.start_clock(seconds)
            if isinstance(answer := self._wait(worker), Stopped):
                return unsure.as_coordinates
        if not isinstance(answer, Stopped):
            worker.hold()
        return cast("Weights | Stopped | _Refusal", answer)

    def _load(self) -> None:
        self._on_start(self)
        answer = self._launch()
        if answer == KILLED:
            answer = self._launch()
        if answer != _LOADED:
            self.close()
            self._cannot_load = answer.complaint

    def _launch(self) -> Any:
        work: Program | Player = self.work
        if isinstance(work, Program):
            own_files = {place: path.absolute() for place, path in work.own_files.items()}
            work = replace(work, file=work.file.absolute(), own_files=own_files)
        # A function, or a node of the user's game, is sent by name if its module can be imported.
        paths = [os.path.abspath(path) for path in sys.path]
        worker = self._worker = Worker(partial(_serve, work), paths, self._memory)
        worker.start_clock(MAX_LOAD_SECONDS)
        answer = self._wait(worker)
        if answer == _LOADED:
            worker.hold()
        return answer

    def _wait(self, worker: Worker) -> Any:
        watch = current_watch()
        try:
            while True:
                answer = worker.receive(LOOK)
                if not isinstance(answer, Stopped):
                    answer = worker.limit_passed() or answer
                if isinstance(answer, Stopped):
                    self.close()
                if answer is not None:
                    return answer
                watch.check()
        except BaseException:
            self.close()  # Or its late answer would be taken for the next one.
            raise


# The rest runs in the bot's own process.


def _serve(work: Program | Player, parent: Parent) -> None:
    if isinstance(work, Program):
        work = replace(work, file=move_in(work.file, work.own_files))
    try:
        player = _player_from(work) if isinstance(work, Program) else work
    except BaseException as error:  # sys.exit() too.
        if isinstance(error, MemoryError) or is_the_machines(error):
            raise
        complaint = f"could not be loaded: it {explain(error)}"
        parent.finish(lambda: _Refusal("load", complaint))
    parent.send(_LOADED)
    with silenced():
        while True:
            node, seed = parent.receive()
            if seed is not None:
                _seed_everything(seed)
            parent.send(_answer(player, node, parent))


def _player_from(program: Program) -> Player:
    module, mishap = load(program.file, program.game)
    try:
        return player_of(module, program.player, program.form)
    except ValueError as missing:
        raise (mishap or missing) from None  # The mishap may be why.


def _seed_everything(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _answer(player: Player, node: Node, parent: Parent) -> Weights | _Refusal:
    answers: list[object] = []

    def asked(position: Node) -> object:
        if answers:
            parent.send(_Unsure({read_move(node, answers[0]): 1}))
        answers.append(player(position))
        return answers[-1]

    asked.__name__ = name_of(player)
    try:
        return weighted_moves(asked, node)
    except BaseException as error:
        if isinstance(error, MemoryError) or is_the_machines(error):
            raise
        return _Refusal("illegal move" if is_illegal_answer(error) else "crash", explain(error))

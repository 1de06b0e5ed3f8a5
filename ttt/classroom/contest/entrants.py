"""The players of a tournament, each on a clock and in a process of its own where that is asked."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from ttt.checks import check_seconds, quote
from ttt.classroom.roster import Submission, open_roster
from ttt.classroom.running.bots import Bot, BotError
from ttt.classroom.running.errors import printable
from ttt.classroom.running.loading import Program
from ttt.classroom.running.modules import CS50_FUNCTIONS
from ttt.node import Node, moves_of, name_of_game
from ttt.players.answers import Player, name_of
from ttt.players.names import as_player, is_built_in
from ttt.reading.files import as_path
from ttt.work import progress

SECONDS_IN_A_CLASS = 5  # Of CPU time, for a move. A plain minimax needs them for its first.
MAX_RUNNING = 48  # Processes. The one that was started longest ago makes room.


@dataclass
class Field:
    seconds: float | None = None
    memory: int | None = None
    players: dict[str, Player] = field(default_factory=dict)
    absent: dict[str, str] = field(default_factory=dict)  # The students who cannot play, and why.
    is_a_class: bool = False
    _running: deque[Bot] = field(default_factory=deque)

    def add(self, name: str, player: Any) -> None:
        player = as_player(player)
        if isinstance(player, Bot):
            player = self._bot(player.work, self.seconds or player.seconds)
        elif self.seconds and not is_built_in(player):
            player = self._bot(player, self.seconds)
        self.players[self._unused(name)] = player

    def add_class(
        self, submissions: list[Submission], player: str | None, form: Any, start: Node
    ) -> None:
        """Work that cannot be loaded stays out, since its opponents would win for nothing."""
        self.is_a_class = True
        with progress("Loading", "students", len(submissions)) as job:
            for each in submissions:
                name = self._unused(printable(each.student))
                if each.problem:
                    self.absent[name] = printable(f"the work {each.problem}")
                else:
                    self._load(name, Program(each.file, player, form, each.own_files, start))
                job.advance()

    def check(self, opening: Node) -> None:
        """Refuse a tournament whose table would mean nothing."""
        if len(self.players) < 2:
            why = [f" {name} cannot play: {reason}" for name, reason in self.absent.items()]
            lack = f"A tournament needs two players or more, and has {len(self.players)}."
            advice = "" if self.players else " Check --player (player=), or give --lab heuristic."
            raise ValueError("".join([lack, *why[:3], advice]))
        if first_failure := self._why_nobody_moves(opening):
            raise ValueError(
                f"No student's work gives a move in {name_of_game(opening)}: {first_failure} Check "
                "the game, and the name of the function that chooses a move (player=, or --player)."
            )

    def close(self) -> None:
        while self._running:
            self._running.pop().close()

    def _why_nobody_moves(self, opening: Node) -> str:
        """Empty once any student has moved, for either side."""
        nodes = [opening, *map(opening.after, moves_of(opening)[:1])] if not opening.is_over else []
        failures = []
        for bot in self.players.values():
            if isinstance(bot, Bot):
                with bot:  # Its games get a new process, which this question has not changed.
                    for node in (node for node in nodes if not node.is_over):
                        try:
                            bot(node)
                            return ""
                        except BotError as error:
                            failures.append(str(error))
        return failures[0] if failures else ""

    def _load(self, name: str, program: Program) -> None:
        bot = self._bot(program, self.seconds)
        bot.__name__ = name
        try:
            bot.start()
        except BotError as error:
            self.absent[name] = str(error)
        else:
            self.players[name] = bot

    def _bot(self, work: Program | Player, seconds: float | None) -> Bot:
        return Bot(work, seconds, on_start=self._make_room, memory=self.memory)

    def _make_room(self, bot: Bot) -> None:
        if bot not in self._running:
            self._running.append(bot)
        if len(self._running) > MAX_RUNNING:
            self._running.popleft().close()

    def _unused(self, name: str) -> str:
        unique, copies = name, 1
        while unique in self.players or unique in self.absent:
            copies += 1
            unique = f"{name} ({copies})"
        return unique


@contextmanager
def entered(
    players: Any, seconds: float | None, player: str | None, start: Node
) -> Iterator[Field]:
    """Every process ends with the block."""
    if not isinstance(player, str | None):
        raise ValueError(
            f'player must be a function\'s name, as in "my_move", not {quote(player)}.'
        )
    entries = Field(None if seconds is None else check_seconds(seconds))
    with ExitStack() as cleanup:
        if isinstance(players, str | os.PathLike) and as_path(players).exists():
            functions = [player] if player else CS50_FUNCTIONS
            roster = cleanup.enter_context(open_roster([str(as_path(players))], functions))
            cleanup.callback(entries.close)
            entries.seconds = entries.seconds or SECONDS_IN_A_CLASS
            entries.add_class(roster.submissions, player, form=None, start=start)
        elif player is not None:
            raise ValueError(
                f"player={quote(player)} needs a class's folder or zip, not {quote(players)}."
            )
        else:
            cleanup.callback(entries.close)
            for name, entrant in _named(players):
                entries.add(name, entrant)
        yield entries


def _named(players: Any) -> list[tuple[str, Any]]:
    named = []
    if isinstance(players, Mapping):
        named = [(str(name), player) for name, player in players.items()]
    elif isinstance(players, Iterable) and not isinstance(players, str):
        named = [(name_of(player), player) for player in players]
    if len(named) < 2:
        raise ValueError(
            f"A tournament needs two players or more, not {quote(players)}. Use a list such as "
            '["best", "random"], a dict from names to players, or the path of a class\'s download.'
        )
    return named

"""The Command pattern: every input becomes commands, which can be undone and redone.

Each input runs inside `computers.replying()`, so a computer that is then to move makes its reply.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from ttt.checks import IllegalMoveError, quote, read_mark
from ttt.game.commands import Command, Move, NewGame, Swap, commands_for
from ttt.game.computers import Computers
from ttt.game.faults import checked_after
from ttt.game.history import History
from ttt.game.model import Game
from ttt.game.observable import Observable
from ttt.game.record import CacheSample, is_opening
from ttt.game.seating import HUMAN, Seating, Seats
from ttt.node import Node, is_same, mark_to_move, opening_of, read_move
from ttt.players.answers import Player
from ttt.reading.moves import split_moves
from ttt.search import Cache
from ttt.work import Runner, Watch, inline


class Controller(Observable):
    """Drives a game. `x` and `o` are each "human", a player's name, or a player function.

    With the default runner, computer players reply before a call returns.
    """

    def __init__(
        self,
        game: Game,
        *,
        x: str | Player = HUMAN,
        o: str | Player = "best",
        seed: int | None = None,
        runner: Runner = inline,
        paused: bool = False,
    ) -> None:
        if not isinstance(game, Game):
            raise ValueError(f"{quote(game)} is not a Game. Pass ttt.Game() or ttt.Game(position).")
        super().__init__()
        self.game, self.history, self.seating = game, History(game), Seating(game, x, o)
        self.computers = Computers(self.history, self.seating, self, runner, seed)
        self._first = _starter(game.start, otherwise="X")
        self.pause(paused)  # Unless it is paused, a computer that starts makes its move.
        game.observe(self.computers.notice_others)

    def move(self, cell: Any) -> None:
        """Make the human's move. If the computer still owes a reply, that comes first."""
        self.computers.catch_up()
        with self.computers.replying():
            choice = read_move(self.game.position, cell)
            checked_after(self.game.position, choice)  # Raises before the command is made.
            side = self.game.side_to_move
            if not self.seating.is_human(side):
                raise IllegalMoveError(
                    f"Cannot play {quote(cell)}: {side} is to move, "
                    f"and is played by {self.name(side)}."
                )
            self.history.do(self.computers.command_for(choice))

    def undo(self) -> None:
        """Go back to where a human was last to move; with two humans or none, one ply."""
        with self.computers.replying():
            for _ in range(self._commands_to_undo()):
                self.history.undo()
                self.computers.spare_redo()

    def redo(self) -> None:
        """Replay what was undone, with the reply that was recorded."""
        with self.computers.replying():
            while self.can_redo:
                self.history.redo()
                self.computers.spare_redo()
                if self.can_redo and self._begins_a_step(self.history.undone[-1]):
                    break

    @property
    def can_undo(self) -> bool:
        return self._commands_to_undo() > 0

    @property
    def can_redo(self) -> bool:
        return bool(self.history.undone)

    def _commands_to_undo(self) -> int:
        for count, command in enumerate(reversed(self.history.done), 1):
            if self._begins_a_step(command):
                return count
        return 0

    def _begins_a_step(self, command: Command) -> bool:
        """A step is what one Undo takes back: an input, with the computer's reply to it."""
        is_reply = isinstance(command, Move) and self.seating.replies_to_human(command.side)
        return not is_reply and not command.is_joined

    # The other inputs. Each is a list of commands.

    def new_game(self, start: Node | Game | None = None) -> None:
        """Start again, or from another position, or carry on from a copy of another game."""
        start = self.game.start if start is None else start
        game = start if isinstance(start, Game) else Game(start)
        self._begin(game, _starter(game.start, otherwise=self.first))

    def restart(self, start: Node | None = None) -> None:
        """Go to the empty board, or to `start`, with the sides as they were last chosen."""
        game = Game(opening_of(self.game.start, self.first) if start is None else start)
        swap_back = [self._swap()] if self.seating.is_temporary else []
        self._begin(game, game.side_to_move, *swap_back)

    def load(self, game: Game) -> None:
        """Carry on from a copy of `game`. For this match the human has the side to move."""
        self._begin(game, self.first, *self._take_side_to_move(game))

    def play_line(self, cells: Iterable[Any]) -> None:
        """Make moves for both sides as one step, and leave the next move to the human."""
        made = self.game.moves
        line = split_moves(cells, self.game.position) if isinstance(cells, str) else cells
        ahead = Game(self.game.start, [*made, *line])
        commands = [*self._take_side_to_move(ahead), *commands_for(ahead, skip=len(made))]
        for command in commands:
            command.is_joined = command is not commands[0]
        self._do(*commands)

    def swap_sides(self) -> None:
        """A match that is over, or that holds only the computer's opening, starts afresh."""
        game = self.game
        human_has_moved = any(self.seating.is_human(move.side) for move in commands_for(game))
        is_computers_opening = game.moves and not human_has_moved and is_opening(game.start)
        if game.position.is_over or is_computers_opening:
            fresh = Game(opening_of(game.start, self.first))
            self._begin(fresh, self.first, self._swap())
        else:
            self._do(self._swap(is_joined=False))

    def _swap(self, is_joined: bool = True) -> Swap:
        return Swap(self.seating, self.seating.swapped_for_good(), is_joined)

    def _take_side_to_move(self, game: Game) -> list[Command]:
        if game.position.is_over or not self.seating.replies_to_human(game.side_to_move):
            return []
        return [Swap(self.seating, self.seating.swapped_for_one_match())]

    def _begin(self, game: Game, first: str, *swaps: Command) -> None:
        now = self.game
        is_there_already = not now.moves and not game.moves and is_same(now.start, game.start)
        if is_there_already and not swaps and not self.error:
            now.memory.clear()
            return  # A double click should not put an empty match in the history.
        self._do(NewGame(game.start, first, now.positions, now.moves), *swaps, *commands_for(game))

    def _do(self, *commands: Command) -> None:
        with self.computers.replying():
            self.computers.stop()
            self.computers.paused = False
            for command in commands:
                self.history.do(command)

    # Settings, which are not undone.

    def set_player(self, side: str, player: str | Player) -> None:
        side = read_mark(side, "side")
        with self.computers.replying():
            self.seating.seat(side, player)
            if side == self.game.side_to_move:
                self.computers.stop()
            if self.has_human:
                self.computers.paused = False

    def pause(self, paused: bool = True) -> None:
        """Hold the computers, or let them go on."""
        with self.computers.replying():
            self.computers.stop()
            self.computers.paused = paused

    def clear_cache(self) -> None:
        """Start the present board's cache, and its log, from nothing."""
        with self.computers.replying():
            self.computers.clear_cache()
            self.history.clear_log()

    def close(self) -> None:
        """Stop thinking, and stop following the game."""
        with self.game.lock:
            self.computers.stop()
            self.computers.paused = True
            self.game.unobserve(self.computers.notice_others)

    def using(self, runner: Runner) -> AbstractContextManager[None]:
        """Start any thinking inside this block on `runner`."""
        return self.computers.using(runner)

    # What a view reads.

    @property
    def score(self) -> Counter[str]:
        """Finished matches by "X", "O" and "draw"."""
        return Counter({result: n for result, n in self.history.record.score.items() if n})

    @property
    def cache_log(self) -> list[CacheSample]:
        return self.history.record.cache_log()

    @property
    def cache(self) -> Cache:
        return self.computers.cache

    @property
    def players(self) -> Seats:
        return self.seating.players

    def name(self, side: str) -> str:
        return self.seating.name(side)

    @property
    def has_human(self) -> bool:
        return self.seating.has_human

    @property
    def awaits_human(self) -> bool:
        return not self.game.position.is_over and self.seating.is_human(self.game.side_to_move)

    @property
    def thinking(self) -> Watch | None:
        return self.computers.thinking

    @property
    def paused(self) -> bool:
        return self.computers.paused

    @property
    def error(self) -> Exception | None:
        return self.computers.error

    @property
    def remark(self) -> str:
        """How the last move was chosen, if a computer made it and said."""
        last = self.history.done[-1] if self.history.done else None
        return last.remark if isinstance(last, Move) else ""

    @property
    def first(self) -> str:
        """Who starts on an empty board. A loaded game or position does not change it."""
        for command in reversed(self.history.done):
            if isinstance(command, NewGame):
                return command.first
        return self._first


def _starter(start: Node, otherwise: str) -> str:
    """The side that starts from here. A position from mid-game does not say who began it."""
    return mark_to_move(start, start) if is_opening(start) else otherwise

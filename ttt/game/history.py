"""The two stacks of the Command pattern."""

from ttt.game.commands import Command, Move, NewGame
from ttt.game.model import Game
from ttt.game.record import Record
from ttt.node import key_of, opening_of


class History:
    """What has been done to a game, and what was undone and can be redone. The latest is last."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.done: list[Command] = []
        self.undone: list[Command] = []
        self.record = Record(game.start)  # The score and the cache log of all that is `done`.

    def do(self, command: Command) -> None:
        command.execute(self.game)
        self.undone.clear()  # Something new has happened, so the old future is gone.
        self.push(command)

    def undo(self) -> None:
        command = self.pop()
        command.undo(self.game)
        self.undone.append(command)

    def redo(self) -> None:
        command = self.undone.pop()
        command.execute(self.game)
        self.push(command)

    def push(self, command: Command) -> None:
        self.done.append(command)
        self.record.add(command)

    def pop(self) -> Command:
        command = self.done.pop()
        self.record.remove(command)
        return command

    def clear_log(self) -> None:
        """Of the present board. Redo must not bring any of it back."""
        self.record.clear_log()
        board = self.record.match.board
        is_on_this_board = True
        for command in reversed(self.undone):
            if isinstance(command, NewGame):
                is_on_this_board = key_of(opening_of(command.start)) == board
            elif isinstance(command, Move) and is_on_this_board:
                command.usage = None

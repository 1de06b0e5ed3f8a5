"""`Form`: a student says once how they write a board, and then their code works everywhere."""

from collections.abc import Callable
from typing import Any

from ttt.classroom.following import Followed, follow_in
from ttt.classroom.form_players import FormPlayer
from ttt.classroom.notation import Notation


class Form(Notation):
    """Your own way of writing a board, described by your empty board and your marks.

    empty:      a list, flat or of rows; a dict, whose keys are its cells; a string; or an array.
    x, o:       the marks. X is the side that moves first.
    first_cell: 0 or 1, the number of the first cell, row and column. With 1, a flat list may have
                an unused place at 0.
    bottom_up:  True if the first row is the lowest.
    kept_in:    where the board is if it is no argument, such as "self.cells" or the global "board".
    rules:      for `follow`, such as "4x4 k=3" or "connect four". A square board needs none if a
                whole row wins. A player takes its rules from each position that it is asked about.
    plays:      for a bot that always takes itself for one mark: "X", "O", or that mark. When it has
                the other side, its player is shown the board with the marks exchanged.
    move_at:    for a result that holds more than a move: the index or key of the move.
    """

    def player(self, function: Callable[..., Any]) -> FormPlayer:
        """A player from `function(board)`, for `play`, `odds`, `audit`, `tournament` and `grade`.

        It gives a cell, (row, column) or, under gravity, a column; or it marks the board.
        """
        return FormPlayer(self, function)

    def follow(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Followed:
        """As `ttt.search.follow`, with nothing about the board guessed."""
        return follow_in(self, function, arguments, keywords)

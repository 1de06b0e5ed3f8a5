"""Who plays which side."""

from functools import partial
from typing import NamedTuple

from ttt.board import Position
from ttt.game.model import Game
from ttt.node import OTHER, Node
from ttt.players.answers import Player, name_of
from ttt.players.names import BOARDS_ONLY, BUILT_IN, as_player, is_built_in

HUMAN = "human"
STAND_IN = "best"  # It plays every game.

Seats = dict[str, Player | None]  # By mark, "X" or "O". None is a human.


class Sides(NamedTuple):
    """Which way round the players sit, whoever they are."""

    human: str | None  # None unless one human plays one computer.
    is_temporary: bool


class Seating:
    def __init__(self, game: Game, x: str | Player, o: str | Player) -> None:
        self._game = game
        self.chosen: Seats = {"X": self._read_player(x), "O": self._read_player(o)}
        self.is_temporary = False  # A load may give the human the other side for one match.

    @property
    def players(self) -> Seats:
        """Those chosen, with a stand-in for any that cannot play the present game.

        It is worked out afresh, so it holds however the game came: by a load, Undo or a script.
        """
        return {
            side: BUILT_IN[STAND_IN] if handicap(player, self._game.start) else player
            for side, player in self.chosen.items()
        }

    def seat(self, side: str, player: str | Player) -> None:
        newcomer = self._read_player(player)
        if self.is_human(side) != (newcomer is None):  # The sides are chosen anew.
            self.is_temporary = False
        self.chosen = {**self.chosen, side: newcomer}

    @property
    def sides(self) -> Sides:
        humans = [side for side in self.chosen if self.is_human(side)]
        return Sides(humans[0] if len(humans) == 1 else None, self.is_temporary)

    def change_sides(self, sides: Sides) -> None:
        """The present players swap, unless the human has meanwhile taken that side already."""
        human = self.sides.human
        if human is None or human != sides.human:
            self.chosen = swapped(self.chosen)
        self.is_temporary = sides.is_temporary and human is not None

    def swapped_for_good(self) -> Sides:
        human = self.sides.human
        return Sides(OTHER[human] if human else None, is_temporary=False)

    def swapped_for_one_match(self) -> Sides:
        """If the sides are lent already, these are the usual ones again."""
        return self.swapped_for_good()._replace(is_temporary=not self.is_temporary)

    def name(self, side: str) -> str:
        player = self.players[side]
        return HUMAN if player is None else name_of(player)

    @property
    def has_human(self) -> bool:
        return None in self.chosen.values()

    def is_human(self, side: str) -> bool:
        return self.chosen[side] is None

    def replies_to_human(self, side: str) -> bool:
        """Whether `side` is a computer that is playing against a human."""
        return self.has_human and not self.is_human(side)

    def _read_player(self, given: str | Player) -> Player | None:
        if isinstance(given, str) and given.lower() == HUMAN:
            return None
        player = as_player(given)
        if reason := handicap(player, self._game.start):
            raise ValueError(f"{reason}. For this game choose another player, such as 'best'.")
        return player


def swapped(seats: Seats) -> Seats:
    return {"X": seats["O"], "O": seats["X"]}


def handicap(player: Player | None, start: Node) -> str:
    """Why one of our players cannot play this game, if it cannot. A user's own has to be tried."""
    if player is None or not is_built_in(player):
        return ""
    function = player.func if isinstance(player, partial) else player
    if name_of(function) in BOARDS_ONLY and not isinstance(start, Position):
        return f"{name_of(player)} plays boards alone"
    learnt = getattr(function, "rules", None)  # A learner knows one board.
    if learnt and not (isinstance(start, Position) and start.rules == learnt):
        return f"{name_of(player)} plays {learnt} alone"
    return ""

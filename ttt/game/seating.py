"""Who plays which side."""

from typing import NamedTuple

from ttt.game.model import Game
from ttt.node import OTHER, Node, is_same, mark_to_move
from ttt.players.answers import Player, name_of
from ttt.players.limits import handicap
from ttt.players.names import BUILT_IN, as_player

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
        self.chosen: Seats = {"X": self._read_player("X", x), "O": self._read_player("O", o)}
        self._seated_at = game.position  # A game that is too large for a player may shrink to fit.
        self.is_temporary = False  # A load may give the human the other side for one match.

    @property
    def players(self) -> Seats:
        """Those chosen, with a stand-in for any that cannot play the present game.

        It is worked out afresh, so it holds however the game came: by a load, Undo or a script.
        """
        return {
            side: BUILT_IN[STAND_IN] if self.handicap(side) else player
            for side, player in self.chosen.items()
        }

    def handicap(self, side: str) -> str:
        """Why the player that was chosen for `side` cannot play this game, if it cannot."""
        game, player = self._game, self.chosen[side]
        reason = self.refusal(side, player, game.start)
        if reason and any(is_same(node, self._seated_at) for node in game.positions):
            return self.refusal(side, player, self._seated_at)
        return reason

    def refusal(self, side: str, player: Player | None, node: Node) -> str:
        """Why `player` cannot take `side` at one of the game's nodes, if it cannot."""
        return handicap(player, node, moves_second=mark_to_move(self._game.start, node) != side)

    def seat(self, side: str, player: str | Player) -> None:
        newcomer = self._read_player(side, player)
        if self.refusal(side, newcomer, self._game.start):
            self._seated_at = self._game.position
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

    def _read_player(self, side: str, given: str | Player) -> Player | None:
        if isinstance(given, str) and given.lower() == HUMAN:
            return None
        player = as_player(given)
        if reason := self.refusal(side, player, self._game.position):
            raise ValueError(f"{reason}. For this game choose another player, such as 'best'.")
        return player


def swapped(seats: Seats) -> Seats:
    return {"X": seats["O"], "O": seats["X"]}

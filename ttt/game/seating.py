"""Who plays which side."""

from typing import NamedTuple

from ttt.players.answers import Player, name_of
from ttt.players.names import as_player

HUMAN = "human"

Seats = dict[str, Player | None]  # By mark, "X" or "O". None is a human.


class Arrangement(NamedTuple):
    """The two differ after a load, which may give the human the other side for one match."""

    now: Seats
    usual: Seats  # As they were last chosen, and as New game will seat them.


class Seating:
    def __init__(self, x: str | Player, o: str | Player) -> None:
        seats = {"X": _read_player(x), "O": _read_player(o)}
        self.arrangement = Arrangement(now=seats, usual=seats)

    @property
    def players(self) -> Seats:
        return self.arrangement.now

    def seat(self, side: str, player: str | Player) -> None:
        newcomer = _read_player(player)
        now = {**self.players, side: newcomer}
        human_stays_put = self.is_human(side) == (newcomer is None)
        if self.is_temporary and human_stays_put:  # Only the opponent is new.
            self.arrangement = Arrangement(now, usual=swapped(now))
        else:
            self.arrangement = Arrangement(now, usual=now)

    def swapped_for_good(self) -> Arrangement:
        return Arrangement(now=swapped(self.players), usual=swapped(self.players))

    def swapped_for_one_match(self) -> Arrangement:
        return Arrangement(now=swapped(self.players), usual=self.arrangement.usual)

    def name(self, side: str) -> str:
        player = self.players[side]
        return HUMAN if player is None else name_of(player)

    @property
    def is_temporary(self) -> bool:
        return self.arrangement.now != self.arrangement.usual

    @property
    def has_human(self) -> bool:
        return None in self.players.values()

    def is_human(self, side: str) -> bool:
        return self.players[side] is None

    def replies_to_human(self, side: str) -> bool:
        """Whether `side` is a computer that is playing against a human."""
        return self.has_human and not self.is_human(side)


def swapped(seats: Seats) -> Seats:
    return {"X": seats["O"], "O": seats["X"]}


def _read_player(player: str | Player) -> Player | None:
    is_human = isinstance(player, str) and player.lower() == HUMAN
    return None if is_human else as_player(player)

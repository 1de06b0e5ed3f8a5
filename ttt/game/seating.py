"""Who plays which side."""

from ttt.players.answers import Player, name_of
from ttt.players.names import as_player

HUMAN = "human"

Seats = dict[str, Player | None]  # By mark, "X" or "O". None is a human.


class Seating:
    def __init__(self, x: str | Player, o: str | Player) -> None:
        self.players: Seats = {"X": _read_player(x), "O": _read_player(o)}
        # As they were last chosen. A loaded game may lend the human the other side for one match.
        self.usual: Seats = dict(self.players)

    def seat(self, side: str, player: str | Player) -> None:
        self.players[side] = _read_player(player)
        self.usual.update(self.players)

    def name(self, side: str) -> str:
        player = self.players[side]
        return HUMAN if player is None else name_of(player)

    @property
    def is_lent(self) -> bool:
        return self.players != self.usual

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

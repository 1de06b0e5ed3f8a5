"""`audit`: whether a player can ever lose."""

from dataclasses import dataclass
from html import escape

from ttt.analysis.arguments import Start, rules_or_name, start_of
from ttt.analysis.plies import walk
from ttt.analysis.strength.referee import Referee
from ttt.board import Position, Rules
from ttt.checks import read_mark
from ttt.drawing.strips import card_after, strip
from ttt.engine import Room, check_size, remembering
from ttt.game import Game, wording
from ttt.node import OTHER, Move, Node, as_typed, mark_to_move, moves_of, winning_mark
from ttt.players.answers import Player, name_of
from ttt.players.names import as_player
from ttt.work import progress

ROOM_EVERY = 1000  # Positions between two looks at the memory in use.

Line = tuple[Move, ...]


@dataclass(frozen=True, repr=False)
class Audit:
    player: str
    side: str
    rules: Rules | str  # Or the name of another game.
    positions: int  # How many were examined.
    is_random: bool  # The player drew lots itself, so some of its moves may have gone untried.
    losing_game: Game | None  # A shortest one; `ttt.play` opens it.

    @property
    def never_loses(self) -> bool | None:
        """True or False when proved. None when a player that is random inside did not lose."""
        if self.losing_game is not None:
            return False
        return None if self.is_random else True

    def __repr__(self) -> str:
        who = f"{self.player} as {self.side} on {self.rules}"
        if (game := self.losing_game) is not None:
            moves = as_typed(game.start, game.moves)
            caveat = " It is random inside, so a shorter loss may exist." if self.is_random else ""
            return f"{who} can lose in {len(moves)} plies: {' '.join(moves)}.{caveat}"
        if self.is_random:
            return (
                f"{who} is random inside, so nothing is proved, though it lost in none of the "
                f"{self.positions:,} positions tried. Let it return all the cells it likes equally."
            )
        return (
            f"{who} never loses: proved over {self.positions:,} positions, "
            "against every opposing move and with every tie."
        )

    def _repr_html_(self) -> str:
        game = self.losing_game or Game()
        cards = [
            card_after(before, move, f"{number}. {wording.mover(game, before)}")
            for number, (before, move) in enumerate(
                zip(game.positions, game.moves, strict=False), 1
            )
        ]
        return f"<p>{escape(repr(self))}</p>{strip(cards, cell_size=24)}"


@remembering()
def audit(
    player: str | Player,
    rules: Start = None,
    *,
    side: str = "O",
    k: int | None = None,
    misere: bool = False,
) -> Audit:
    """Play every opposing move against every move that `player` offers as `side`.

    `rules` may also be a Position, or a node of any game, to play on from. Endless play is no loss.
    """
    start, side = start_of(rules, k, misere), read_mark(side, "side")
    function = as_player(player)
    check_size(start, "an audit", "sample games with ttt.analysis.tournament")
    referee, examined = Referee(), 0

    def verdict(losing_game: Game | None) -> Audit:
        game = rules_or_name(start)
        return Audit(name_of(player), side, game, examined, referee.saw_chance, losing_game)

    def tried(position: Node, line: Line) -> list[tuple[Move, Line]]:
        job.advance()
        if room and job.done % ROOM_EVERY == 0:
            room.check(examined)
        is_theirs = mark_to_move(start, position) != side
        moves = moves_of(position) if is_theirs else referee.ask(function, position)
        return [(move, (*line, move)) for move in moves]

    room = None if isinstance(start, Position) else Room(start)  # A board's size is known.
    no_moves: Line = ()
    with progress("Audit", "positions") as job:
        for level in walk(start, no_moves, tried):  # By ply, so the first loss is a shortest.
            examined += len(level)
            for position, line in level.items():
                if position.is_over and winning_mark(start, position) == OTHER[side]:
                    return verdict(Game(start, line))
    return verdict(None)

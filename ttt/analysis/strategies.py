"""`audit`: whether a player can ever lose."""

from dataclasses import dataclass
from html import escape

from ttt.analysis.arguments import Start, check_size, start_of
from ttt.analysis.chances import MAX_FREE_CELLS
from ttt.analysis.plies import walk
from ttt.analysis.referee import Referee
from ttt.board import OTHER, Position, Rules
from ttt.board.cells import labels
from ttt.checks import read_mark
from ttt.formats.strips import after_move, strip
from ttt.game import Game
from ttt.players.answers import Player, name_of
from ttt.players.names import as_player
from ttt.work import progress


@dataclass(frozen=True, repr=False)
class Audit:
    player: str
    side: str
    rules: Rules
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
        if self.losing_game is not None:
            moves = [labels(self.rules)[move] for move in self.losing_game.moves]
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
        plies = enumerate(zip(game.positions, game.moves, strict=False), 1)
        cards = [after_move(before, move, number) for number, (before, move) in plies]
        return f"<p>{escape(repr(self))}</p>{strip(cards, cell_size=24)}"


def audit(
    player: str | Player,
    rules: Start = None,
    *,
    side: str = "O",
    k: int | None = None,
    misere: bool = False,
) -> Audit:
    """Play every opposing move against every move that `player` offers as `side`.

    X starts, unless `rules` is a Position to play on from.
    """
    start, side = start_of(rules, k, misere), read_mark(side, "side")
    function = as_player(player)
    check_size(start, MAX_FREE_CELLS, "an audit", "sample games with ttt.analysis.tournament")
    referee, examined = Referee(), 0

    def verdict(losing_game: Game | None) -> Audit:
        return Audit(name_of(player), side, start.rules, examined, referee.saw_chance, losing_game)

    def tried(position: Position, line: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        job.advance()
        moves = referee.ask(function, position) if position.turn == side else position.moves
        return [(move, (*line, move)) for move in moves]

    no_moves: tuple[int, ...] = ()
    with progress("Audit", "positions") as job:
        for level in walk(start, no_moves, tried):  # By ply, so the first loss is a shortest.
            examined += len(level)
            for position, line in level.items():
                if position.winner == OTHER[side]:
                    return verdict(Game(start, line))
    return verdict(None)

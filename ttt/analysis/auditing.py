"""`audit`: can this player ever lose?"""

from dataclasses import dataclass
from html import escape

from ttt.analysis.jobs import Start, check_size, progress, start_of
from ttt.analysis.referee import Referee
from ttt.board import OTHER, Position, Rules
from ttt.board.cells import labels
from ttt.board.picture import image_tag
from ttt.board.position import read_mark
from ttt.game import Game
from ttt.players.calling import Player, as_player, name_of

MOST_FREE_CELLS = 16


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
            caveat = " It is random inside, so a shorter loss may exist." * self.is_random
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
        pictures = []
        if game := self.losing_game:
            for number, move in enumerate(game.moves, 1):
                caption = f"{number}. {game.positions[number - 1].turn} {labels(self.rules)[move]}"
                position = game.positions[number]
                shown = position.final_line or [move]
                pictures.append(image_tag(position, caption=caption, highlight=shown, cell_size=24))
        return f"<p>{escape(repr(self))}</p><div>{' '.join(pictures)}</div>"


def audit(player: str | Player, rules: Start = None, *, side: str = "O") -> Audit:
    """Play every opposing move against every move that `player` offers as `side`.

    X starts, unless `rules` is a Position to play on from.
    """
    start, side, function = start_of(rules), read_mark(side, "side"), as_player(player)
    check_size(start, MOST_FREE_CELLS, "an audit", "sample games with ttt.analysis.tournament")
    referee, examined = Referee(), 0

    def verdict(losing_game: Game | None) -> Audit:
        return Audit(name_of(player), side, start.rules, examined, referee.saw_chance, losing_game)

    # Breadth first, so that the first loss is a shortest one and only two plies are in memory.
    level: dict[Position, tuple[int, ...]] = {start: ()}
    if start.winner == OTHER[side]:
        return verdict(Game(start))
    with progress("Audit", "positions") as bar:
        while level:
            following: dict[Position, tuple[int, ...]] = {}
            for position, path in level.items():
                bar.update()
                examined += 1
                if position.is_over:
                    continue
                is_ours = position.turn == side
                for move in referee.ask(function, position) if is_ours else position.moves:
                    child = position.after(move)
                    if child.winner == OTHER[side]:
                        return verdict(Game(start, (*path, move)))
                    following.setdefault(child, (*path, move))
            level = following
    return verdict(None)

"""`review`: the true value after each move of a game, and the move that lost it."""

from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

import numpy as np
import pandas as pd

from ttt import engine
from ttt.analysis.hindsight.proofs import BOOK_SECONDS, Allowance
from ttt.board import DRAW
from ttt.checks import TooLargeError, quote
from ttt.drawing.numbers import number as number_text
from ttt.engine import remembering
from ttt.game import Game, wording
from ttt.node import ByNode, Node, mark_to_move, move_name, sign_for, win_value
from ttt.search.outcomes import best_moves
from ttt.work import progress

HASTE_SHARE = 0.2  # The most of the time that goes on distances, which are dearer than values.
MAX_NAMED = 3

Solutions = ByNode[engine.Solution]


class HastyMove(NamedTuple):
    """A move in a lost position that made the loss quicker."""

    number: int
    plies: int  # To the end, counting this move.
    better: str
    better_plies: int


@dataclass(frozen=True, eq=False)
class Review:
    """`table` has a row for the start and one a move. A value that is not proved is missing."""

    table: pd.DataFrame
    hasty_moves: tuple[HastyMove, ...] = ()  # Looked for only if no move changed the value.
    sides: tuple[str, str] = ("X", "O")  # What the game calls them.

    @property
    def turning_point(self) -> int | None:
        """The number of the last mistake, or else of the first move that is proved to lose.

        Where wins differ in size, a mistake that changed who wins comes before one of margin.
        """
        mistakes = self.table.index[self.table["mistake"] != ""]
        values = self.table["value_for_x"].dropna()
        if len(mistakes):
            leads = values.map(np.sign)
            decisive = [move for move in mistakes if leads.get(move) != leads.get(move - 1)]
            return int(max(decisive or mistakes))
        ending = self._ending
        if len(self.table) > 1 and len(ending) and ending.iloc[0] != DRAW:
            return self._losers_last_move(int(ending.index[0]), self._loser) or 1
        return None

    @property
    def _ending(self) -> "pd.Series[float]":
        """The values after the last that is missing. A mistake may hide in any gap before."""
        values = self.table["value_for_x"]
        return values.iloc[max(values.index[values.isna()], default=-1) + 1 :]

    @property
    def _loser(self) -> str:
        x, o = self.sides
        return o if self._ending.iloc[0] > DRAW else x

    def _losers_last_move(self, first_proved: int, loser: str) -> int:
        """Before a move by the winner that keeps a win, the game was won already."""
        sides = self.table["side"].loc[:first_proved]
        return int(max(sides.index[sides == loser], default=0))

    @property
    def summary(self) -> str:
        table, number = self.table, self.turning_point
        unproved = int(table["value_for_x"].isna().sum())
        caveat = f"{unproved} of {len(table)} positions were not proved in time."
        if number is None:
            return (
                f"{caveat} The rest show no mistake." if unproved else "No move changed the value."
            )
        row = table.loc[number]
        if row["mistake"]:
            blame = (
                f"Move {number}, {row['side']} {row['move']}, threw it away: it turned "
                f"{row['mistake']}. {row['side']} should have played {row['better']}."
            )
            return f"{blame} {caveat}" if unproved else blame
        loser = self._loser
        lost = f"The game was lost for {loser} from the start. No move changed the value."
        if unproved and not self._losers_last_move(int(self._ending.index[0]), loser):
            lost = f"The game was lost for {loser} from the start. {caveat}"
        elif unproved:
            lost = (
                f"From move {number}, {row['side']} {row['move']}, the game is proved lost for "
                f"{loser}. It may have been lost earlier: {caveat}"
            )
        return " ".join([lost, *self._haste()])

    def _haste(self) -> list[str]:
        said = []
        for number, plies, better, better_plies in self.hasty_moves[:MAX_NAMED]:
            side, move = self.table.loc[number, ["side", "move"]]
            said.append(
                f"Move {number}, {side} {move}, made the loss quicker: in {plies} plies, "
                f"where {better} would have lasted {better_plies}."
            )
        if rest := [str(each.number) for each in self.hasty_moves[MAX_NAMED:]]:
            said.append(f"So did {'move' if len(rest) == 1 else 'moves'} {', '.join(rest)}.")
        return said

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.table.to_string()}"

    def _repr_html_(self) -> str:
        from ttt.plots.reviews import as_image_tag

        return f"<p><b>{escape(self.summary)}</b></p>{as_image_tag(self)}"


@remembering()
def review(game: Game, *, seconds: float = 60) -> Review:
    """Solve the positions of `game` from the last back, for `seconds` in all."""
    if not isinstance(game, Game):
        raise ValueError(f"Cannot review {quote(game)}. Pass a Game, such as ui.game.")
    with game.lock:
        game = Game(game.start, game.moves)
    time = Allowance(seconds)
    solved = _solve_backwards(game, time)
    table = _table(game, solved)
    hasty_moves: list[HastyMove] = []
    if not any(table["mistake"]) and not time.clock.has_passed():
        left = min(HASTE_SHARE, 1 - time.clock.share_used()) * seconds
        hasty_moves = _hasty_moves(game, solved, Allowance(left))
    sides = wording.side_name(game, "X"), wording.side_name(game, "O")
    return Review(table, tuple(hasty_moves), sides)


def _solve_backwards(game: Game, time: Allowance) -> Solutions:
    """As far back as the time allows, and as far on as the opening book goes."""
    positions, solved = game.positions, Solutions()
    for position in positions:
        if solution := engine.from_book(position):
            solved[position] = solution

    def keeps_a_win(before: Node, after: Node) -> bool:
        """Then that move is the proof."""
        return sign_for(before.turn, after) * solved[after].value == win_value(before)

    with (
        progress("Reviewing", "positions", len(positions)) as job,
        suppress(TimeoutError, TooLargeError),
    ):
        if engine.cost(game.start) is engine.Cost.LISTING:
            with suppress(TooLargeError):  # If the whole game fits, one table serves for all.
                engine.check_size(game.start, "a review", "review a later position")
                time.ask(engine.evaluate, game.start)
        for ply, position in reversed(list(enumerate(positions))):
            if position.is_over:
                solved[position] = engine.solve(position)
            elif ply < len(game.moves) and keeps_a_win(position, positions[ply + 1]):
                solved[position] = engine.Solution(win_value(position), game.moves[ply])
            elif position not in solved:
                solved[position] = time.ask(engine.solve, position)
            job.advance()
    return solved


def _table(game: Game, solved: Solutions) -> pd.DataFrame:
    rows = [("", "", "", "")]
    for before, move, after in zip(game.positions, game.moves, game.positions[1:], strict=False):
        mistake = better = ""
        if before in solved and after in solved:
            was, now = solved[before].value, sign_for(before.turn, after) * solved[after].value
            if now < was:
                by_margin = was * now > 0
                mistake = f"{value_name(was, by_margin)} into {value_name(now, by_margin)}"
                better = move_name(before, solved[before].move)
        rows.append((wording.mover(game, before), move_name(before, move), mistake, better))
    table = pd.DataFrame(rows, columns=["side", "move", "mistake", "better"])

    def value_for_x(node: Node) -> float | None:
        if node not in solved:
            return None
        return solved[node].value if mark_to_move(game.start, node) == "X" else -solved[node].value

    values = pd.Series(list(map(value_for_x, game.positions)), dtype=float)
    table.insert(2, "value_for_x", values.convert_dtypes())  # Whole numbers stay whole.
    return table.rename_axis("number")


def value_name(value: float, by_margin: bool = False) -> str:
    if value == DRAW:
        return "a draw"
    name = "a win" if value > DRAW else "a loss"
    return f"{name} by {number_text(abs(value))}" if by_margin else name


def _hasty_moves(game: Game, solved: Solutions, time: Allowance) -> list[HastyMove]:
    found: list[HastyMove] = []
    made = list(enumerate(zip(game.positions, game.moves, strict=False), 1))
    with progress("Counting plies", "visits"), suppress(TimeoutError, TooLargeError):
        for number, (before, move) in reversed(made):
            if before not in solved or solved[before].value >= DRAW:
                continue
            left = (1 - time.clock.share_used()) * time.seconds
            if left > BOOK_SECONDS and engine.from_book(before):
                time = Allowance(BOOK_SECONDS)
            outcomes = time.ask(engine.evaluate, before)
            slowest = best_moves(outcomes)[0]
            plies, most = outcomes[move].plies, outcomes[slowest].plies
            if plies and most and plies < most:
                found.insert(0, HastyMove(number, plies, move_name(before, slowest), most))
    return found

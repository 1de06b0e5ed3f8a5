"""`review`: the true value after each move of a game, and the move that lost it."""

from contextlib import suppress
from dataclasses import dataclass
from html import escape

import pandas as pd

from ttt import engine
from ttt.analysis.proofs import Allowance
from ttt.board import DRAW, LOSS, WIN, Position
from ttt.board.cells import labels
from ttt.checks import quote
from ttt.game import Game
from ttt.work import progress

VALUE_NAMES = {WIN: "a win", DRAW: "a draw", LOSS: "a loss"}


@dataclass(frozen=True, eq=False)
class Review:
    """`table` has a row for the start and one a move. A value that is not proved is missing."""

    table: pd.DataFrame

    @property
    def turning_point(self) -> int | None:
        """The number of the last mistake, or else of the first move that is proved to lose."""
        mistakes = self.table.index[self.table["mistake"] != ""]
        values = self.table["value_for_x"].dropna()
        if len(mistakes):
            return int(mistakes[-1])
        if len(self.table) > 1 and len(values) and values.iloc[0] != DRAW:
            return max(1, int(values.index[0]))
        return None

    @property
    def summary(self) -> str:
        table, number = self.table, self.turning_point
        values = table["value_for_x"].dropna()
        unproved = len(table) - len(values)
        caveat = f"{unproved} of {len(table)} positions were not proved in time."
        if number is not None and (row := table.loc[number])["mistake"]:
            blame = (
                f"Move {number}, {row['side']} {row['move']}, threw it away: it turned "
                f"{row['mistake']}. {row['side']} should have played {row['better']}."
            )
            return f"{blame} {caveat}" if unproved else blame
        if number is None:
            return (
                f"{caveat} The rest show no mistake." if unproved else "No move changed the value."
            )
        loser = "O" if values.iloc[0] == WIN else "X"
        if not unproved:
            return f"The game was lost for {loser} from the start. No move changed the value."
        return (
            f"From move {number}, {row['side']} {row['move']}, the game is proved lost for "
            f"{loser}. It may have been lost earlier: {caveat}"
        )

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.table.to_string()}"

    def _repr_html_(self) -> str:
        from ttt.plots.reviews import as_image_tag

        return f"<p><b>{escape(self.summary)}</b></p>{as_image_tag(self)}"


def review(game: Game, *, seconds: float = 60) -> Review:
    """Solve the positions of `game` from the last back, for `seconds` in all."""
    if not isinstance(game, Game):
        raise ValueError(f"Cannot review {quote(game)}. Pass a Game, such as ui.game.")
    with game.lock:
        positions, moves = game.positions, game.moves
    time, solved = Allowance(seconds), dict[Position, engine.Solution]()
    with progress("Reviewing", "positions", len(positions)) as job, suppress(TimeoutError):
        for ply, position in reversed(list(enumerate(positions))):
            if position.is_over:
                solved[position] = engine.solve(position)
            elif ply < len(moves) and solved[positions[ply + 1]].value == LOSS:
                solved[position] = engine.Solution(WIN, moves[ply])  # The move made is the proof.
            else:
                solved[position] = time.ask(engine.solve, position)
            job.advance()

    names = labels(game.start.rules)
    rows = [("", "", "", "")]
    for before, move, after in zip(positions, moves, positions[1:], strict=False):
        mistake = better = ""
        if before in solved and (now := -solved[after].value) < solved[before].value:
            mistake = f"{VALUE_NAMES[solved[before].value]} into {VALUE_NAMES[now]}"
            better = names[solved[before].move or 0]
        rows.append((before.turn, names[move], mistake, better))
    table = pd.DataFrame(rows, columns=["side", "move", "mistake", "better"])
    values = [
        solved[each].value * (1 if each.turn == "X" else -1) if each in solved else None
        for each in positions
    ]
    table.insert(2, "value_for_x", pd.Series(values, dtype="Int64"))
    return Review(table.rename_axis("number"))

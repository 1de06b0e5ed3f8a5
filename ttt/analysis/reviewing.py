"""A game's true value after every move, and the moves that threw it away."""

from dataclasses import dataclass
from html import escape

import pandas as pd

from ttt import engine
from ttt.board import DRAW, LOSS, WIN
from ttt.board.cells import labels
from ttt.board.errors import quote
from ttt.game import Game

VALUE_NAMES = {WIN: "a win", DRAW: "a draw", LOSS: "a loss"}


@dataclass(frozen=True, eq=False)
class Review:
    """`table` has a row for the start and one a move. A value that is not proved is missing."""

    table: pd.DataFrame

    @property
    def summary(self) -> str:
        mistakes = self.table[self.table["mistake"] != ""]
        unproved = int(self.table["value_for_x"].isna().sum())
        caveat = ""
        if unproved:
            caveat = f" {unproved} of {len(self.table)} positions were not proved in time."
        if mistakes.empty and unproved:
            return f"{caveat.strip()} The rest show no mistake."
        if mistakes.empty:
            return "No move changed the value."
        last = mistakes.iloc[-1]
        return (
            f"Move {mistakes.index[-1]}, {last['side']} {last['move']}, threw it away: it turned "
            f"{last['mistake']}. {last['side']} should have played {last['better']}.{caveat}"
        )

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.table.to_string()}"

    def _repr_html_(self) -> str:
        from ttt.plots import lessons, render

        plot = render.image_tag(lambda ax: lessons.review(self, ax=ax), "The value by move")
        return f"<p><b>{escape(self.summary)}</b></p>{plot}"


def review(game: Game, *, seconds: float = 60) -> Review:
    """Solve the positions of `game` from the last back, until one takes over `seconds`."""
    if not isinstance(game, Game):
        raise ValueError(f"Cannot review {quote(game)}. Pass a Game, such as ui.game.")
    with game.lock:
        positions, moves = game.positions, game.moves
    solved = {}
    for position in reversed(positions):
        try:
            solved[position] = engine.solve(position, seconds=seconds)
        except TimeoutError:
            break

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

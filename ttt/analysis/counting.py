"""`census`: every position and every game of a small board, counted exactly."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

import pandas as pd

from ttt.analysis.jobs import table_of
from ttt.board import DRAW, LOSS, WIN, Rules, as_rules
from ttt.board.rules import Shape
from ttt.engine.tables import Table

_GAMES = ["x_wins", "o_wins", "draws"]


@dataclass(frozen=True, eq=False, repr=False)
class Census:
    """The counts for games that X starts. `by_ply` has a row for each ply, and these columns:

    positions, classes:  the positions, and how many differ under rotation and reflection
    finished:            the positions in which the game is over
    won_by_x, won_by_o, drawn:  the positions by their result with best play
    x_wins, o_wins, draws:      the games that end at this ply, by result
    tree_nodes:          the orders of moves of this length, which is what plain minimax visits
    """

    rules: Rules
    by_ply: pd.DataFrame

    @property
    def positions(self) -> int:
        return self._total("positions")

    @property
    def classes(self) -> int:
        return self._total("classes")

    @property
    def games(self) -> int:
        return self._total(*_GAMES)

    @property
    def tree_nodes(self) -> int:
        return self._total("tree_nodes")

    def _total(self, *columns: str) -> int:
        return sum(int(self.by_ply[column].sum()) for column in columns)

    def _summary(self) -> str:
        return (
            f"{self.rules}: {self.positions:,} positions in {self.classes:,} classes, "
            f"{self.games:,} games, {self.tree_nodes:,} tree nodes"
        )

    def __repr__(self) -> str:
        return f"<Census of {self._summary()}>"

    def _repr_html_(self) -> str:
        totals = self.by_ply.sum().to_frame("all").T
        shown = pd.concat([self.by_ply, totals]).rename_axis(columns="ply").map("{:,}".format)
        return f"<p><b>{escape(self._summary())}</b></p>{shown.to_html(border=0)}"


def census(rules: Rules | Shape | None = None) -> Census:
    """Count the positions and games of a board of up to 16 cells; 3x3 if left out."""
    rules = as_rules(rules)
    table = table_of(rules)
    rows = [_count(table, ply) for ply in range(len(table.starts) - 1)]
    return Census(rules, pd.DataFrame(rows).rename_axis("ply"))


def _count(table: Table, ply: int) -> dict[str, int]:
    rows = slice(*table.starts[ply : ply + 2])
    twins, is_over = table.classes.twins[rows], table.classes.is_over[rows]
    nodes = table.classes.paths[rows] * twins
    for_x = table.classes.value[rows] * (-1 if ply % 2 else 1)
    counts = {
        "positions": twins.sum(),
        "classes": len(twins),
        "finished": twins[is_over].sum(),
        "won_by_x": twins[for_x == WIN].sum(),
        "won_by_o": twins[for_x == LOSS].sum(),
        "drawn": twins[for_x == DRAW].sum(),
        "x_wins": nodes[is_over & (for_x == WIN)].sum(),
        "o_wins": nodes[is_over & (for_x == LOSS)].sum(),
        "draws": nodes[is_over & (for_x == DRAW)].sum(),
        "tree_nodes": nodes.sum(),
    }
    return {name: int(count) for name, count in counts.items()}

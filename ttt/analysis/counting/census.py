"""`census`: how many positions and games there are, ply by ply."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import inf
from typing import Any

import numpy as np
import pandas as pd

from ttt.analysis.arguments import Start, rules_or_name, start_of
from ttt.board import DRAW, LOSS, WIN, Position, Rules
from ttt.checks import is_whole
from ttt.engine import GeneralTable, Graph, Table, check_size, checked, general_table, table_of
from ttt.node import Node, canonical, has_twins, key_of, mark_to_move
from ttt.work import progress

MAX_FREE_CELLS = 12  # Of a position. A whole board has a faster table, and may have 16.

GAMES = ["x_wins", "o_wins", "draws"]
VALUES = ["won_by_x", "won_by_o", "drawn"]
_HEADINGS = {
    "Positions": ["positions", "classes", "finished"],
    "Positions by result with best play": VALUES,
    "Games that end at this ply": GAMES,
    "Orders of moves": ["tree_nodes"],
}
COLUMNS = [column for columns in _HEADINGS.values() for column in columns]


@dataclass(frozen=True, eq=False, repr=False)
class Census:
    """The counts of all that can follow `start`. `by_ply` has a row for each ply, and the columns:

    positions, classes:  the positions, and how many differ under rotation and reflection
    finished:            the positions in which the game is over
    won_by_x, won_by_o, drawn:  the positions by their result with best play
    x_wins, o_wins, draws:      the games that end at this ply, by result
    tree_nodes:          the orders of moves of this length, which is what plain minimax visits

    A position that can come at several plies is counted at the earliest. If it can come twice in
    one game there is no end to the games: their columns are then missing, and their totals inf.
    """

    rules: Rules | str  # Or the name of another game.
    start: Node
    _table: Table | GeneralTable

    @cached_property
    def by_ply(self) -> pd.DataFrame:
        # Made on demand: a deep game has every position at many plies, and the totals need none.
        if isinstance(self._table, Table):
            return self._known_by_ply
        games = _games_by_ply(self._table) if not self.is_endless else pd.DataFrame()
        positions = self._known_by_ply
        plies = pd.RangeIndex(max(len(games), len(positions)), name="ply")
        table = positions.reindex(plies, fill_value=0)
        for column in [*GAMES, "tree_nodes"]:
            table[column] = pd.Series(pd.NA if self.is_endless else games[column], plies, object)
        return table[COLUMNS]

    @property
    def positions(self) -> int:
        return self._total("positions")

    @property
    def classes(self) -> int:
        return self._total("classes")

    @cached_property
    def games(self) -> float:
        if isinstance(self._table, Table):
            return self._total(*GAMES)
        return inf if self.is_endless else self._table.graph.lines_of_play(unfinished_too=False)

    @cached_property
    def tree_nodes(self) -> float:
        if isinstance(self._table, Table):
            return self._total("tree_nodes")
        return inf if self.is_endless else self._table.graph.lines_of_play(unfinished_too=True)

    @cached_property
    def games_up_to_symmetry(self) -> float | None:
        """The games, if moves that lead to twins count as one. None without `canonical()`."""
        if not self.knows_symmetry:
            return None
        if isinstance(self._table, Table):
            return self._table.games_up_to_symmetry()
        return inf if self.is_endless else _games_up_to_symmetry(self._table.graph)

    @property
    def is_endless(self) -> bool:
        return isinstance(self._table, GeneralTable) and self._table.can_repeat(self.start)

    @property
    def knows_symmetry(self) -> bool:
        return has_twins(self.start)

    @cached_property
    def _known_by_ply(self) -> pd.DataFrame:
        """The columns that one pass over the table gives."""
        table = self._table
        if isinstance(table, GeneralTable):
            return _positions_by_ply(table)
        plies = range(len(table.starts) - 1)
        return pd.DataFrame([_count(table, ply) for ply in plies]).rename_axis("ply")

    def _total(self, *columns: str) -> int:
        return sum(int(self._known_by_ply[column].sum()) for column in columns)

    def _summary(self) -> str:
        classes = f" in {self.classes:,} classes" if self.knows_symmetry else ""
        games = f"{self.games:,} games, {self.tree_nodes:,} tree nodes"
        if self.is_endless:
            games = "and endlessly many games, since positions can repeat"
        return f"{self.rules}: {self.positions:,} positions{classes}, {games}"

    def __repr__(self) -> str:
        return f"<Census of {self._summary()}>"

    def _repr_html_(self) -> str:
        table = pd.concat({name: self.by_ply[under] for name, under in _HEADINGS.items()}, axis=1)
        if not self.knows_symmetry:
            table = table.drop(columns=("Positions", "classes"))
        table = table.dropna(axis="columns")
        twins = ""
        if self.knows_symmetry and not self.is_endless:
            twins = f". Up to symmetry there are {self.games_up_to_symmetry:,} games."
        return f"<p><b>{escape(self._summary())}</b>{twins}</p>{counts_html(table, total=True)}"


def counts_html(table: pd.DataFrame, total: bool) -> str:
    """Whole numbers with their thousands marked, and if wanted a last row of totals."""
    corner: Any = [None] * (table.columns.nlevels - 1) + [table.index.name]
    table = table.rename(index=lambda label: f"{label:,}" if is_whole(label) else label)
    if total:
        table = pd.concat([table, table.sum().to_frame("all").T])
    texts = table.astype(object).map(lambda count: "too many" if pd.isna(count) else f"{count:,}")
    return texts.rename_axis(index=None, columns=corner).to_html(border=0, justify="center")


def census(rules: Start = None, *, k: int | None = None, misere: bool = False) -> Census:
    """Count the positions and games of a board of up to 16 cells, or of any game; else of 3x3."""
    start = start_of(rules, k, misere)
    if board := _whole_board(start):
        return Census(board, start, table_of(board))
    check_size(start, "a census", "count the whole board", MAX_FREE_CELLS)
    return Census(rules_or_name(start), start, general_table(start))


def _whole_board(start: Node) -> Rules | None:
    """The rules, if this is an empty board with X to move."""
    return start.rules if isinstance(start, Position) and start == start.rules.start() else None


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


def _values_for_x(table: GeneralTable) -> list[float]:
    start = table.graph.nodes[0]
    sign = 1 if mark_to_move(start, start) == "X" else -1
    return [sign * value for value in table.values]


def _positions_by_ply(table: GeneralTable) -> pd.DataFrame:
    graph, for_x = table.graph, _values_for_x(table)
    counts: dict[int, Counter[str]] = defaultdict(Counter)  # By ply.
    plies, classes = {0: 0}, set()
    for row, node in enumerate(checked(graph.nodes)):  # Nearest first.
        here = counts[plies[row]]
        for child in graph.children_of(row):
            plies.setdefault(child, plies[row] + 1)
        here.update(["positions", _by_result(VALUES, for_x[row])])
        if row in graph.endings:
            here["finished"] += 1
        if (twin := _class_of(node)) not in classes:
            classes.add(twin)
            here["classes"] += 1
    columns = ["positions", "classes", "finished", *VALUES]
    rows = [[counts[ply][column] for column in columns] for ply in range(len(counts))]
    return pd.DataFrame(rows, columns=columns)


def _games_by_ply(table: GeneralTable) -> pd.DataFrame:
    """The orders of moves flow down a ply at a time, in integers of any width."""
    graph, for_x = table.graph, _values_for_x(table)
    children, starts = np.asarray(graph.children), np.asarray(graph.starts)
    results = np.full(len(graph), -1)
    for row in graph.endings:
        results[row] = GAMES.index(_by_result(GAMES, for_x[row]))
    rows, paths, counted = np.array([0]), np.array([1], object), []
    with progress("Counting games", "plies") as job:
        while len(rows):
            ended = [paths[results[rows] == result].sum() for result in range(len(GAMES))]
            counted.append([*ended, paths.sum()])
            moves = starts[rows + 1] - starts[rows]
            firsts = np.repeat(starts[rows] - (moves.cumsum() - moves), moves)
            reached = children[firsts + np.arange(moves.sum())]
            rows, places = np.unique(reached, return_inverse=True)
            carried, paths = np.repeat(paths, moves), np.zeros(len(rows), object)
            np.add.at(paths, places, carried)
            job.advance()
    return pd.DataFrame(counted, columns=[*GAMES, "tree_nodes"], dtype=object)


def _by_result(columns: list[str], value_for_x: float) -> str:
    x_wins, o_wins, drawn = columns
    if value_for_x == DRAW:
        return drawn
    return x_wins if value_for_x > DRAW else o_wins


def _class_of(node: Any) -> Any:
    return key_of(canonical(node))


def _games_up_to_symmetry(graph: Graph) -> int:
    games = dict.fromkeys(graph.endings, 1)
    for row in graph.leading_only_to(graph.endings):
        by_class = {_class_of(graph.nodes[child]): child for child in graph.children_of(row)}
        games[row] = sum(games[child] for child in by_class.values())
    return games[0]

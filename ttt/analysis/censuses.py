"""`census`: how many positions and games there are, ply by ply."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from html import escape
from math import inf
from typing import Any

import pandas as pd

from ttt.analysis.arguments import Start, check_size, rules_or_name, start_of, table_of
from ttt.board import DRAW, LOSS, WIN, Position, Rules
from ttt.checks import is_whole
from ttt.engine.graphs import Graph, checked
from ttt.engine.retrograde import GeneralTable, general_table
from ttt.engine.tables import Table
from ttt.search.node import Node, mark_to_move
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
    by_ply: pd.DataFrame
    start: Node

    @property
    def positions(self) -> int:
        return self._total("positions")

    @property
    def classes(self) -> int:
        return self._total("classes")

    @property
    def games(self) -> float:
        return inf if self.is_endless else self._total(*GAMES)

    @property
    def tree_nodes(self) -> float:
        return inf if self.is_endless else self._total("tree_nodes")

    @cached_property
    def games_up_to_symmetry(self) -> float | None:
        """The games, if moves that lead to twins count as one. None without `canonical()`."""
        if not self.knows_symmetry:
            return None
        if self.is_endless:
            return inf
        if rules := _whole_board(self.start):
            return table_of(rules).games_up_to_symmetry()
        return _games_up_to_symmetry(general_table(self.start).graph)

    @property
    def is_endless(self) -> bool:
        return bool(self.by_ply["tree_nodes"].isna().any())

    @property
    def knows_symmetry(self) -> bool:
        return hasattr(self.start, "canonical")

    def _total(self, *columns: str) -> int:
        return sum(int(self.by_ply[column].sum()) for column in columns)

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
        table = table_of(board)
        by_ply = pd.DataFrame([_count(table, ply) for ply in range(len(table.starts) - 1)])
    else:
        check_size(start, MAX_FREE_CELLS, "a census", "count the whole board")
        by_ply = _count_any_game(general_table(start))
    return Census(rules_or_name(start), by_ply.rename_axis("ply"), start)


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


def _count_any_game(table: GeneralTable) -> pd.DataFrame:
    graph, start = table.graph, table.graph.nodes[0]
    sign = 1 if mark_to_move(start, start) == "X" else -1
    for_x = [sign * value for value in table.values]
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

    is_endless = table.can_repeat(start)
    paths = {} if is_endless else {0: 1}  # For each row at this ply, the orders of moves to it.
    with progress("Counting games", "plies") as job:
        while paths:
            here, onward = counts[job.done], defaultdict[int, int](int)
            for row, count in checked(paths.items()):
                here["tree_nodes"] += count
                if row in graph.endings:
                    here[_by_result(GAMES, for_x[row])] += count
                for child in graph.children_of(row):
                    onward[child] += count
            paths = onward
            job.advance()
    rows = [[counts[ply][column] for column in COLUMNS] for ply in range(len(counts))]
    by_ply = pd.DataFrame(rows, columns=COLUMNS, dtype=object)  # Games outgrow any fixed width.
    if is_endless:
        by_ply[[*GAMES, "tree_nodes"]] = pd.NA
    return by_ply.astype(dict.fromkeys(["positions", "classes", "finished", *VALUES], int))


def _by_result(columns: list[str], value_for_x: float) -> str:
    x_wins, o_wins, drawn = columns
    if value_for_x == DRAW:
        return drawn
    return x_wins if value_for_x > DRAW else o_wins


def _class_of(node: Any) -> Any:
    return node.canonical()[0] if hasattr(node, "canonical") else node


def _games_up_to_symmetry(graph: Graph) -> int:
    games = dict.fromkeys(graph.endings, 1)
    for row in graph.leading_only_to(graph.endings):
        by_class = {_class_of(graph.nodes[child]): child for child in graph.children_of(row)}
        games[row] = sum(games[child] for child in by_class.values())
    return games[0]

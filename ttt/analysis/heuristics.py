"""`audit_heuristic`: a heuristic's guesses, held against the truth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd

from ttt.analysis.arguments import Start, about, check_size, listed, start_of
from ttt.analysis.plies import with_parents
from ttt.board import WIN, Position
from ttt.board.position import describe
from ttt.checks import check_whole, is_number, quote
from ttt.formats.numbers import percent
from ttt.formats.strips import Card, strip
from ttt.players.answers import name_of
from ttt.search import open_lines
from ttt.work import current_watch, progress

MAX_FREE_CELLS = 12
WORST_SHOWN = 6

Graph = list[list[int]]  # For each position, the numbers of its children.


@dataclass(frozen=True, eq=False, repr=False)
class HeuristicAudit:
    """All figures are for the side to move, over the unfinished positions.

    estimates:  a row a position, with its `estimate` and its true `value`
    by_depth:   in how many `positions` a search of that depth `blunders`, and the `rate`. It
                blunders if any move that it likes best throws away a win or a draw.
    worst:      (position, estimate, value) where the two are furthest apart, one for each class
    """

    heuristic: str
    estimates: pd.DataFrame
    by_depth: pd.DataFrame
    worst: tuple[tuple[Position, float, int], ...]
    board: str = ""

    def __repr__(self) -> str:
        rates = (f"{percent(rate)} at depth {at}" for at, rate in self.by_depth["rate"].items())
        return f"{self.heuristic} in {len(self.estimates):,} positions blunders: {', '.join(rates)}"

    def _repr_html_(self) -> str:
        cards = [
            Card(position, describe(position), remark=f"guess {estimate:.3g}, true {value}")
            for position, estimate, value in self.worst
        ]
        return f"<p>{escape(repr(self))}</p>{strip(cards)}"


def audit_heuristic(
    heuristic: Callable[[Position], float] = open_lines,
    rules: Start = None,
    *,
    k: int | None = None,
    misere: bool = False,
    depths: Iterable[int] = range(1, 7),
) -> HeuristicAudit:
    """Try `heuristic` on every position, alone and at the end of a search of each depth."""
    if not callable(heuristic):
        raise ValueError(f"heuristic must be a function of a position, not {quote(heuristic)}.")
    depths = sorted({check_whole("depth", depth, 1) for depth in listed("depths", depths)})
    start = start_of(rules, k, misere)
    if start.is_over:
        raise ValueError(f"{start.text} is over, so there is nothing to guess. Start earlier.")
    check_size(start, MAX_FREE_CELLS, "a heuristic's audit", "use a board such as 3x4")

    nodes, graph, guesses = _explore(start, heuristic)
    unfinished = [row for row, children in enumerate(graph) if children]

    def backed_up(values: list[float], into: list[float]) -> list[float]:
        for row in reversed(unfinished):  # Children come after their parents.
            into[row] = max(-values[child] for child in graph[row])
        return into

    truth: Any = list(guesses)
    backed_up(truth, into=truth)  # In place, so values rise all the way from the ends.

    def is_blunder(row: int, below: list[float], here: list[float]) -> bool:
        favourites = [child for child in graph[row] if -below[child] == here[row]]
        return any(-truth[child] < truth[row] for child in favourites)

    # One sweep deepens every position's search by a ply, so no search is ever run twice.
    seen, blunders = guesses, []
    for _ in range(min(depths[-1], len(start.moves))):
        current_watch().check()
        deeper = backed_up(seen, into=list(seen))
        blunders.append(sum(is_blunder(row, seen, deeper) for row in unfinished))
        seen = deeper
    counts = [blunders[min(depth, len(blunders)) - 1] for depth in depths]
    by_depth = pd.DataFrame(
        {"positions": len(unfinished), "blunders": counts}, pd.Index(depths, name="depth")
    ).assign(rate=lambda table: table["blunders"] / table["positions"])

    judged = [(nodes[row], guesses[row], truth[row]) for row in unfinished]
    estimates = pd.DataFrame(
        [(at.text, at.turn, str(at.rules), at.ply, guess, value) for at, guess, value in judged],
        columns=["text", "turn", "rules", "ply", "estimate", "value"],
    )
    return HeuristicAudit(name_of(heuristic), estimates, by_depth, _worst(judged), about(start))


def _explore(
    start: Position, heuristic: Callable[[Position], float]
) -> tuple[list[Position], Graph, list[float]]:
    rows: dict[Position, int] = {}
    graph: Graph = []
    guesses: list[float] = []
    with progress("Guessing", "positions") as job:
        for level in with_parents(start):
            for node, parents in level.items():
                job.advance()
                for parent in parents:
                    graph[rows[parent]].append(len(rows))
                rows[node] = len(rows)
                graph.append([])
                guesses.append(node.utility if node.is_over else _guess(heuristic, node))
    return list(rows), graph, guesses


def _guess(heuristic: Callable[[Position], float], position: Position) -> float:
    guess = heuristic(position)
    if not is_number(guess) or abs(guess) > WIN:
        raise ValueError(
            f"The heuristic gave {quote(guess)} for {position.text}. "
            f"It must give a number between -{WIN} and {WIN}, which are a loss and a win."
        )
    return guess


def _worst(judged: list[tuple[Position, float, int]]) -> tuple[tuple[Position, float, int], ...]:
    by_class: dict[Position, tuple[Position, float, int]] = {}
    for case in sorted(judged, key=lambda case: -abs(case[1] - case[2])):
        by_class.setdefault(case[0].canonical()[0], case)
        if len(by_class) == WORST_SHOWN:
            break
    return tuple(by_class.values())

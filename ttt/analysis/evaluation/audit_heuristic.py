"""`audit_heuristic`: a heuristic's guesses, held against the truth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from typing import Any

import pandas as pd

from ttt.analysis.arguments import Start, about, listed, start_of
from ttt.analysis.counting.training_set import sample_of
from ttt.analysis.plies import with_parents
from ttt.board import WIN, Position
from ttt.board.position import check_position
from ttt.checks import check_whole, is_number, quote
from ttt.drawing.numbers import percent
from ttt.drawing.strips import Card, strip
from ttt.engine import check_size, cost, evaluate, solve
from ttt.node import face_of
from ttt.players import alpha_beta
from ttt.players.answers import name_of
from ttt.search import open_lines
from ttt.starts import boards_only
from ttt.work import current_watch, progress

MAX_FREE_CELLS = 12
MAX_LISTED = 100_000
WORST_SHOWN = 6

Heuristic = Callable[[Position], float]
Graph = list[list[int]]  # For each position, the numbers of its children.
Case = tuple[Position, float, float]  # A position, the guess, and its true value.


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
    worst: tuple[Case, ...]
    board: str = ""

    def __repr__(self) -> str:
        rates = (f"{percent(rate)} at depth {at}" for at, rate in self.by_depth["rate"].items())
        return f"{self.heuristic} in {len(self.estimates):,} positions blunders: {', '.join(rates)}"

    def _repr_html_(self) -> str:
        cards = [
            Card(position, face_of(position).state, remark=f"guess {estimate:.3g}, true {value}")
            for position, estimate, value in self.worst
        ]
        return f"<p>{escape(repr(self))}</p>{strip(cards)}"


def audit_heuristic(
    heuristic: Heuristic = open_lines,
    rules: Start | Iterable[Position] = None,
    *,
    k: int | None = None,
    misere: bool = False,
    depths: Iterable[int] = range(1, 7),
    sample: int | None = None,
    seed: int | None = 0,
) -> HeuristicAudit:
    """Try `heuristic` on every position, alone and at the end of a search of each depth.

    On a larger board, try it on a `sample` of that many positions, or give a list of positions
    in place of `rules`.
    """
    if not callable(heuristic):
        raise ValueError(f"heuristic must be a function of a position, not {quote(heuristic)}.")
    depths = sorted({check_whole("depth", depth, 1) for depth in listed("depths", depths)})
    given: Any = rules
    if isinstance(given, Iterable) and not isinstance(given, str) and not hasattr(given, "after"):
        given = listed("positions", given, MAX_LISTED)
    if isinstance(given, list) and any(isinstance(each, Position) for each in given):
        if sample is not None:
            raise ValueError("sample draws from a whole board. With a list, leave it out.")
        positions = [start_of(check_position(each), k, misere) for each in given]
        cases, blunders = _one_by_one(heuristic, positions, depths)
        boards = dict.fromkeys(str(position.rules) for position in positions)
        board = f"{'; '.join(boards)}, the positions given"
    else:
        start = boards_only(start_of(given, k, misere), "audit_heuristic")
        if sample is None:
            cases, blunders = _all_at_once(heuristic, start, depths)
            board = about(start)
        else:
            cases, blunders = _one_by_one(heuristic, sample_of(start, sample, seed), depths)
            board = about(start, f"a sample with seed {seed}")

    by_depth = pd.DataFrame(
        {"positions": len(cases), "blunders": blunders}, pd.Index(depths, name="depth")
    ).assign(rate=lambda table: table["blunders"] / table["positions"])
    estimates = pd.DataFrame(
        [(at.text, at.turn, str(at.rules), at.ply, guess, value) for at, guess, value in cases],
        columns=["text", "turn", "rules", "ply", "estimate", "value"],
    )
    return HeuristicAudit(name_of(heuristic), estimates, by_depth, _worst(cases), board)


def _one_by_one(
    heuristic: Heuristic, positions: list[Position], depths: list[int]
) -> tuple[list[Case], list[int]]:
    """The cases, and the blunders at each depth, by searching each position."""
    unfinished = [position for position in positions if not position.is_over]
    if not unfinished:
        raise ValueError("Those games are all over, so there is nothing to guess.")
    guess = partial(_guess, heuristic)
    cases, blunders = [], dict.fromkeys(depths, 0)
    with progress("Guessing", "positions", len(unfinished)) as job:
        for position in unfinished:
            value, worth = _truth(position)
            cases.append((position, guess(position), value))
            for depth in depths:
                favourites = alpha_beta(position, depth, heuristic=guess)
                if any(worth(move) < value for move in favourites):
                    blunders[depth] += 1
            job.advance()
    return cases, list(blunders.values())


def _truth(position: Position) -> tuple[float, Callable[[int], float]]:
    """Its value, and a function that gives any move's."""
    if cost(position).needs_prover:  # Proofs are dear, so make only those asked for.
        return solve(position).value, cache(lambda move: -solve(position.after(move)).value)
    values = {move: outcome.value for move, outcome in evaluate(position).items()}
    return max(values.values()), values.__getitem__


def _all_at_once(
    heuristic: Heuristic, start: Position, depths: list[int]
) -> tuple[list[Case], list[int]]:
    """The cases, and the blunders at each depth, for every position from `start` on."""
    if start.is_over:
        raise ValueError(f"{start.text} is over, so there is nothing to guess. Start earlier.")
    check_size(start, "a heuristic's audit", "audit a sample, as in sample=1000", MAX_FREE_CELLS)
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
    for _ in range(min(depths[-1], start.plies_left)):
        current_watch().check()
        deeper = backed_up(seen, into=list(seen))
        blunders.append(sum(is_blunder(row, seen, deeper) for row in unfinished))
        seen = deeper
    counts = [blunders[min(depth, len(blunders)) - 1] for depth in depths]
    return [(nodes[row], guesses[row], truth[row]) for row in unfinished], counts


def _explore(start: Position, heuristic: Heuristic) -> tuple[list[Position], Graph, list[float]]:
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


def _guess(heuristic: Heuristic, position: Position) -> float:
    guess = heuristic(position)
    if not is_number(guess) or abs(guess) > WIN:
        raise ValueError(
            f"The heuristic gave {quote(guess)} for {position.text}. "
            f"It must give a number between -{WIN} and {WIN}, which are a loss and a win."
        )
    return guess


def _worst(cases: list[Case]) -> tuple[Case, ...]:
    by_class: dict[Position, Case] = {}
    for case in sorted(cases, key=lambda case: -abs(case[1] - case[2])):
        by_class.setdefault(case[0].canonical()[0], case)
        if len(by_class) == WORST_SHOWN:
            break
    return tuple(by_class.values())

"""The positions on which a heuristic is tried, and the true value of every move in each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ttt import engine
from ttt.analysis.arguments import Start, about, listed, start_of
from ttt.analysis.counting.training_set import sample_of
from ttt.analysis.evaluation.horizon import Choices, Horizon, Numbers
from ttt.analysis.evaluation.sample import NothingToSampleError, sample_with_plies
from ttt.board import Position
from ttt.checks import TooLargeError, check_whole
from ttt.engine import Cost
from ttt.node import Move, Node, moves_of, name_of_game, opening_of, plies_left, text_of
from ttt.starts import as_node
from ttt.work import progress

MAX_FREE_CELLS = 12  # For all of a board's positions.
MAX_LISTED = 100_000
# Unless `plies` says otherwise, a large board is sampled where so few cells are free.
QUICKLY_SOLVED = {Cost.QUICK_PROOF: 32, Cost.PROOF: 20}
LARGEST_FILLED = 64  # On a board of more cells, sensible play ends long before that.
SECONDS = 60  # For one position.
SECONDS_IF_DOUBTFUL = 5  # For one of a sample, where a proof may never come.

Positions = Start | Iterable[Node]


@dataclass(frozen=True, eq=False)
class Solved:
    """Unfinished positions. The values of their moves lie end to end, in `moves_of`'s order."""

    start: Node  # Where a game begins.
    nodes: Sequence[Any]
    plies: Sequence[int | None]  # A board's marks. Another game's are known if it was played here.
    move_values: Numbers
    about: str
    is_sample: bool = True  # Otherwise they are all that there are, and nothing is uncertain.
    horizon: Horizon | None = None  # Of the whole game, if it was listed.
    drawn_by: str = ""  # The arguments that would draw this sample again, as code.

    @cached_property
    def moves(self) -> list[Move]:
        return [move for node in self.nodes for move in moves_of(node)]

    @cached_property
    def choices(self) -> Choices:
        return Choices([len(moves_of(node)) for node in self.nodes])

    @cached_property
    def values(self) -> Numbers:
        return self.choices.most(self.move_values)

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each position."""
        rows = [(text_of(node), node.turn, name_of_game(node)) for node in self.nodes]
        table = pd.DataFrame(rows, columns=["text", "turn", "rules"])
        return table.assign(ply=pd.Series(self.plies, dtype="Int64" if None in self.plies else int))

    def values_of_moves(self, row: int) -> dict[Move, float]:
        moves = moves_of(self.nodes[row])
        first = self.choices.firsts[row]
        return dict(zip(moves, self.move_values[first : first + len(moves)].tolist(), strict=True))

    def part(self, rows: Sequence[int], about: str) -> "Solved":
        values = [value for row in rows for value in self.values_of_moves(row).values()]
        nodes, plies = [self.nodes[row] for row in rows], [self.plies[row] for row in rows]
        return Solved(self.start, nodes, plies, np.array(values), about)


def solved_positions(
    rules: Positions,
    sample: int | None,
    plies: Iterable[int] | None,
    seed: int | None,
    *,
    usual_sample: int | None = None,
    k: int | None = None,
    misere: bool = False,
) -> Solved:
    """Those in a list, or a sample of a game, or all that it has.

    `usual_sample` stands in for a missing `sample`, in any game that is larger than 3x3.
    """
    given: Any = rules
    if isinstance(given, Iterable) and not isinstance(given, str) and not hasattr(given, "after"):
        given = listed("positions", given, MAX_LISTED)
    if isinstance(given, list) and any(hasattr(each, "after") for each in given):
        if sample is not None or plies is not None:
            raise ValueError(
                "sample and plies draw from a whole game. With a list, leave them out."
            )
        return _of_a_list([start_of(as_node(each), k, misere) for each in given])

    start = start_of(given, k, misere)
    if start.is_over:
        raise ValueError(f"{text_of(start)} is over, so there is nothing to guess. Start earlier.")
    if sample is None and (plies is not None or engine.cost(start) is not Cost.SEARCH):
        sample = usual_sample
    if sample is not None:
        count = check_whole("sample", sample, 1)
        plies = plies if plies is None or isinstance(plies, range) else listed("plies", plies)
        where = "" if plies is None else f", plies={plies}"
        solved = _of_a_sample(start, count, plies, seed)
        return replace(solved, drawn_by=f"sample={count}{where}, seed={seed}")
    if plies is not None:
        raise ValueError("plies says where a sample is drawn. Give its size too, as in sample=500.")
    return _of_the_whole_game(start)


def _of_a_list(given: list[Any]) -> Solved:
    nodes = [node for node in given if not node.is_over]
    if not nodes:
        raise ValueError("Those games are all over, so there is nothing to guess.")
    plies = [node.ply if isinstance(node, Position) else None for node in nodes]
    games = "; ".join(dict.fromkeys(map(name_of_game, nodes)))
    words = f"{games}, {len(nodes):,} given positions"
    return Solved(opening_of(nodes[0]), nodes, plies, _solve(nodes, plies, SECONDS), words)


def _of_the_whole_game(start: Node) -> Solved:
    if isinstance(start, Position):
        instead = "audit a sample, as in sample=1000"
        engine.check_size(start, "a heuristic's audit", instead, MAX_FREE_CELLS)
    else:
        _check_can_be_listed(start)
    horizon = Horizon([start])
    nodes, plies = horizon.unfinished, [_marks_on(start) + ply for ply in horizon.plies]
    words = about(start, f"all {len(nodes):,} unfinished positions")
    return Solved(start, nodes, plies, horizon.true_values(), words, False, horizon)


@engine.remembering()
def _of_a_sample(start: Node, count: int, plies: Iterable[int] | None, seed: int | None) -> Solved:
    cost = engine.cost(start)
    if plies is None and cost.has_table and start == opening_of(start):
        return _of_an_even_sample(start, count, seed)
    if plies is None and cost is Cost.LISTING:
        _check_can_be_listed(start)
        engine.general_table(start)  # One table answers for them all.
    if plies is None and cost.needs_prover:
        drawn = _late_on_a_board(start, count, seed)
    else:
        drawn = sample_with_plies(start, count, plies, seed)
    nodes, found = [node for node, _ in drawn], [_marks_on(start) + ply for _, ply in drawn]
    is_doubtful = cost is Cost.PROOF and max(map(plies_left, nodes)) > QUICKLY_SOLVED[cost]
    values = _solve(nodes, found, SECONDS_IF_DOUBTFUL if is_doubtful else SECONDS)
    words = f"{len(nodes):,} positions from play, plies {min(found)} to {max(found)}, seed {seed}"
    return Solved(start, nodes, found, values, about(start, words))


def _of_an_even_sample(start: Any, count: int, seed: int | None) -> Solved:
    """Where all positions can be listed, a sample stands for the audit of them all."""
    nodes = sample_of(start, count, seed)
    plies = [node.ply for node in nodes]
    words = about(start, f"{len(nodes):,} positions drawn evenly, seed {seed}")
    return Solved(start, nodes, plies, _solve(nodes, plies, SECONDS), words, len(nodes) == count)


def _late_on_a_board(start: Any, count: int, seed: int | None) -> list[tuple[Any, int]]:
    free = QUICKLY_SOLVED[engine.cost(start)]
    refusal = _unsolvable(start, f"sensible play seldom lasts until {free} cells are free")
    if start.rules.size > LARGEST_FILLED and start.plies_left > free:
        raise refusal
    plies = range(max(0, start.plies_left - free), start.plies_left)
    try:
        return sample_with_plies(start, count, plies, seed)
    except NothingToSampleError:
        if start.plies_left > free:
            raise refusal from None
        raise


def _solve(nodes: Sequence[Node], plies: Sequence[int | None], seconds: float) -> Numbers:
    values: dict[int, list[float]] = {}
    # The earliest first. They are the hardest, so a refusal is quick; and their tables serve later.
    order = sorted(range(len(nodes)), key=lambda row: plies[row] or 0)
    with engine.remembering(), progress("Solving", "positions", len(nodes)) as job:
        for row in order:
            node = nodes[row]
            try:
                by_move = engine.move_values(node, seconds=seconds)
            except (TimeoutError, TooLargeError) as error:
                where = "a position" if plies[row] is None else f"a position at ply {plies[row]}"
                is_slow = isinstance(error, TimeoutError)
                why = f"has no proof within {seconds} s" if is_slow else "leads to too many others"
                raise _unsolvable(node, f"{where} {why}") from None
            values[row] = [by_move[move] for move in moves_of(node)]
            job.advance()
    return np.array([value for row in range(len(nodes)) for value in values[row]], float)


def _check_can_be_listed(start: Node) -> None:
    try:
        engine.check_size(start, "a heuristic's audit", "")
    except TooLargeError:
        raise _unsolvable(start, "it has too many positions to list") from None


def _unsolvable(node: Node, why: str) -> TooLargeError:
    return TooLargeError(
        f"{name_of_game(node)} cannot be solved in time: {why}. Judge heuristics by play instead, "
        "with ttt.analysis.ratings of a tournament. Or sample later positions, with sample= and "
        "plies=."
    )


def _marks_on(start: Node) -> int:
    return start.ply if isinstance(start, Position) else 0

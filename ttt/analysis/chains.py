"""Exact odds in any game. Two players' weights turn its positions into a Markov chain.

A position's chances are the weighted mean of its children's, so most are found by working back
from the endings. Those that can recur depend on each other, so they are solved as equations.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from ttt.board import OTHER
from ttt.checks import TooLargeError
from ttt.engine.graphs import Graph, checked
from ttt.players.answers import Weights
from ttt.search.node import Node, mark_to_move
from ttt.variants.names import name_of_game
from ttt.work import progress

MAX_EQUATIONS = 200  # The work grows as the cube of their number, and the fractions grow too.

# The chance of each thing that play may come to: a win for "X" or "O", or a row of the graph.
Prospects = dict[str | int, Fraction]


def chances_of_winning(start: Node, ask: Callable[[Node], Weights]) -> dict[str, Fraction]:
    """For "X" and for "O". What is left is a draw, by endless play or otherwise."""
    weights: dict[Node, Weights] = {}

    def offered(node: Node) -> Weights:
        job.advance()
        weights[node] = ask(node)
        return weights[node]

    with progress("Exact odds", "positions") as job:
        graph = Graph(start, lambda _: None, follow=offered)
    known = _endings(graph, mark_to_move(start, start))

    def prospects_of(row: int) -> Prospects:
        liked = weights[graph.nodes[row]].values()
        total, prospects = sum(liked), defaultdict[str | int, Fraction](Fraction)
        for child, weight in zip(graph.children_of(row), liked, strict=True):
            _add(prospects, known.get(child, {child: Fraction(1)}), Fraction(weight, total))
        return prospects

    for row in graph.leading_only_to(set(known)):
        known[row] = prospects_of(row)
    unknown = [row for row in range(len(graph)) if row not in known]
    if len(unknown) > MAX_EQUATIONS:
        raise TooLargeError(
            f"Between these players {name_of_game(start)} can repeat positions without end, so no "
            f"finite count of games gives the odds. They take {len(unknown):,} equations, and the "
            f"most is {MAX_EQUATIONS}. Sample games with ttt.analysis.tournament."
        )
    if unknown:
        known[0] = _solved({row: prospects_of(row) for row in unknown})
    return {mark: known[0].get(mark, Fraction(0)) for mark in OTHER}


def _endings(graph: Graph, first: str) -> dict[int, Prospects]:
    """The rows that are won, and those from which nobody can win any more."""
    won: dict[int, Prospects] = {
        row: {first if utility > 0 else OTHER[first]: Fraction(1)}
        for row, utility in graph.endings.items()
        if utility != 0
    }
    alive = graph.leading_to(won)
    return won | {row: {} for row in range(len(graph)) if row not in alive}


def _solved(equations: dict[int, Prospects]) -> Prospects:
    """Row 0's prospects. Each other row is taken out in turn, and written into the rest."""
    for row in checked(sorted(equations, reverse=True), every=1):
        own = equations.pop(row)
        leaving = 1 - own.pop(row, Fraction(0))  # Coming back to the same row only delays things.
        own = {goal: chance / leaving for goal, chance in own.items()}
        for other in equations.values():
            if row in other:
                _add(other, own, other.pop(row))
    return own


def _add(total: Prospects, part: Prospects, share: Fraction) -> None:
    for goal, chance in part.items():
        total[goal] += share * chance

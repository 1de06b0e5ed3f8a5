"""Exact odds in any game. Two players' weights turn its positions into a Markov chain.

A position's chances are the weighted mean of its children's, so most are found by working back
from the endings. Those that can recur depend on each other, so they are solved as equations.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction

from ttt.checks import TooLargeError
from ttt.engine import Graph, checked
from ttt.node import OTHER, ByNode, Node, key_of, mark_to_move, name_of_game
from ttt.players.answers import Weights
from ttt.work import progress

MAX_EQUATIONS = 200  # The work grows as the cube of their number, and the fractions grow too.
FIRST_ASKED = 2_000  # Positions.

# The chance of each thing that play may come to: a win for "X" or "O", or a row of the graph.
Prospects = dict[str | int, Fraction]


def chances_of_winning(start: Node, ask: Callable[[Node], Weights]) -> dict[str, Fraction]:
    """For "X" and for "O". What is left is a draw, by endless play or otherwise."""
    weights = ByNode[Weights]()

    def offered(node: Node) -> Weights:
        if node not in weights:
            job.advance()
            weights[node] = ask(node)
        return weights[node]

    with progress("Exact odds", "positions") as job:
        # A part of the game takes no more equations than the whole, so it can refuse at once.
        _explore_in_depth(start, offered)
        _unknowns(Graph(start, lambda _: None, follow=lambda node: weights.get(node, ())))
        graph = Graph(start, lambda _: None, follow=offered)
    unknown = _unknowns(graph)
    known = _endings(graph)

    def prospects_of(row: int) -> Prospects:
        liked = weights[graph.nodes[row]].values()
        total, prospects = sum(liked), defaultdict[str | int, Fraction](Fraction)
        for child, weight in zip(graph.children_of(row), liked, strict=True):
            _add(prospects, known.get(child, {child: Fraction(1)}), Fraction(weight, total))
        return prospects

    for row in graph.leading_only_to(set(known)):
        known[row] = prospects_of(row)
    if unknown:
        known[0] = _solved({row: prospects_of(row) for row in unknown})
    return {mark: known[0].get(mark, Fraction(0)) for mark in OTHER}


def _explore_in_depth(start: Node, offered: Callable[[Node], Weights]) -> None:
    """Ask about a few positions, deepest first: play comes round soonest that way."""
    waiting, seen = [start], set[Hashable]()
    while waiting and len(seen) < FIRST_ASKED:
        node = waiting.pop()
        if key_of(node) not in seen and not node.is_over:
            seen.add(key_of(node))
            waiting += map(node.after, offered(node))


def _unknowns(graph: Graph) -> list[int]:
    """The rows from which play can come round, with a win still possible. Each is an equation."""
    settled = set(_endings(graph))
    settled.update(list(graph.leading_only_to(settled)))
    unknown = [row for row in range(len(graph)) if row not in settled]
    if len(unknown) > MAX_EQUATIONS:
        raise TooLargeError(
            f"Between these players {name_of_game(graph.nodes[0])} can repeat positions without "
            f"end, so no finite count of games gives the odds. They take {len(unknown):,} "
            f"equations or more, and the most is {MAX_EQUATIONS}. Sample games with "
            "ttt.analysis.tournament."
        )
    return unknown


def _endings(graph: Graph) -> dict[int, Prospects]:
    """The rows that are won, and those from which nobody can win any more."""
    first = mark_to_move(graph.nodes[0], graph.nodes[0])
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

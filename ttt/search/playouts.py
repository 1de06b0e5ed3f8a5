"""Monte Carlo tree search in its plain form, UCT: judge moves by games played out at random."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from math import inf, log, sqrt
from random import Random
from typing import NamedTuple

from ttt.checks import check_whole, is_number, quote, seeded
from ttt.node import Move, Node, check_node, moves_of, sign_for, utility_of, win_value
from ttt.work import current_watch

C = 2**0.5  # The weight of exploration, for results that range from 0 to 1.
MAX_PLIES = 100_000  # In one playout.
ENDLESS = 1_000  # The plies after which the players call a playout a draw.


@dataclass(slots=True, eq=False)
class Branch:
    node: Node
    untried: list[Move] = field(init=False)
    children: dict[Move, "Branch"] = field(default_factory=dict)
    visits: int = 0
    total: float = 0  # Of the results of those visits, for the side that moved here.

    def __post_init__(self) -> None:
        self.untried = [] if self.node.is_over else list(moves_of(self.node))

    @property
    def favourite(self) -> Move:
        """The most visited move, and of those the best."""
        tried = self.children
        return max(tried, key=lambda move: (tried[move].visits, tried[move].total), default=None)


class Playout(NamedTuple):
    path: list[Branch]  # Down the tree, from the root.
    random_moves: list[Move]  # On from there.
    end: Node
    c: float  # As scaled to the range of the results.


@dataclass(frozen=True)
class Tally:
    move: Move  # None once the game is over.
    playouts: dict[Move, int]
    root: Node = field(repr=False)
    trace: list[Playout] | None = field(repr=False)


def mcts(
    root: Node,
    *,
    playouts: int = 1000,
    c: float = C,
    seed: int | None = None,
    trace: bool = False,
    draw_after: int | None = None,
) -> Tally:
    """Grow a tree from `root` by so many playouts, and choose its most visited move.

    For a game that may never end, a playout of `draw_after` plies counts as a draw.
    """
    if draw_after is not None:
        check_whole("draw_after", draw_after, 1)
    check_whole("playouts", playouts, 1)
    if not is_number(c) or not 0 <= c < inf:
        raise ValueError(f"c must be a finite number, 0 or more, not {quote(c)}.")
    top, record = Branch(check_node(root)), []
    counts = dict.fromkeys(top.untried, 0)
    growing, watch = grow(top, c, seeded(seed), draw_after), current_watch()
    for playout in islice(growing, 0 if root.is_over else playouts):
        if trace:
            record.append(playout)
        watch.nodes += 1
        watch.check()
        if watch.hurried:
            break
    counts |= {move: child.visits for move, child in top.children.items()}
    return Tally(top.favourite, counts, root, record if trace else None)


def grow(top: Branch, c: float, chance: Random, draw_after: int | None) -> Iterator[Playout]:
    """Add a node for each playout, for as long as is wanted: select, expand, simulate, back up."""
    root = top.node
    # The range of results scales c. If the game does not state it, it is of those seen so far.
    highest = win_value(root) if win_value(root) < inf else -inf
    lowest = -highest
    while True:
        scaled_c = c * (highest - lowest) if highest > lowest else c
        path = select(top, scaled_c)
        if path[-1].untried:  # Otherwise the game is over there.
            path.append(expand(path[-1], chance))
        moves, end = simulate(path[-1].node, chance, draw_after)
        result = result_for(root.turn, end)
        back_up(path, result)
        lowest, highest = min(lowest, result), max(highest, result)
        yield Playout(path, moves, end, scaled_c)


def select(branch: Branch, c: float) -> list[Branch]:
    """Follow the best score down, to a node that has an untried move or ends the game."""
    path = [branch]
    while branch.children and not branch.untried:
        best_score, best_child, log_n = -inf, branch, log(branch.visits)
        for child in branch.children.values():
            score = child.total / child.visits + c * sqrt(log_n / child.visits)
            if score > best_score:
                best_score, best_child = score, child
        branch = best_child
        path.append(branch)
    return path


def expand(branch: Branch, chance: Random) -> Branch:
    """Add a child to the tree, by one of the untried moves."""
    move = branch.untried.pop(chance.randrange(len(branch.untried)))
    branch.children[move] = Branch(branch.node.after(move))
    return branch.children[move]


def simulate(node: Node, chance: Random, draw_after: int | None) -> tuple[list[Move], Node]:
    """Play at random to the end of the game, or for `draw_after` plies."""
    moves: list[Move] = []
    while not node.is_over and len(moves) != draw_after:
        if len(moves) == MAX_PLIES:
            raise ValueError(
                f"A playout must end, but one reached {quote(node)} after {MAX_PLIES:,} plies. "
                f"Pass draw_after={ENDLESS} to count such play as a draw."
            )
        moves.append(chance.choice(moves_of(node)))
        node = node.after(moves[-1])
    return moves, node


def result_for(side: Hashable, end: Node) -> float:
    """What a playout that stopped at `end` is worth to `side`."""
    if not end.is_over:
        return 0
    if not -1e300 < utility_of(end) < 1e300:  # Totals must not overflow.
        raise ValueError(f"A playout must end with a finite utility. One reached {quote(end)}.")
    return sign_for(side, end) * utility_of(end)


def back_up(path: list[Branch], result: float) -> None:
    """Count the playout along its path. `result` is for the side that moves at the root."""
    top = path[0]
    top.visits += 1
    for parent, child in pairwise(path):
        child.visits += 1
        child.total += result if parent.node.turn == top.node.turn else -result

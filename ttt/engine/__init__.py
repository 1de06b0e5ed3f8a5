"""Exact answers and strong play in every game, through one door.

It sends a board to the fast machines in `boards`, and any other game to the table in `general`.
`cost` says which machine would answer. numba is loaded only when a board needs it.
"""

from decimal import Decimal
from enum import Enum, auto

from ttt.board import Position, Rules
from ttt.checks import TooLargeError, check_seconds
from ttt.engine.boards import arrays, exact
from ttt.engine.boards import playing as on_a_board
from ttt.engine.boards.drop_prover import fits_in_bits
from ttt.engine.boards.exact import MAX_READABLE_CELLS, shortest_line
from ttt.engine.boards.loading import load
from ttt.engine.boards.solver import forget_proof, proving_kernel
from ttt.engine.boards.tables import MAX_TABLE_CELLS, Keys, Table, forget_tables, whole_game
from ttt.engine.boards.threads import check_threads
from ttt.engine.general import playing as in_any_game
from ttt.engine.general.graphs import Graph, Room, check_seems_to_fit, checked
from ttt.engine.general.listing import general_table, kept_table
from ttt.engine.general.memory import (
    Memory,
    has_fixed_rules,
    memory_for,
    of_built_in_games,
    remembering,
)
from ttt.engine.general.proving import proved_outcomes
from ttt.engine.general.retrograde import GeneralTable
from ttt.node import Move, Node, moves_of, utility_of
from ttt.search.limits import most_positions
from ttt.search.outcomes import Outcome, Solution, best_moves
from ttt.starts import as_node
from ttt.work import Budget, Clock, current_watch, progress, watching

__all__ = [
    "Cost",
    "GeneralTable",
    "Graph",
    "Keys",
    "Memory",
    "Room",
    "Solution",
    "Table",
    "appraise",
    "best_outcomes",
    "check_size",
    "checked",
    "choose",
    "cost",
    "evaluate",
    "forget",
    "from_book",
    "general_table",
    "has_fixed_rules",
    "is_listed",
    "look_up_or_solve",
    "memory_for",
    "minimax_visits",
    "mirror_moves",
    "move_values",
    "prepare",
    "remembering",
    "shortest_line",
    "solve",
    "table_of",
    "wait_for_compiler",
]


class Cost(Enum):
    """What an exact answer takes."""

    SEARCH = auto()  # Up to 9 cells: the readable search can solve it before numba could load.
    TABLE = auto()  # Up to 16 cells: one table of the whole game, built in a second or two.
    QUICK_PROOF = auto()  # Gravity, as in Connect Four: milliseconds, once past the opening.
    PROOF = auto()  # Any larger board: a proof that may never come.
    LISTING = auto()  # Any other game: a list of all that can follow, which may be too long.

    @property
    def has_table(self) -> bool:
        """Whether `table_of` can hold the whole game."""
        return self in (Cost.SEARCH, Cost.TABLE)

    @property
    def needs_prover(self) -> bool:
        return self in (Cost.QUICK_PROOF, Cost.PROOF)


def cost(node: Node) -> Cost:
    if not isinstance(node, Position):
        return Cost.LISTING
    if node.rules.size <= MAX_READABLE_CELLS:
        return Cost.SEARCH
    if node.rules.size <= MAX_TABLE_CELLS:
        return Cost.TABLE
    return Cost.QUICK_PROOF if fits_in_bits(node.rules) else Cost.PROOF


def is_listed(node: Node) -> bool:
    """Whether exact answers come from a table: a small board's, or one that is still kept."""
    return cost(node).has_table or kept_table(node) is not None


def check_size(start: Node, job: str, instead: str, most_cells: int = MAX_TABLE_CELLS) -> None:
    """Refuse a `job` that has to go through all that can follow `start`, if that is too much."""
    if not isinstance(start, Position):
        if not is_listed(start):
            check_seems_to_fit(start)
    elif start.plies_left > most_cells:
        raise TooLargeError(
            f"{start.rules} is too large for {job}: its {start.plies_left} free cells lead to as "
            f"many as {Decimal(most_positions(start)):.1e} positions, and the most is {most_cells} "
            f"free cells. Start from a later position, or {instead}."
        )


# Exact answers.


def solve(position: Node | str, *, seconds: float = 60, threads: int | None = None) -> Solution:
    """The value of a position with best play, and a move that keeps it. Endless play is a draw.

    Raises TimeoutError if there is no proof within `seconds`. The one-off compilation of the
    engine is not counted. A long proof on a board uses every core, unless `threads` says otherwise.
    """
    node, seconds, threads = as_node(position), check_seconds(seconds), check_threads(threads)
    if node.is_over:
        return Solution(utility_of(node), None)
    if isinstance(node, Position):
        return exact.solve(node, seconds, threads)
    outcomes = proved_outcomes(node, seconds, every_move=False)
    move = best_moves(outcomes)[0]
    return Solution(outcomes[move].value, move)


def evaluate(position: Node | str, *, seconds: float = 60) -> dict[Move, Outcome]:
    """For each move, what it leads to with best play, and in how many plies.

    Raises TimeoutError unless all of it is proved within `seconds`. The one-off compilation of
    the engine is not counted.
    """
    node, seconds = as_node(position), check_seconds(seconds)
    if node.is_over:
        return {}
    if isinstance(node, Position):
        return exact.evaluate(node, seconds)
    return proved_outcomes(node, seconds, every_move=True)


def move_values(node: Node, *, seconds: float = 60) -> dict[Move, float]:
    """As `evaluate`, with each move's value alone. On a large board that costs far less.

    It takes what it can from Connect Four's opening book.
    """
    if isinstance(node, Position) and cost(node).needs_prover and not node.is_over:
        return exact.move_values(node, check_seconds(seconds), check_threads(None))
    return {move: outcome.value for move, outcome in evaluate(node, seconds=seconds).items()}


def from_book(node: Node) -> Solution | None:
    """What `solve` would prove, if it stands in Connect Four's opening book."""
    return exact.from_book(node) if isinstance(node, Position) else None


def look_up_or_solve(node: Node, *, seconds: float = 60) -> Solution:
    """As `solve`, for a caller that wants the answer and not its proof."""
    return from_book(node) or solve(node, seconds=seconds)


def best_outcomes(node: Node, *, seconds: float = 60) -> dict[Move, Outcome]:
    """As `evaluate`, for the best moves alone. That may spare the listing of a game."""
    if isinstance(node, Position) or node.is_over:
        outcomes = evaluate(node, seconds=seconds)
        return {move: outcomes[move] for move in best_moves(outcomes)}
    return proved_outcomes(node, check_seconds(seconds), every_move=False)


# The best that can be said in the time.


def choose(position: Node, seconds: float, nodes: int | None = None) -> tuple[Move, ...]:
    """Equally good moves. The watch's remark says whether they are proved, forced or estimated.

    Compiling the engine, and making the table of a game that fits one, are not counted in
    `seconds`. With `nodes`, that many positions are searched in place of any time.
    """
    node, seconds = as_node(position), check_seconds(seconds)
    with watching(current_watch()) as watch:  # A budget reads the positions searched from it.
        clock = Clock(seconds, can_hurry=True) if nodes is None else Budget(nodes)
        watch.check()
        if node.is_over:
            return ()
        if isinstance(node, Position):
            moves, watch.remark = on_a_board.choose(node, clock)
        else:
            moves, watch.remark = in_any_game.choose(node, clock)
    return moves


def appraise(position: Node, seconds: float) -> dict[Move, Outcome | int]:
    """For each move an Outcome if it is proved in time, or else an estimate for the mover.

    An estimate is an int strictly between -100 and 100. A won or lost Outcome has no `plies` when
    only its value is proved. `seconds` is counted as in `choose`.
    """
    node, clock = as_node(position), Clock(check_seconds(seconds), can_hurry=True)
    current_watch().check()
    if node.is_over:
        return {}
    if isinstance(node, Position):
        return on_a_board.appraise(node, clock)
    return in_any_game.appraise(node, clock)


# Counts.


def table_of(rules: Rules) -> Table:
    """Every position of a board whose cost `has_table`."""
    with progress(f"Solving {rules}", "%", 100) as job:
        return whole_game(rules, lambda share: job.advance(int(100 * share) - job.done))


def minimax_visits(root: Node) -> int:
    """The visits of the textbook's minimax, counted without making them. Play must not repeat."""
    if isinstance(root, Position) and cost(root).has_table:
        *_, tree_nodes = table_of(root.rules).endings(root)
        return tree_nodes
    return general_table(root).graph.lines_of_play(unfinished_too=True)


def mirror_moves(node: Node) -> dict[Move, tuple[Move, ...]]:
    """For each move, all that a board's symmetries make the same, itself included."""
    if isinstance(node, Position):
        return arrays.mirror_moves(node)
    return {move: (move,) for move in moves_of(node)}


# What is kept between calls.


def prepare(game: Node | None = None) -> None:
    """Start to compile in the background what a game needs, so that it need not wait.

    By default, that is what the large boards without gravity need.
    """
    if game is None:
        on_a_board.prepare(Rules(15, k=5))
    elif isinstance(game, Position) and cost(game).needs_prover:
        on_a_board.prepare(game.rules)


def wait_for_compiler(node: Node, clock: Clock) -> None:
    """With the clock stopped, until `solve` can begin at once."""
    if isinstance(node, Position) and cost(node) is not Cost.SEARCH:
        load(clock, proving_kernel(node.rules))


def forget() -> None:
    """Empty the tables that are kept between calls. A search in progress keeps its own."""
    forget_proof()
    forget_tables()
    of_built_in_games.clear()

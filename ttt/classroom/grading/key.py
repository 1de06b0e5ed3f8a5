"""The answer key: which positions are asked, and what each move there leads to.

The key of 3x3 shares no search with the built-in players, so it can grade them too.
`analysis` is imported late, because it loads pandas and each student's process would wait for that.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from random import Random
from typing import Any

from ttt import engine
from ttt.board import DRAW, Position, Rules
from ttt.checks import TooLargeError
from ttt.engine import remembering
from ttt.node import ByNode, Move, Node, mark_to_move, name_of_game
from ttt.search.outcomes import Outcome, best_moves
from ttt.work import progress

RULES = Rules(3)
START = RULES.start()

MAX_ASKED, SAMPLE, SEED = 5_000, 1_000, 0  # With more positions than the first, a sample.
A_SAMPLE = f"a sample, with seed {SEED}"
QUESTIONS, FEWEST_QUESTIONS, MAX_TRIES = 200, 30, 3_000
FREE_CELLS = {engine.Cost.QUICK_PROOF: 26, engine.Cost.PROOF: 14}  # With which a proof is quick.
PROOF_SECONDS = 60
MOST_FREE_CELLS_LISTED = 16

Outcomes = dict[Move, Outcome]


@dataclass(frozen=True)
class Key:
    answers: Mapping[Any, Outcomes]
    about: str = ""  # The game, and how its positions were chosen. Nothing, for all of 3x3.

    @cached_property
    def right_by_chance(self) -> float:
        """In how many positions a random move would be right, on average."""
        return sum(len(keeping(found)) / len(found) for found in self.answers.values())


class _ClassicKey(Key):
    """A student's process makes this one again, which is quicker than being sent it."""

    def __init__(self, side: str | None) -> None:
        super().__init__({position: outcomes(position) for position in unfinished(side)})
        self.side = side

    def __reduce__(self) -> tuple[Any, ...]:
        return _ClassicKey, (self.side,)


@remembering()
def key_for(start: Node, side: str | None) -> Key:
    from ttt.analysis.arguments import game_and_start

    if start == START:
        return _ClassicKey(side)
    if isinstance(start, Position) and start.plies_left > MOST_FREE_CELLS_LISTED:
        return _late_key(start, side)
    positions, is_whole = _positions(start)
    if not is_whole and (answers := _real_questions(start, side)):
        return Key(answers, f"of {name_of_game(start)} that need a search ({A_SAMPLE})")
    asked = [node for node in positions if side in (None, mark_to_move(start, node))]
    answers = ByNode[Outcomes]()
    with progress("Making the key", "positions", len(asked)) as job:
        for node in asked:
            answers[node] = outcomes(node)
            job.advance()
    if not answers:
        raise ValueError(f"{game_and_start(start)} has no position in which to grade a move.")
    return Key(answers, f"of {name_of_game(start)}" + ("" if is_whole else f" ({A_SAMPLE})"))


def _positions(start: Node) -> tuple[list[Any], bool]:
    """The unfinished ones, or a plain sample of them; and whether that is all."""
    from ttt.analysis.counting.training_set import sample_of

    if isinstance(start, Position) and start == start.rules.start():
        classes = engine.table_of(start.rules).classes
        if classes.twins[~classes.is_over].sum() > MAX_ASKED:
            return sample_of(start, SAMPLE, SEED), False
    engine.check_size(start, "grading", "hold a tournament")
    nodes = engine.general_table(start).graph.nodes
    positions = [node for node in nodes if not node.is_over]
    if len(positions) <= MAX_ASKED:
        return positions, True
    rows = sorted(Random(SEED).sample(range(len(positions)), SAMPLE))
    return [positions[row] for row in rows], False


def _late_key(start: Position, side: str | None) -> Key:
    """A board with no table is asked about late in its games, where a proof is quick."""
    free = FREE_CELLS[engine.cost(start)]
    plies = range(max(0, start.plies_left - free), start.plies_left - free // 2 + 1)
    answers = _real_questions(start, side, plies)
    if not answers:
        raise TooLargeError(
            f"{start.rules} is too large to grade a bot on: by the time that its positions can be "
            "solved, too few of its games are still in doubt. Hold a tournament, or grade the "
            'search with lab="search".'
        )
    chosen = f"{A_SAMPLE} and {free} free cells or fewer"
    return Key(answers, f"of {name_of_game(start)} that need a search ({chosen})")


def _real_questions(
    start: Node, side: str | None, plies: range | None = None
) -> ByNode[Outcomes] | None:
    """Positions from sensible play in which it is not enough to see one move ahead for each side.

    None, if there are too few to base a mark on.
    """
    from ttt.analysis.evaluation.sample import safe_moves, sampled

    answers = ByNode[Outcomes]()
    with progress("Making the key", "positions", QUESTIONS) as job:
        for node in islice(sampled(start, plies=plies, seed=SEED), MAX_TRIES):
            safe = safe_moves(node) if side in (None, mark_to_move(start, node)) else []
            values = engine.move_values(node, seconds=PROOF_SECONDS) if len(safe) > 1 else {}
            if values and len({values[move] for move in safe}) > 1:
                # The distance to the end costs a long proof, unless a table has it.
                proved = {move: Outcome(value, None) for move, value in values.items()}
                answers[node] = outcomes(node) if engine.is_listed(node) else proved
                job.advance()
            if len(answers) == QUESTIONS:
                break
    return answers if len(answers) >= FEWEST_QUESTIONS else None


@cache
def all_positions() -> tuple[Position, ...]:
    """Every position of 3x3 with X starting, the openings first, as a player meets them."""
    found, level = [], [START]
    while level:
        found += level
        level = list(dict.fromkeys(each.after(move) for each in level for move in each.moves))
    return tuple(found)


@cache
def unfinished(side: str | None = None) -> tuple[Position, ...]:
    return tuple(each for each in all_positions() if not each.is_over and side in (None, each.turn))


def is_classic(node: Node) -> bool:
    return isinstance(node, Position) and node.rules == RULES


def outcomes(node: Node) -> Outcomes:
    """What each move leads to for its maker."""
    if isinstance(node, Position) and is_classic(node):
        return _classic_outcomes(node)
    return engine.evaluate(node, seconds=PROOF_SECONDS)


@cache
def _classic_outcomes(position: Position) -> Outcomes:
    found = {}
    for move in position.moves:
        child = position.after(move)
        reply = Outcome(child.utility, 0) if child.is_over else best_of(_classic_outcomes(child))
        found[move] = Outcome(-reply.value, None if reply.value == DRAW else (reply.plies or 0) + 1)
    return found


def best_of(found: Outcomes) -> Outcome:
    return max(found.values(), key=lambda outcome: outcome.rank)


def keeping(found: Outcomes) -> tuple[Move, ...]:
    """The moves that keep the value, however slowly they win."""
    value = max((outcome.value for outcome in found.values()), default=None)
    return tuple(move for move in found if found[move].value == value)


def right_moves(node: Node) -> tuple[Move, ...]:
    return keeping(outcomes(node))


def best_line(node: Node) -> tuple[Move, ...]:
    """The moves from here to the end, with best play by both sides."""
    if node.is_over:
        return ()
    if not is_classic(node):
        from ttt.analysis.hindsight.proofs import proving_line

        return tuple(proving_line(node, PROOF_SECONDS).moves)
    move = best_moves(outcomes(node))[0]
    return (move, *best_line(node.after(move)))

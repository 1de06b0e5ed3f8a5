"""Finding puzzles: positions in which exactly one move wins.

Sensible play gives positions that one side has won. The line that proves such a win passes through
shorter and shorter wins, and each of those may be a puzzle.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import accumulate, chain, islice
from math import inf
from typing import Any, NamedTuple

from ttt import engine
from ttt.analysis.evaluation.sample import sample_with_plies, sampled
from ttt.analysis.hindsight.proofs import proving_line
from ttt.board import DRAW
from ttt.checks import TooLargeError, check_whole
from ttt.engine import remembering
from ttt.node import Move, Node, canonical, key_of, moves_of, name_of_game, sign_for
from ttt.search.deepening import deepen
from ttt.work import Clock, progress

LONGEST = 13  # Plies. A longer win is set only where play gives too few others.
SECONDS, SECONDS_FOR_ONE = 10, 60  # Then the search settles for fewer puzzles; and gives up.
# For one proof. Where proofs are quick none should fail, so that a seed always gives the same set.
QUICK_PROOF_SECONDS, OTHER_PROOF_SECONDS = 5, 0.15


class Puzzle(NamedTuple):
    position: Any
    line: tuple[Move, ...]  # The one winning move, and then both sides' best play to the end.
    is_obvious: bool  # It wins at once, or every other move loses at once.


@remembering()
def find_puzzles(start: Node, count: int, seed: int | None) -> list[Puzzle]:
    """Up to `count` that can follow `start`, the shortest win first. None mirrors another."""
    count = check_whole("count", count, 1)
    with progress("Finding puzzles", "puzzles", count) as job:
        finder = _Finder(start)
        for puzzle in chain(finder.from_play(seed), finder.from_every_position()):
            job.advance(not puzzle.is_obvious)
            if job.done == count:
                break
    if not finder.found:
        raise finder.why_none()
    chosen = sorted(finder.found, key=lambda puzzle: puzzle.is_obvious)[:count]
    return sorted(chosen, key=lambda puzzle: len(puzzle.line))


class _Finder:
    def __init__(self, start: Node) -> None:
        self.start = start
        self.found: list[Puzzle] = []
        self._tried: set[Hashable] = set()
        self._has_doubts = False  # Some position was not proved either way, or not reached.
        self._is_listed = _list_if_it_fits(start)
        is_quick = self._is_listed or engine.cost(start) is engine.Cost.QUICK_PROOF
        self._seconds = QUICK_PROOF_SECONDS if is_quick else OTHER_PROOF_SECONDS
        self._clock = Clock(SECONDS_FOR_ONE)
        engine.wait_for_compiler(start, self._clock)

    def from_play(self, seed: int | None) -> Iterator[Puzzle]:
        """At most one from each line, and of the length that is rarest so far."""
        plies = None if self._is_listed else _late_plies(self.start)
        for node in self._in_time(sampled(self.start, plies=plies, seed=seed)):
            lengths = Counter(len(puzzle.line) for puzzle in self.found if not puzzle.is_obvious)
            wins = [(win, line) for win, line in self._wins_after(node) if 1 < len(line) <= LONGEST]
            for win, line in sorted(wins, key=lambda each: lengths[len(each[1])]):
                if puzzle := self._try(win, line):
                    yield puzzle
                    if not puzzle.is_obvious:
                        break

    def from_every_position(self) -> Iterator[Puzzle]:
        """For a game so small that play has no more to give."""
        for node in self._in_time(_every_position(self.start)):
            for win, line in self._wins_after(node)[:1]:
                if puzzle := self._try(win, line):
                    yield puzzle

    def why_none(self) -> Exception:
        game = name_of_game(self.start)
        if self._has_doubts:
            return TimeoutError(
                f"In {SECONDS_FOR_ONE} s no position of {game} was proved to have exactly one "
                "winning move. Try a smaller game, or give a later position to start from."
            )
        return ValueError(
            f"{game} has no puzzles: in no position that can follow its start does exactly one "
            "of several moves win."
        )

    def _wins_after(self, node: Node) -> list[tuple[Node, tuple[Move, ...]]]:
        """Along the best play from `node`: where the winner is to move, and the play from there."""
        try:
            proof = proving_line(node, self._seconds)
        except (TimeoutError, TooLargeError):
            self._has_doubts = True
            return []
        if not proof.is_best:  # Then the length of the win is not known.
            self._has_doubts = True
            return []
        nodes = accumulate(proof.moves[:-1], lambda at, move: at.after(move), initial=node)
        return [
            (at, tuple(proof.moves[ply:]))
            for ply, at in enumerate(nodes)
            if sign_for(node.turn, at) * proof.value > DRAW
        ]

    def _try(self, node: Node, line: tuple[Move, ...]) -> Puzzle | None:
        """`line` wins. It is a puzzle once every other move is proved not to."""
        key = key_of(canonical(node))
        if key in self._tried or len(moves_of(node)) == 1:
            return None
        self._tried.add(key)
        try:
            values = engine.move_values(node, seconds=self._seconds)
        except (TimeoutError, TooLargeError):
            self._has_doubts = True
            return None
        if sum(value > DRAW for value in values.values()) > 1:
            return None
        self.found.append(Puzzle(node, line, len(line) == 1 or _is_forced(node)))
        return self.found[-1]

    def _in_time(self, nodes: Iterator[Node]) -> Iterator[Node]:
        for node in nodes:
            if self._clock.has_passed(SECONDS / SECONDS_FOR_ONE if self.found else 1):
                self._has_doubts = True
                return
            yield node


def _list_if_it_fits(start: Node) -> bool:
    """Whether one table answers for all that can follow. Making it is not timed."""
    with suppress(TooLargeError):
        if not engine.cost(start).needs_prover:
            engine.check_size(start, "puzzles", "prove them one by one")
            engine.evaluate(start, seconds=inf)
    return engine.is_listed(start)


def _late_plies(start: Node) -> range | None:
    """Where proofs are within reach: a board's second half, or the last fifth of another game."""
    try:
        longest = max(ply for _, ply in sample_with_plies(start, 20, None, seed=0))
    except ValueError:  # There is nothing to sample.
        return None
    earliest = longest // 2 if engine.cost(start).needs_prover else 4 * longest // 5
    return range(earliest, longest + 1)


def _every_position(start: Node) -> Iterator[Node]:
    """Those that are unfinished, the nearest first."""
    waiting, seen = deque([start]), {key_of(canonical(start))}
    while waiting:
        node = waiting.popleft()
        if node.is_over:
            continue
        yield node
        for child in map(node.after, moves_of(node)):
            if (key := key_of(canonical(child))) not in seen:
                seen.add(key)
                waiting.append(child)


def _is_forced(node: Node) -> bool:
    """Whether every move but one loses within two plies."""
    *_, findings = islice(deepen(node, lambda _: 0, every_move=True), 2)
    losses = sum(outcome.value < DRAW for outcome in findings.outcomes.values())
    return losses == len(findings.moves) - 1

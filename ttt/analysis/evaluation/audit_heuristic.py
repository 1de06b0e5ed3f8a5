"""`audit_heuristic`: a heuristic's guesses, held against the truth."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from math import inf

import numpy as np

from ttt.analysis.arguments import listed
from ttt.analysis.evaluation.audits import HeuristicAudit
from ttt.analysis.evaluation.horizon import Flags, Horizon
from ttt.analysis.evaluation.truth import Positions, Solved, solved_positions
from ttt.board import Position
from ttt.checks import check_whole, is_number, quote, without_numpy
from ttt.node import Heuristic, Node, moves_of, name_of_game, own_guess, plies_left, text_of
from ttt.players.answers import name_of
from ttt.search import open_lines
from ttt.search.deepening import LARGEST_GUESS, MAX_DEPTH, deepen
from ttt.search.searcher import check_heuristic
from ttt.work import progress


def audit_heuristic(
    heuristic: Heuristic | None = None,
    rules: Positions = None,
    *,
    k: int | None = None,
    misere: bool = False,
    depths: Iterable[int] = range(1, 7),
    sample: int | None = None,
    plies: Iterable[int] | None = None,
    seed: int | None = 0,
) -> HeuristicAudit:
    """Try `heuristic` on every position, alone and at the end of a search of each depth.

    It may be on any scale. By default it is the game's own: on a board, `open_lines`.
    In a larger game, try it on a `sample` of that many positions, perhaps at chosen `plies`; or
    give a list of positions in place of `rules`.
    """
    check_heuristic(heuristic)
    depths = sorted({check_whole("depth", depth, 1) for depth in listed("depths", depths)})
    solved = solved_positions(rules, sample, plies, seed, k=k, misere=misere)
    if heuristic is None:
        heuristic, name = usual_heuristic(solved.start)
        return audit_of(heuristic, name, solved, depths)
    return audit_of(heuristic, name_of(heuristic), solved, depths)


def usual_heuristic(start: Node) -> tuple[Heuristic, str]:
    """What `players.alpha_beta` guesses by when it is given nothing, and its name."""
    if isinstance(start, Position):
        return open_lines, "open_lines"
    if guess := own_guess(start):
        return guess, f"{name_of_game(start)}.guess"
    return (lambda _: 0), "a guess of 0"


def audit_of(heuristic: Heuristic, name: str, solved: Solved, depths: list[int]) -> HeuristicAudit:
    longest = max(map(plies_left, solved.nodes))
    if min(depths[-1], longest) > MAX_DEPTH:
        raise ValueError(f"depth may be {MAX_DEPTH} at most, not {depths[-1]}.")
    reaches = [int(min(depth, longest)) for depth in depths]  # Deeper searches see no more.
    guess, guesses = partial(_guess, heuristic, name), []
    with progress("Guessing", "positions", len(solved.nodes)) as job:
        for node in solved.nodes:
            guesses.append(guess(node))
            job.advance()
    if solved.horizon:
        liked = _all_at_once(solved, solved.horizon, guesses, reaches[-1])
    else:
        liked = _one_by_one(solved, guess, reaches[-1])
    favourites = {depth: liked[reach - 1] for depth, reach in zip(depths, reaches, strict=True)}
    return HeuristicAudit(name, solved, guesses, favourites)


def _all_at_once(solved: Solved, game: Horizon, guesses: list[float], depth: int) -> list[Flags]:
    """For each depth up to this one, which of all the moves are liked best."""
    return list(islice(game.favourites(np.array(guesses, float), solved.choices), depth))


def _one_by_one(solved: Solved, guess: Heuristic, depth: int) -> list[Flags]:
    """The same, by the search of `players.alpha_beta`, which prunes and keeps nothing."""
    liked = np.zeros((depth, solved.choices.total), bool)
    with progress("Searching", "positions", len(solved.nodes)) as job:
        for node, first in zip(solved.nodes, solved.choices.firsts, strict=True):
            moves = moves_of(node)
            for findings in islice(deepen(node, guess), depth):
                # A search that is sure of its result goes no deeper, so fill the deeper rows too.
                are_liked = [move in findings.appraisals for move in moves]
                liked[findings.depth - 1 :, first : first + len(moves)] = are_liked
            job.advance()
    return list(liked)


def _guess(heuristic: Heuristic, name: str, node: Node) -> float:
    try:
        guess: float = without_numpy(heuristic(node))
    except Exception as error:
        error.add_note(f"The heuristic {name} was asked about {text_of(node)}.")
        raise
    if type(guess) is int and abs(guess) < 2**63:  # The usual case needs no more checks.
        return guess
    if not is_number(guess):
        raise ValueError(
            f"The heuristic gave {quote(guess)} for {text_of(node)}. It must give a number."
        )
    if abs(guess) >= LARGEST_GUESS:
        return inf if guess > 0 else -inf
    return float(guess)

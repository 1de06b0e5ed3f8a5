"""Setting the heuristic lab: which scores earn 0 and 100, found by playing the match ourselves."""

from dataclasses import dataclass, replace
from math import ceil, inf
from random import Random
from time import process_time

from ttt import engine
from ttt.checks import is_number, quote
from ttt.classroom.grading.heuristic_match import (
    FEWEST_OPENINGS,
    SEED,
    Bout,
    Match,
    always,
    interval_of,
    match_for,
    score_of,
)
from ttt.classroom.grading.match_record import Level, Scale
from ttt.classroom.grading.telling_positions import (
    TellingPosition,
    is_solved_whole,
    telling_positions,
)
from ttt.classroom.trial_games import trial_of
from ttt.engine import remembering
from ttt.node import Heuristic, Node, name_of_game, own_guess
from ttt.work import progress

STATED_SCORE = 0.8  # For 100 points, in a game with neither a guess() nor a `target_score`.
EVEN = 0.5
LEAST_RANGE = 0.1  # Of scores, from 0 points to 100. In less, luck would decide the marks.
ROOM = 10  # A student's match may take this many times as long as ours.


@dataclass(frozen=True)
class HeuristicLab:
    match: Match
    scale: Scale
    telling: list[TellingPosition]
    seconds_needed: int  # For a student's match. A slow game must cost nobody their mark.


@remembering()
def heuristic_lab_for(start: Node) -> HeuristicLab:
    match, chance, began = _against_the_best_constant(start), Random(SEED), process_time()
    at_random = _played(match, lambda _: chance.uniform(-1, 1))
    seconds_needed = 60 * ceil(ROOM * (process_time() - began) / 60)
    is_solved = is_solved_whole(start)
    scale = Scale(_zero(at_random), _full(match, start, is_solved))
    if scale.full.score - scale.zero.score < LEAST_RANGE:
        raise ValueError(
            f"A match of {name_of_game(start)} cannot tell heuristics apart: 100 points would be "
            f"at {scale.full.score:.3f}, {scale.full.whose}, and 0 at {scale.zero.score:.3f}, "
            f"{scale.zero.whose}. Choose another game, or give your own a better guess() or a "
            "higher target_score."
        )
    games = (bout.nodes for bout in at_random[: 2 * FEWEST_OPENINGS])
    telling = telling_positions(games, match.opponent)
    return HeuristicLab(match, scale, telling, seconds_needed)


def _against_the_best_constant(start: Node) -> Match:
    """Where a side may move twice, a constant other than 0 steers towards or away from that.

    In Kalah, -1 beats 0 five times in six. Against 0, it would earn most of the marks.
    """
    match = match_for(start)
    if trial_of(start).moves_twice:
        short_match = replace(match, pairs=FEWEST_OPENINGS)
        for guess in (-1, 1):
            if score_of(_played(short_match, always(guess))) > EVEN:
                return replace(match, constant=guess)
    return match


def _zero(at_random: list[Bout]) -> Level:
    """A guess that knows nothing may pass a half in two ways, and neither earns points.

    One is luck. The other is that the more moves a side has, the larger is the best of their
    random numbers, so those steer towards having many moves.
    """
    low, high = interval_of(at_random)
    score = round(max(EVEN, score_of(at_random)) + (high - low) / 2, 2)
    return Level(score, "which random numbers may reach by luck")


def _full(match: Match, start: Node, is_solved: bool) -> Level:
    if (stated := getattr(start, "target_score", None)) is not None:
        if not is_number(stated) or not EVEN < stated <= 1:
            raise ValueError(f"target_score must be above 0.5 and at most 1, not {quote(stated)}.")
        return Level(stated, "the score set for this game")
    if guess := own_guess(start):
        return Level(score_of(_played(match, guess)), "what the game's own guess() scores")
    levels = [Level(STATED_SCORE, "the score set for a game with no guess()")]
    if is_solved:  # Nobody is asked to do better than the truth.
        levels.append(Level(score_of(_played(match, _true_value)), "what the true values score"))
    return min(levels)


def _true_value(node: Node) -> float:
    return max(engine.move_values(node, seconds=inf).values())


def _played(match: Match, heuristic: Heuristic) -> list[Bout]:
    bouts = []
    with progress("Setting the scale", "games", 2 * match.pairs) as job:
        for bout in match.bouts(heuristic):
            if bout.played.forfeit:
                raise ValueError(f"The game's own code failed: {bout.played.forfeit}")
            bouts.append(bout)
            job.advance()
    return bouts

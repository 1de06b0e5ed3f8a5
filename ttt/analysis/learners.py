"""How good a learner is as it trains, exactly."""

import pandas as pd

from ttt.analysis.arguments import about
from ttt.analysis.chances import odds, odds_by_asking
from ttt.board.position import OTHER
from ttt.checks import check_whole, quote, read_mark
from ttt.learning.learner import Learner
from ttt.players.answers import Player, name_of, weighted_moves
from ttt.work import progress


def learning_curve(
    learner: Learner, opponent: str | Player = "random", games: int = 1000, *, side: str = "X"
) -> pd.DataFrame:
    """Train `learner`, and take its exact odds first, after 10, 20, 50, 100... games, and last.

    `games` counts all that it has ever played. `wins`, `draws` and `losses` are its chances.
    """
    if not isinstance(learner, Learner):
        raise ValueError(f"{quote(learner)} is not a learner. Make one with ttt.learning.TD().")
    games, side = check_whole("games", games, 0), read_mark(side, "side")
    rival = learner.rival(opponent)
    sides: dict[str, Player] = {side: learner, OTHER[side]: rival}
    start = learner.rules.start()
    stops = [first * 10**zeros for zeros in range(1, len(str(games))) for first in (1, 2, 5)]
    odds(sides["X"], sides["O"], start)  # It refuses an opponent that is random inside.
    rows = []
    with progress("Learning curve", "games", games) as job:
        for stop in sorted({0, games, *(stop for stop in stops if stop < games)}):
            while job.done < stop:
                learner.train(rival, 1, side=side)
                job.advance()
            x, o, draw = odds_by_asking(start, lambda at: weighted_moves(sides[at.turn], at))
            rows.append((learner.games, *map(float, (x, draw, o) if side == "X" else (o, draw, x))))
    table = pd.DataFrame(rows, columns=["games", "wins", "draws", "losses"])
    table.attrs["about"] = about(start, f"{name_of(learner)} as {side} against {name_of(opponent)}")
    return table

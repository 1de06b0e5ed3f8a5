"""How good a learner is as it trains, exactly."""

from typing import Any

import pandas as pd

from ttt.analysis.arguments import about
from ttt.analysis.strength.odds import odds, odds_by_asking
from ttt.board import Rules
from ttt.board.rules import Shape
from ttt.checks import check_whole, quote, read_mark
from ttt.learning.learner import rival_of
from ttt.node import OTHER
from ttt.players.answers import Player, name_of, weighted_moves
from ttt.starts import board_rules
from ttt.work import progress

GAMES_A_CALL = 100  # Few enough for the progress bar to move.


def learning_curve(
    learner: Any,
    opponent: str | Player = "random",
    games: int = 1000,
    *,
    side: str = "X",
    rules: Rules | Shape | None = None,
) -> pd.DataFrame:
    """Train `learner`, and take its exact odds first, after 10, 20, 50, 100... games, and last.

    A learner is a player with `train(opponent, games)` and a count of its `games`. To train as O
    it is also given `side="O"`. The board is `rules`, or else its own `rules`, or else 3x3.

    `games` counts all that it has ever played. `wins`, `draws` and `losses` are its chances.
    """
    _check_learner(learner)
    games, side = check_whole("games", games, 0), read_mark(side, "side")
    rival = rival_of(learner, opponent)
    sides: dict[str, Player] = {side: learner, OTHER[side]: rival}
    board = getattr(learner, "rules", None) if rules is None else rules
    start = board_rules(board, "learning_curve").start()
    as_o = {"side": side} if side == "O" else {}
    stops = [first * 10**zeros for zeros in range(1, len(str(games))) for first in (1, 2, 5)]
    odds(sides["X"], sides["O"], start)  # It refuses a player that is random inside.
    rows = []
    with progress("Learning curve", "games", games) as job:
        for stop in sorted({0, games, *(stop for stop in stops if stop < games)}):
            while job.done < stop:
                batch = min(GAMES_A_CALL, stop - job.done)
                learner.train(rival, batch, **as_o)
                job.advance(batch)
            x, o, draw = odds_by_asking(start, lambda at: weighted_moves(sides[at.turn], at))
            wins, losses = (x, o) if side == "X" else (o, x)
            rows.append((learner.games, float(wins), float(draw), float(losses)))
    table = pd.DataFrame(rows, columns=["games", "wins", "draws", "losses"])
    table.attrs["about"] = about(start, f"{name_of(learner)} as {side} against {name_of(opponent)}")
    return table


def _check_learner(learner: Any) -> None:
    is_a_player = callable(learner) and not isinstance(learner, type)
    if not (is_a_player and hasattr(learner, "train") and hasattr(learner, "games")):
        raise ValueError(
            f"{quote(learner)} is not a learner. Make one with ttt.learning.TD(), or pass a player "
            "that also has train(opponent, games) and a count of its games."
        )

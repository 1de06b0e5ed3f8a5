"""`who_wins`: the result of best play on each of many boards."""

from __future__ import annotations

from collections.abc import Iterable

import pandas as pd

from ttt import engine
from ttt.analysis.arguments import listed
from ttt.board import DRAW, LOSS, WIN, Rules, as_rules
from ttt.board.rules import Shape, names_its_k, shape_text
from ttt.checks import TooLargeError, check_seconds, check_whole, quote
from ttt.node import MAX_CELLS
from ttt.starts import board_rules
from ttt.work import progress

RESULTS: dict[float, str] = {WIN: "X wins", DRAW: "draw", LOSS: "O wins"}
UNKNOWN = "unknown"
MAX_BOARDS = 1000


def who_wins(
    shapes: Iterable[Rules | Shape],
    ks: Iterable[int] | None = None,
    *,
    misere: bool = False,
    seconds: float = 1,
) -> pd.DataFrame:
    """Solve the empty board of each shape, X to move, for each of `ks` that fits (or for all).

    The columns are `board`, `k`, `misere`, `cells`, `lines` and `result`: "X wins", "O wins",
    "draw", or "unknown" if there is no proof within `seconds`.
    """
    check_seconds(seconds)
    boards = [_board(shape, misere) for shape in listed("shapes", shapes, MAX_BOARDS)]
    wanted = None if ks is None else {check_whole("k", k, 1) for k in listed("ks", ks, MAX_CELLS)}
    games = dict.fromkeys(
        as_rules(rules, k)
        for rules, fitting in boards
        for k in fitting
        if wanted is None or k in wanted
    )
    if len(games) > MAX_BOARDS:
        raise TooLargeError(
            f"These shapes and ks make {len(games):,} boards, and the most is {MAX_BOARDS:,}. "
            "Give fewer shapes, or list the ks."
        )
    if not games:
        longest = max(max(rules.shape) for rules, _ in boards)
        raise ValueError(f"None of ks={quote(ks)} fits these boards. Use a k from 1 to {longest}.")
    rows = []
    with progress("Solving", "boards", len(games)) as job:
        for rules in games:
            job.detail = str(rules)
            board = shape_text(rules.shape) + (" gravity" if rules.gravity else "")
            result = _result(rules, seconds)
            rows.append((board, rules.k, rules.misere, rules.size, len(rules.lines), result))
            job.advance()
    return pd.DataFrame(rows, columns=["board", "k", "misere", "cells", "lines", "result"])


def _board(given: Rules | Shape, misere: bool) -> tuple[Rules, range]:
    """The rules, and the ks to try: a board that names its own k keeps it."""
    rules = board_rules(given, "who_wins", misere=misere)
    if names_its_k(given):
        return rules, range(rules.k, rules.k + 1)
    return rules, range(1, max(rules.shape) + 1)


def _result(rules: Rules, seconds: float) -> str:
    try:
        return RESULTS[engine.solve(rules.start(), seconds=seconds).value]
    except TimeoutError:
        return UNKNOWN

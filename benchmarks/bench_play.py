"""The first move, and a click's round trip."""

from collections.abc import Iterator
from math import inf
from statistics import median

from open_spiel.python.algorithms.minimax_solver import MinimaxSolver

import ttt
from benchmarks.clicks import BARE_BUTTON, CLICK_TARGET, ROUND_TRIP
from benchmarks.harness import Row, faster, fastest, within
from tests.browser.lab import running
from ttt.search import Cache


def rows() -> Iterator[Row]:
    ours = theirs = inf
    for _ in range(20):  # In turns, so that both meet the same noise.
        ours = min(
            ours, fastest(lambda: ttt.players.minimax(ttt.Rules(3).start(), cache=Cache()), 2)
        )
        theirs = min(theirs, fastest(lambda: MinimaxSolver("tic_tac_toe").solve(), 2))
    yield faster("Cold `minimax` on 3x3", ours, "OpenSpiel's `MinimaxSolver`", theirs, 1)
    yield from clicking()


def clicking() -> Iterator[Row]:
    with running() as lab:
        page = lab.open(BARE_BUTTON, "import ttt\nui = ttt.play(seed=0)\nui")
        page.wait_for_selector(".ttt-node")
        for tab in ("Game tree", "Cache"):
            page.locator(".ttt-tab", has_text=tab).click()
            bare, ours = [], []
            for _ in range(21):
                if "to move" not in page.locator(".ttt-status").inner_text():
                    page.get_by_role("button", name="New game").click()
                page.wait_for_timeout(700)  # A person's pace: the panel has caught up.
                bare.append(page.evaluate(ROUND_TRIP, [".bare", ".bare"]))
                page.wait_for_timeout(200)
                if page.locator(".ttt-free").count() > 1:
                    ours.append(page.evaluate(ROUND_TRIP, [".ttt-free", ".ttt-O"]))
                else:
                    page.locator(".ttt-free").click()
                page.wait_for_timeout(200)
            job = f"Click to the computer's reply on 3x3, {tab.lower()} panel open"
            yield within(job, median(ours), "A bare button", median(bare), CLICK_TARGET)

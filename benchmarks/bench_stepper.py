"""A step in the browser, in a short trace and in the longest."""

from collections.abc import Iterator
from statistics import median

from benchmarks.clicks import BARE_BUTTON, CLICK_TARGET, ROUND_TRIP
from benchmarks.harness import Row, within
from tests.browser.lab import running

SEARCHES = {
    "a 27-leaf tree": "ttt.search.Tree.random(3, 3, seed=4), prune=True",
    "a trace of 1,099,892 steps": "ttt.Rules(3).start()",
}
FORWARD = '.ttt-stepper button[title^="Forward"]'


def rows() -> Iterator[Row]:
    with running() as lab:
        for name, search in SEARCHES.items():
            page = lab.open(BARE_BUTTON, f"import ttt\nui = ttt.step_through({search})\nui")
            page.wait_for_selector(".ttt-node")
            bare, ours = [], []
            for part in range(21):
                lab.printed(f"ui.go_to({part} * ui.slider.max // 21)")
                page.wait_for_timeout(400)
                bare.append(page.evaluate(ROUND_TRIP, [".bare", ".bare"]))
                page.wait_for_timeout(200)
                # The caption comes in one message with the picture, the code and the sentence.
                ours.append(page.evaluate(ROUND_TRIP, [FORWARD, ".ttt-caption"]))
            yield within(
                f"A step in {name}", median(ours), "A bare button", median(bare), CLICK_TARGET
            )

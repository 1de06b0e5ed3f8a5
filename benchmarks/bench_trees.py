"""The drawing of trees, and a click on one."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median

import ttt
from benchmarks.clicks import BARE_BUTTON, CLICK_TARGET, ROUND_TRIP
from benchmarks.harness import Row, fastest, within
from tests.browser.lab import running
from ttt.plots import render
from ttt.search import run

CLICKABLE_SVG = """() => {
    SVGElement.prototype.click = function () {
        this.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    };
}"""


def rows() -> Iterator[Row]:
    def picture(source: object, depth: int) -> bytes:
        return render.png(lambda ax: ttt.plots.tree(source, depth=depth, ax=ax), (7.5, 4))

    chart = fastest(lambda: render.png(lambda ax: ax.plot(range(300)), (7.5, 4)), 9)
    for text in ("XO./.../...", "X../.../..."):
        search = run(ttt.Position.parse(text), depth=3, trace=True)
        job = f"A tree of {search.stats.visits} mini boards"
        yield within(job, fastest(partial(picture, search, 3)), "A line chart", chart, 4)
    yield from clicking()


def clicking() -> Iterator[Row]:
    with running() as lab:
        page = lab.open(BARE_BUTTON, "import ttt\nttt.play(seed=0)")
        page.wait_for_selector(".ttt-node")
        page.evaluate(CLICKABLE_SVG)
        bare, ours, chance = [], [], Random(0)
        for _ in range(31):
            page.wait_for_timeout(300)
            bare.append(page.evaluate(ROUND_TRIP, [".bare", ".bare"]))
            page.wait_for_timeout(200)
            others = page.locator('.ttt-node[data-look="plain"]').all()
            moves = chance.choice(others).get_attribute("data-moves")
            ours.append(page.evaluate(ROUND_TRIP, [f'[data-moves="{moves}"]', ".ttt-chosen"]))
        job = "A click on a node of the game tree, 3x3"
        yield within(job, median(ours), "A bare button", median(bare), CLICK_TARGET)

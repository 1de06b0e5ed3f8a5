import os
import time
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from tests.browser.actions import SIDEWAYS, press, shows
from tests.browser.lab import lab_command, running

BOARD = "import ttt\nttt.play()"


def needs(module):
    if not find_spec(module):
        stop = pytest.fail if os.environ.get("TTT_REQUIRE_BROWSER") else pytest.skip
        stop(f"{module} is not installed.")


def play_a_little(lab):
    cells = lab.page.locator(".ttt-cell")
    expect(lab.page.locator(".ttt-node").first).to_be_visible()
    cells.first.click()
    shows(cells, "X../.O./...")
    expect(cells.first).to_be_focused()
    for key in ("x", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    shows(cells, "XXO/.O./...")
    press(lab.page, "Undo")
    shows(cells, "X../.O./...")


def test_notebook_7(chromium):
    needs("notebook")
    with running(lambda port, token: ["notebook", *lab_command(port, token)[1:]]) as lab:
        lab.run_all(f"notebooks/{lab.write(BOARD)}")
        play_a_little(lab)
        assert lab.outside == []


def test_the_app_in_voila(chromium):
    needs("voila")
    app = ["ttt", "app", "--no-browser", "--dark"]
    with running(lambda port, token: [*app, f"--port={port}"]) as lab:
        page = lab.visit("")
        play_a_little(lab)
        for part in ("#rendered_cells", ".ttt-layer > :first-child"):  # The page, and the labels.
            expect(page.locator(part)).to_have_css("background-color", "rgb(17, 17, 17)")
        assert lab.outside == []
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.locator(".ttt").evaluate(SIDEWAYS) == []
        expect(page.locator(".ttt-cell").last).to_be_in_viewport(ratio=1)

        banner = "root => getComputedStyle(root, '::before').content"
        lab.context.set_offline(True)
        expect(page.locator(".ttt.jupyter-widgets-disconnected")).to_be_visible()
        assert "The server has stopped" in page.locator(".ttt").evaluate(banner)
        lab.context.set_offline(False)
        expect(page.locator(".ttt.jupyter-widgets-disconnected")).to_have_count(0)

        kernel = page.evaluate(
            "JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId"
        )
        address = f"{lab.url}/api/kernels/{kernel}"
        assert lab.context.request.get(address).ok
        page.close(run_before_unload=True)
        for _ in range(120):
            if lab.context.request.get(address).status == 404:
                return
            time.sleep(0.5)
        raise AssertionError("The kernel outlived its page.")

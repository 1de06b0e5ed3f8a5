"""The Game tree tab in JupyterLab."""

import pytest
from playwright.sync_api import expect

OVER = "the game is over"
LONG = 240_000  # Milliseconds: the engine may have to be compiled.


def node(page, moves):
    return page.locator(f'.ttt-node[data-moves="{moves}"]')


def expect_chosen(page, moves):
    expect(node(page, moves)).to_have_attribute("data-look", "current")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_losing_line_is_walked_to_its_end_and_played(lab):
    page = lab.open("import ttt\nui = ttt.play(seed=0)\nui")
    node(page, "4").click()
    node(page, "4 1").click()
    expect(page.locator(".ttt-chosen")).to_have_text(
        "After b2, b1: X wins in 6 plies with best play, counting b1."
    )
    expect(node(page, "4 1")).not_to_contain_text("★")
    for _ in range(5):
        below = page.locator('.ttt-node[data-look="best"]').first.get_attribute("data-moves")
        page.keyboard.press("ArrowDown")
        expect_chosen(page, below)
    expect(page.locator(".ttt-chosen")).to_contain_text(f"X wins, and {OVER}")
    assert lab.printed("print(len(ui.game.moves))") == "0"

    press(page, "Play from here")
    expect(page.locator(".ttt-node")).to_have_count(1)
    assert lab.printed("print(*ui.game.moves)") == below
    press(page, "Undo")
    expect(node(page, "0")).to_contain_text("a1 ×4")

    press(page, "Unfold mirror images")
    expect(node(page, "8")).to_be_visible()
    node(page, "7").click()
    expect_chosen(page, "7")
    page.keyboard.press("ArrowRight")
    expect_chosen(page, "8")
    expect(node(page, "8")).to_be_focused()
    press(page, "Back to the game")
    expect_chosen(page, "")

    page.locator(".ttt-cell").nth(4).click()  # The tree follows the game.
    expect(node(page, "4")).to_have_count(0)
    page.set_viewport_size({"width": 420, "height": 900})
    page.wait_for_function(
        "(rows => rows.scrollWidth <= rows.clientWidth)(document.querySelector('.ttt-rows'))"
    )
    assert lab.outside == []


def test_a_page_that_missed_part_of_a_walk_catches_up(lab):
    page = lab.open("import ttt\nui = ttt.play(seed=0)\nui")
    node(page, "0").click()
    expect_chosen(page, "0")
    lab.command("docmanager:save")
    expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    page.reload()
    expect_chosen(page, "0")

    lose_one = """
from ttt.widgets.walking import LiveTree
LiveTree.send = lambda self, patch: delattr(LiveTree, "send")
"""
    lab.printed(lose_one)
    # Both at once, since a slow second click would find that the page had already caught up.
    page.evaluate("""() => ["1", "0 1"].forEach(moves => document
        .querySelector(`.ttt-node[data-moves="${moves}"]`)
        .dispatchEvent(new MouseEvent("click", {bubbles: true})))""")
    expect_chosen(page, "0 1")
    expect(node(page, "0")).to_have_attribute("data-look", "path")
    assert lab.printed("print('send' in vars(LiveTree))") == "False"

    lab.printed(lose_one)  # This time no later picture shows the gap.
    node(page, "4").click()
    expect_chosen(page, "4")


@pytest.mark.slow
def test_a_script_that_starts_late_still_hears_the_kernel(lab):
    """After two seconds anywidget gives its model up, as it does on a busy machine."""
    slow = """
import ttt
from ttt.widgets import scripted
scripted.START += "await new Promise((done) => setTimeout(done, 3000));"
ttt.play(seed=0)
"""
    errors = []
    page = lab.open(slow)
    page.on("pageerror", lambda error: errors.append(error.message))
    node(page, "4").click()
    expect_chosen(page, "4")
    page.locator(".ttt-cell").nth(0).click()
    expect(node(page, "0")).to_have_count(0)
    assert any("Failed to initialize model" in error for error in errors)


@pytest.mark.slow
def test_a_weak_line_is_walked_to_its_end_on_4x4x4(lab):
    game = 'ttt.Game(ttt.Rules("4x4x4").start(), [0, 21, 3, 42, 12, 5])'
    page = lab.open(f"import ttt\nui = ttt.play({game})\nui")
    page.locator('.ttt-more[data-moves="more"]').press("Enter", timeout=LONG)
    first_row = page.locator('.ttt-node:not([data-moves*=" "], [data-moves=""])')
    expect(page.locator('.ttt-more[data-moves="more"]')).to_have_count(0, timeout=LONG)
    assert first_row.count() > 20
    expect(first_row.and_(page.locator(":focus"))).to_have_count(1)
    worst = first_row.last.get_attribute("data-moves")
    node(page, worst).click()
    expect_chosen(page, worst)
    expect(node(page, worst)).not_to_contain_text("★")

    last = page.locator('.ttt-node[data-look="best"]', has_text=OVER)
    last.click(timeout=LONG)
    expect(page.locator(".ttt-chosen")).to_contain_text(OVER)
    assert lab.printed("print(len(ui.game.moves))") == "6"
    press(page, "Play from here")
    expect(page.locator(".ttt-node")).to_have_count(1)
    assert lab.printed("print(ui.game.position.is_over, ui.game.moves[6])") == f"True {worst}"

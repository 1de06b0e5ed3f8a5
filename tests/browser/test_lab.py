import random
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.actions import SIDEWAYS, open_tab, play, press, shows
from tests.browser.lab import KERNEL

SLOW = """
import time
def slow(position):
    time.sleep(0.05)
    return position.moves
"""


def picture(page):
    image = page.locator(".ttt-panels :not(.ttt-stale) > img:visible")
    expect(image).to_have_js_property("naturalWidth", 930)
    return image.get_attribute("src")


def test_a_whole_game_with_undo_redo_and_both_panels(lab):
    page, cells, status = play(lab)
    expect(page.locator('.ttt-node[data-moves="4"]')).to_be_visible()
    cells.nth(0).dblclick()
    shows(cells, "X../.O./...")
    expect(page.locator('.ttt-node[data-moves="4"]')).to_have_count(0)
    press(page, "Undo")
    shows(cells, ".../.../...")
    press(page, "Redo")
    shows(cells, "X../.O./...")
    open_tab(page, "Cache")
    cache = picture(page)
    cells.nth(1).click()
    shows(cells, "XXO/.O./...")
    cells.nth(8).click()
    expect(status).to_have_text("O (best) wins")
    expect(page.locator(".ttt-line")).to_have_count(3)
    expect(page.locator(".ttt-panels img:visible")).not_to_have_attribute("src", cache)
    cells.nth(3).click()
    open_tab(page, "Review")
    expect(page.get_by_text("Move 5, X c3, threw it away")).to_be_visible()
    shows(cells, "XXO/.O./O.X")
    press(page, "New game")
    shows(cells, ".../.../...")
    expect(page.locator(".ttt-score")).to_contain_text("Obest1")
    assert lab.outside == []


def test_a_change_of_board_and_a_3d_game(lab):
    page, cells, status = play(lab)
    open_tab(page, "Settings")
    page.get_by_label("Board", exact=True).select_option("15x15, five in a row")
    expect(cells).to_have_count(225)
    cell, table = cells.first.bounding_box(), page.locator(".ttt-table").bounding_box()
    assert cell["width"] == cell["height"] >= 24
    assert table["height"] < 640
    page.get_by_label("Board", exact=True).select_option("3x3x3")
    expect(page.locator(".ttt-layer-title")).to_have_text(["Layer 1", "Layer 2", "Layer 3"])
    for turn in range(1, 5):
        press(page, "Hint")
        page.locator(".ttt-hint").first.click()
        expect(page.locator(".ttt-cell.ttt-X")).to_have_count(turn)
        expect(status).to_have_text(re.compile("X to move|X wins"))
    expect(status).to_have_text("X wins")


def test_the_keyboard_plays_and_never_reaches_jupyter(lab):
    page, cells, _ = play(lab, 'o="human"')
    expect(page.get_by_role("button", name="a1: empty")).to_be_visible()
    cells.first.focus()
    for key in [
        "ArrowRight",
        "ArrowDown",
        "Enter",
        "x",
        "d",
        "d",
        "b",
        "m",
        "ArrowUp",
        "ArrowUp",
        " ",
    ]:
        page.keyboard.press(key)
    shows(cells, ".O./.X./...")
    expect(page.get_by_role("button", name="b1: O, last move")).to_be_focused()
    for key, board in [("u", ".../.X./..."), ("Control+z", "." * 9), ("r", ".../.X./...")]:
        page.keyboard.press(key)
        shows(cells, board)
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(1)
    expect(page.locator('.ttt-cell[tabindex="0"]')).to_have_count(1)


def test_the_focus_stays_in_the_widget(lab):
    page, cells, status = play(lab, 'o="human"')
    cells.first.click()
    for near_miss in (
        status,
        page.locator(".ttt-score"),
        page.locator(".ttt-tab", has_text="Settings"),
    ):
        page.locator(".jp-InputPrompt").first.click()
        near_miss.click()
        page.keyboard.press("x")
    page.get_by_label("Board", exact=True).select_option("4x4")
    expect(cells).to_have_count(16)
    cells.first.focus()
    page.keyboard.press("u")  # Removes the focused button.
    shows(cells, "X../.../...")
    press(page, "Undo")  # Disables itself.
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.keyboard.press("r")
    shows(cells, "X../.../...")


# A busy machine can keep a page silent for seconds, so these tests say when silence counts.
PATIENT = "from ttt.widgets import audience\naudience.UNSEEN = 1000"


def until(lab, condition):
    for _ in range(240):
        if lab.printed(f"print(bool({condition}))") == "True":
            return
        lab.page.wait_for_timeout(500)
    raise AssertionError(f"Still not so: {condition}")


def test_two_computers_stop_when_their_cell_is_rerun(lab):
    play(lab, '9, x="random", o="random"', PATIENT)
    until(lab, "ui.keyboard.views")
    lab.printed("old = ui")
    lab.command("notebook:run-all-cells")
    until(lab, "ui is not old and ui.keyboard.views and old.controller.paused")
    assert lab.printed("print(ui.controller.paused)") == "False"


def test_two_computers_stop_when_their_page_is_closed(lab):
    play(lab, '20, x="random", o="random"', PATIENT)
    lab.printed("heard = []; ui.keyboard.on_msg(lambda *message: heard.append(message))")
    until(lab, "heard and not ui.audience.unseen")
    lab.printed("ui.keyboard.unobserve_all('views')")  # A page that closes does not count down.
    lab.command("notebook:clear-all-cell-outputs")
    assert lab.printed("print(ui.controller.paused); audience.UNSEEN = 2") == "False"
    until(lab, "ui.controller.paused")


def test_run_all_in_the_first_notebook_lands_on_the_board(lab):
    shutil.copy(Path(__file__).parents[2] / "notebooks" / "01_play.ipynb", lab.folder)
    page = lab.run_all("lab/tree/01_play.ipynb?reset")
    board = page.locator(".ttt-play:not(.ttt-puzzles)")
    cells = board.locator(".ttt-cell")
    expect(cells).to_have_count(9)
    for cell in (cells.first, cells.last):
        expect(cell).to_be_in_viewport(ratio=0.9)
    expect(board.locator(".ttt-score")).to_contain_text("Obest")
    open_tab(page, "Cache")
    expect(page.locator(".ttt-panels")).to_contain_text("0 entries")
    cells.first.click()
    expect(page.locator(".ttt-panels")).to_contain_text("1,870 misses")
    expect(page.locator(".ttt-panels")).to_contain_text("no cache it would visit 59,705")
    press(page, "Clear")
    expect(page.locator(".ttt-panels")).to_contain_text("0 entries")

    page.evaluate(f"{KERNEL}.restart()")
    expect(page.locator(".ttt.jupyter-widgets-disconnected").last).to_be_visible()
    lab.command("notebook:run-cell")  # As the banner says: this cell alone.
    shows(cells, "." * 9)


def test_a_narrow_window_shrinks_the_board_and_nothing_scrolls_sideways(lab):
    page, cells, _ = play(lab, "o='rulebook'")
    cells.first.click()
    page.evaluate("jupyterapp.shell.expandLeft()")
    page.set_viewport_size({"width": 640, "height": 900})
    root = page.locator(".ttt")
    page.wait_for_function("document.querySelector('.ttt').clientWidth < 320")
    for tab in ("Cache", "Explain", "Review", "Settings", "Files", "Game tree"):
        open_tab(page, tab)
        expect(page.locator(".ttt-stale:visible")).to_have_count(0)
        assert root.evaluate(SIDEWAYS) == [], tab
    box, last = root.bounding_box(), cells.last.bounding_box()
    assert last["x"] + last["width"] <= box["x"] + box["width"]
    assert last["width"] > 50
    assert page.locator(".ttt-panels").bounding_box()["y"] > last["y"]

    touch = lab.context.new_cdp_session(page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    lab.printed("ui.controller.new_game(ttt.Rules(15).start())")
    expect(cells).to_have_count(225)
    assert cells.last.bounding_box()["width"] >= 34  # For a finger, so the board itself pans.
    cells.last.click()
    expect(cells.last).to_have_text("X")
    assert root.evaluate("root => root.scrollWidth <= root.clientWidth")
    lab.printed("ui.controller.set_player('O', 'human'); ui.controller.new_game()")
    lab.printed("ui.controller.move('a15')")
    expect(cells.nth(210)).to_be_in_viewport(ratio=0.9)  # It pans to a mark made out of sight.
    page.set_viewport_size({"width": 640, "height": 450})
    cells.first.click()
    expect(cells.first).to_have_text("O")
    lab.printed("ui.controller.move('o15')")
    expect(cells.last).to_be_in_viewport(ratio=0.9)  # And the page follows, for one who is playing.


def test_after_a_restart_the_board_keeps_its_look_and_says_what_to_do(lab):
    page, cells, _ = play(lab)
    cells.first.click()
    shows(cells, "X../.O./...")
    page.mouse.move(0, 0)  # The board scrolls into view, and a hovered cell shows a faint mark.
    places = """all => all.map(cell => [cell.offsetLeft - all[0].offsetLeft,
        cell.offsetTop - all[0].offsetTop, getComputedStyle(cell, "::before").height])"""
    before = cells.evaluate_all(places)
    page.evaluate(f"{KERNEL}.restart()")  # Awaited: a server that is stopped midway hangs.
    banner = page.locator(".ttt.jupyter-widgets-disconnected").evaluate(
        "root => getComputedStyle(root, '::before').content"
    )
    assert "Run this cell again" in banner
    assert cells.evaluate_all(places) == before


def test_a_list_in_settings_waits_for_enter_and_escape_leaves(lab):
    page, cells, _ = play(lab)
    open_tab(page, "Settings")
    boards = page.get_by_label("Board", exact=True)
    boards.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(cells).to_have_count(16)
    page.keyboard.type("3x4")
    page.keyboard.press("Escape")
    expect(boards).to_have_value("4x4")
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(1)
    page.keyboard.press("b")  # Jupyter's again: a new cell below.
    expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(2)
    assert lab.printed("print(ui.game.revision)") == "1"


def test_clicks_work_when_the_keyboard_helper_fails(lab):
    broken = "from ttt.widgets.keyboard import Keyboard\nKeyboard._esm = 'not javascript('"
    _, cells, _ = play(lab, before=broken)
    cells.first.click()
    shows(cells, "X../.O./...")


def test_two_boards_two_views_and_a_rerun(lab):
    page = lab.open(
        "import ttt\nui = ttt.play()\nui", "ttt.play(ui.game)", "ttt.play(2, o='human')"
    )
    page.set_viewport_size({"width": 1366, "height": 2400})
    cells = page.locator(".ttt-cell")
    expect(cells).to_have_count(22)
    cells.nth(9).click()
    shows(cells, "X../.O./..." * 2 + "../..")
    lab.command("notebook:run-all-cells")
    shows(cells, "." * 22)
    cells.nth(8).click()
    cells.nth(18).click()
    shows(cells, ".../.O./..X" * 2 + "X./..")


def test_a_burst_of_input_leaves_the_page_equal_to_the_model(lab):
    page, cells, status = play(lab, "o=slow", SLOW)
    open_tab(page, "Settings")
    chance = random.Random(0)
    for _ in range(200):
        action = chance.choices(["cell", "Undo", "Redo", "board"], [12, 3, 1, 2])[0]
        page.evaluate(
            """([action, roll]) => {
                const pick = items => items[Math.floor(roll * items.length)];
                const all = selector => [...document.querySelectorAll(selector)];
                if (action == "cell") return pick(all(".ttt-cell"))?.click();
                const tool = all(".ttt-tool").find(button => button.innerText == action);
                if (tool) return tool.click();
                const presets = all(".ttt select").find(s => s.innerText.includes("3x3x3"));
                presets.selectedIndex = pick([0, 1, 2, 3, 6]);
                presets.dispatchEvent(new Event("change", {bubbles: true}));
            }""",
            [action, chance.random()],
        )
        page.wait_for_timeout(10)
    settled, seen = None, ""
    while seen != settled or "None" not in seen:
        page.wait_for_timeout(1500)
        settled, seen = seen, lab.printed("print(ui.game.revision, ui.controller.thinking)")
    assert int(seen.split()[0]) > 20
    shows(cells, lab.printed("print(ui.game.position.text)"))
    expect(status).to_have_text(lab.printed("print(ui.status.value)"))
    preset = page.get_by_label("Board", exact=True)
    expect(preset).to_have_value(lab.printed("print(ui.settings.preset.value)"))


def test_the_board_opens_the_stepper_on_its_position(lab):
    page, _, _ = play(lab, 'ttt.Position.parse("XO./.X./..O")')
    press(page, "Step through the search")
    expect(page.locator(".ttt-sentence")).to_contain_text("MAX now has 5 moves")
    expect(page.locator(".ttt-sentence")).to_be_in_viewport()
    page.locator(".ttt-cell").nth(3).click()
    expect(page.get_by_text("The game has moved on")).to_be_visible()
    press(page, "Close the stepper")
    expect(page.locator(".ttt-stepper")).to_have_count(0)


def test_an_explanation_in_a_cell_keeps_its_boards_full_size(lab):
    page = lab.open("import ttt\nttt.analysis.explain(ttt.Position.parse('XO./.X./..O'), 'a2')")
    boards = page.locator(".jp-OutputArea img")
    expect(boards).to_have_count(3)
    for board in boards.all():
        expect(board).to_have_js_property("width", 114)


def test_kernel_interrupt_stops_solve(lab):
    page = lab.open(
        "import ttt\nttt.solve(ttt.Rules(5, 4).start())\nprint('go')\n"
        "ttt.solve(ttt.Rules(15, 5).start(), seconds=600)"
    )
    expect(page.locator(".jp-OutputArea-output")).to_have_text("go")
    page.wait_for_timeout(1000)
    lab.command("notebook:interrupt-kernel")
    expect(page.locator(".jp-OutputArea")).to_contain_text("KeyboardInterrupt")

"""The other games, gravity and pasted tables, on a real page."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import open_tab, play, press, shows

NIM = '''
from typing import NamedTuple
class Nim(NamedTuple):
    """Take one, two or three sticks. Whoever takes the last one wins."""
    sticks: int
    turn: str = "A"
    utility = -1
    is_over = property(lambda self: self.sticks == 0)
    moves = property(lambda self: range(1, min(3, self.sticks) + 1))
    def after(self, take):
        if self.sticks == 99 and take == 2:
            raise KeyError("<b>two</b>")
        return Nim(self.sticks - take, "B" if self.turn == "A" else "A")
    def __str__(self):
        return "|" * self.sticks + f"\\n{self.sticks} left"
def first(node):
    return list(node.moves)[0]
'''
PLAYABLE = ".ttt-cell.ttt-free:not(.ttt-shut)"


def made(page):
    return page.locator(".ttt-moves span")


def play_out(page, choose):
    """The human's moves, until the game is over. The opponent replies at once."""
    status = page.locator(".ttt-status")
    while "to move" in status.inner_text():
        before = made(page).count()
        choose()
        expect(made(page)).not_to_have_count(before)
        expect(status).not_to_contain_text("thinking")
    assert page.evaluate(
        "[...document.querySelectorAll('.ttt')].every(e => e.scrollWidth <= e.clientWidth)"
    )


@pytest.mark.parametrize("game", ["'ultimate'", "'disappearing'", "'wild'", "'notakto'", "Nim(9)"])
def test_a_game_to_its_end_by_mouse_and_by_keyboard(lab, game):
    page, _, status = play(lab, f"{game}, o=first", NIM)
    page.set_viewport_size({"width": 640, "height": 900})
    cells, moves = page.locator(PLAYABLE), page.locator(".ttt-choices .ttt-move:visible")

    def click():
        if game != "Nim(9)":
            cells.last.click()
        if game in ("'wild'", "Nim(9)"):
            moves.first.click()

    def type_it():
        if game != "Nim(9)":
            cells.last.focus()
            page.keyboard.press("Enter")
        if game == "Nim(9)":
            moves.first.focus()
        if game in ("'wild'", "Nim(9)"):
            expect(moves.first).to_be_focused()
            page.keyboard.press("Enter")

    expect(page.locator(".ttt-rules")).not_to_be_empty()
    play_out(page, click)
    by_mouse = made(page).all_inner_texts(), status.inner_text()
    press(page, "New game")
    expect(made(page)).to_have_count(0)
    expect(status).to_contain_text("to move")
    play_out(page, type_it)
    assert (made(page).all_inner_texts(), status.inner_text()) == by_mouse


def test_an_exception_is_shown_with_its_move_and_play_goes_on(lab):
    page, _, _ = play(lab, "Nim(99), o='human'", NIM)
    press(page, "2")
    expect(page.locator(".ttt-detail")).to_contain_text("the move 2, with KeyError: '<b>two</b>'")
    press(page, "3")
    expect(page.locator(".ttt-text")).to_contain_text("96 left")


def test_a_click_anywhere_in_a_column_drops_a_mark(lab):
    page, cells, _ = play(lab, "o='human'")
    open_tab(page, "Settings")
    page.get_by_label("Board", exact=True).select_option("Connect Four")
    expect(cells).to_have_count(42)
    cells.nth(3).hover()
    expect(page.locator(".ttt-lands[data-aimed]")).to_have_attribute(
        "title", "column 4, height 1: empty, filled next"
    )
    cells.nth(3).click()
    expect(cells.nth(38)).to_have_text("X")
    cells.nth(38).focus()
    page.keyboard.press("Enter")
    shows(cells, "." * 28 + "...O......X...")
    cells.nth(0).dblclick()
    cells.nth(6).click()
    shows(cells, "." * 28 + "...O...X..X..O")
    expect(page.locator(".ttt-moves")).to_contain_text("3. X column 1 4. O column 7")


@pytest.mark.parametrize("text", [".X./.O./.X.", "..X/.../...", "XO./.X./..O"])
def test_a_table_through_the_real_clipboard(lab, text):
    rows = ("".join(f"<td>{mark.strip('.')}</td>" for mark in row) for row in text.split("/"))
    table = f"<p>A puzzle</p><table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    page, cells, _ = play(lab, "o='human'")
    source = lab.context.new_page()
    source.set_content(table)
    source.evaluate("getSelection().selectAllChildren(document.body)")
    source.keyboard.press("Control+c")
    source.close()
    page.bring_to_front()
    open_tab(page, "Files")
    page.locator(".ttt-paste textarea").click()
    page.keyboard.press("Control+v")
    expect(page.get_by_text("The table is written out above")).to_be_visible()
    press(page, "Play from here")
    shows(cells, text)


def test_puzzles_by_mouse_and_by_keyboard(lab):
    page = lab.open("import ttt\nui = ttt.puzzles(count=2, seed=0)\nui")
    status, hinted = page.locator(".ttt-status"), page.locator(".ttt-hint")
    expect(status).to_contain_text("to move, and win in 3 plies")
    press(page, "Hint")
    expect(hinted).to_have_count(1)
    page.locator(".ttt-free:not(.ttt-hint)").first.click()
    expect(status).to_contain_text("No: ")
    expect(page.locator(".ttt-refutation img").first).to_be_visible()
    page.keyboard.press("u")
    for plies in ("3 plies", "1 ply"):
        expect(status).to_contain_text(plies)
        page.keyboard.press("h")
        hinted.focus()
        page.keyboard.press("Enter")
    expect(status).to_have_text("Solved")
    page.keyboard.press("n")
    expect(page.locator(".ttt-score b")).to_have_text(["2 of 2", "1", "0"])

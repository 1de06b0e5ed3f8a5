import pytest
from playwright.sync_api import expect

import ttt
from ttt.search import Tree

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
# C is filled in by a course that tests for the cut first, and D by one that updates first.
RIGHT = {
    "A": ["3", "3", "inf"],
    "B": ["3", "-inf", "3"],
    "C": ["<= 2", "3", "∞"],
    "D": ["2", "3", "2"],
}


@pytest.fixture(params=["live", "saved"])
def page(request, lab):
    if request.param == "live":
        page = lab.open(f"import ttt\nttt.quiz(ttt.search.Tree({TEXTBOOK}))", "# The next cell")
    else:
        ttt.quiz(Tree(TEXTBOOK)).save(lab.folder / "quiz.html")
        page = lab.context.new_page()
        page.route("file://**", lambda route: route.continue_())
        page.goto((lab.folder / "quiz.html").as_uri())
        page.locator("[name=clear]").click()  # It remembers the last test's answers.
    yield page
    assert lab.outside == []


def box(page, asked, name):
    return page.get_by_label(f"{asked} of {name}", exact=True)


def test_by_mouse_and_then_by_keyboard(page):
    marks, sentence = page.locator(".ttt-marks"), page.locator(".ttt-sentence")
    check = page.locator(".ttt-quiz").get_by_role("button", name="Check")
    for name, entries in RIGHT.items():
        for asked, entry in zip(["value", "α", "β"], entries, strict=True):
            box(page, asked, name).fill(entry)
    box(page, "value", "A").fill("14")
    box(page, "β", "B").fill("8")
    page.get_by_label("Strike out leaf 3 of C").click()
    page.get_by_label("Strike out leaf 3 of D").click()
    check.click()
    expect(marks).to_have_text("Values 3 of 4 · Windows 7 of 8 · Cuts 1 of 2, and 1 too many")
    expect(sentence).to_contain_text("First mistake: β at B is not 8. β is handed down as ∞")

    box(page, "value", "A").focus()
    keys = page.keyboard
    keys.press("Control+a")
    keys.type("3")
    for _ in range(6):  # α and β of A, then B's strike, value, α and β.
        keys.press("Tab")
    keys.type("6/2")
    keys.press("Enter")
    expect(sentence).to_contain_text("The branch to leaf 2 of C is pruned.")
    for presses in (9, 8):  # On to the second leaf of C, and then to the last of D.
        for _ in range(presses):
            keys.press("Tab")
        keys.press("Space")
    keys.press("Tab")
    keys.press("Enter")
    expect(marks).to_have_text("Values 4 of 4 · Windows 8 of 8 · Cuts 2 of 2")
    expect(sentence).to_have_text("All right.")


def test_a_wrong_answer_earns_nothing_and_gives_nothing_away(page):
    marks, sentence = page.locator(".ttt-marks"), page.locator(".ttt-sentence")
    for asked, entry in zip(["value", "α", "β"], ["<= 3", "-inf", "3"], strict=True):
        box(page, asked, "B").fill(entry)
    page.get_by_label("Strike out C", exact=True).click()
    page.locator("[name=check]").click()
    expect(sentence).to_contain_text("The value of B is exact, so it takes no ≤.")
    expect(marks).to_have_text("Values 0 of 4 · Windows 2 of 8 · Cuts 0 of 2, and 1 too many")
    expect(page.locator('button[data-mark="right"]')).to_have_count(0)
    page.locator("[name=clear]").click()
    expect(box(page, "β", "B")).to_have_value("")
    expect(page.locator('.ttt-quiz [aria-pressed="true"]')).to_have_count(0)

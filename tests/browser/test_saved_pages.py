"""The saved stepper and quiz where students open them: with scripts off, and in Firefox."""

import pytest
from playwright.sync_api import expect

import ttt
from tests.browser.firefox import FIREFOX, firefox
from ttt.search import Tree

TEXTBOOK = Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
VALUE_OF_A, STRIKE = '[aria-label="value of A"]', '[aria-label="Strike out leaf 2 of C"]'
MARKS = "Values 1 of 4 · Windows 0 of 8 · Cuts 1 of 2"


def save_both(folder):
    ttt.step_through(TEXTBOOK, prune=True).save(folder / "steps.html")
    ttt.quiz(TEXTBOOK).save(folder / "quiz.html")
    return (folder / "steps.html").as_uri(), (folder / "quiz.html").as_uri()


@pytest.mark.slow
def test_jupyterlabs_viewer_shows_the_start_and_then_all_once_it_is_trusted(lab):
    save_both(lab.folder)
    page = lab.visit("lab/tree/steps.html?reset")
    shown = page.frame_locator(".jp-HTMLViewer:not(.lm-mod-hidden) iframe")
    expect(shown.locator(".ttt-sentence")).to_contain_text("At the root")
    expect(shown.locator(".ttt-node")).to_have_count(13)
    expect(shown.get_by_text("Trust HTML")).to_be_visible()
    page.get_by_text("Trust HTML").click()
    expect(shown.get_by_text("Trust HTML")).to_be_hidden()
    shown.get_by_role("button", name="Forward").click()
    expect(shown.locator(".ttt-caption")).to_contain_text("Step 1 of")

    lab.command("docmanager:open", path="quiz.html")
    shown = page.get_by_role("tabpanel", name="quiz.html").frame_locator("iframe")
    expect(shown.get_by_text("Trust HTML")).to_be_visible()
    page.get_by_role("tabpanel", name="quiz.html").get_by_text("Trust HTML", exact=True).click()
    expect(shown.get_by_text("Trust HTML")).to_be_hidden()
    shown.locator(VALUE_OF_A).fill("3")
    shown.locator(STRIKE).click()
    shown.locator("[name=check]").click()
    expect(shown.locator(".ttt-marks")).to_have_text(MARKS)


def test_a_saved_quiz_outlasts_a_reload_and_keeps_to_itself(lab, tmp_path):
    _, quiz = save_both(tmp_path)
    ttt.quiz(Tree([[1, 2], [3, 4]])).save(tmp_path / "other.html")
    with lab.context.browser.new_context() as context:
        page = context.new_page()
        page.goto(quiz)
        page.locator(VALUE_OF_A).fill("3")
        page.locator(STRIKE).click()
        page.goto((tmp_path / "other.html").as_uri())
        expect(page.locator(VALUE_OF_A)).to_have_value("")
        page.goto(quiz)
        page.locator("[name=check]").click()
        expect(page.locator(".ttt-marks")).to_have_text(MARKS)


def test_no_entry_is_cut_short(lab, tmp_path):
    ttt.quiz(TEXTBOOK).save(tmp_path / "quiz.html")
    with lab.context.browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "quiz.html").as_uri())
        expect(page.locator(".ttt-quiz")).to_contain_text("fail-soft")
        box = page.locator(VALUE_OF_A)
        for typed in ("<= -100", "-infinity", ">= 1000/3", "88888"):
            box.fill(typed)
            box.blur()
            assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), typed


def test_the_boxes_of_a_pruned_node_do_not_show_by_going_unmarked(lab, tmp_path):
    ttt.quiz(Tree([5, [[1, 2], [3, 4]]])).save(tmp_path / "quiz.html")
    with lab.context.browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "quiz.html").as_uri())
        for box in page.locator("input").all():
            box.fill("99")
        page.locator("[name=check]").click()
        expect(page.locator('input[data-mark="wrong"]')).to_have_count(12)


@pytest.mark.slow
@pytest.mark.skipif(FIREFOX is None, reason="Firefox is not on PATH.")
def test_in_firefox(tmp_path):
    steps, quiz = save_both(tmp_path)
    with firefox() as browser:
        browser.call("Navigate", url=steps)
        assert browser.text(".ttt-no-scripts") == ""
        browser.click(".ttt-forward")
        browser.type(".ttt-stepper", "  ")
        assert browser.text(".ttt-caption").startswith("Step 3 of")
        browser.call("Navigate", url=quiz)
        browser.type(VALUE_OF_A, "3")
        browser.click(STRIKE)
        browser.call("Refresh")
        browser.click("[name=check]")
        assert browser.text(".ttt-marks") == MARKS

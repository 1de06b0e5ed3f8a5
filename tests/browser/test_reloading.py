"""Every widget still answers once the real notebook that holds it is saved and opened again."""

from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.browser.lab import KERNEL

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CELLS = "jupyterapp.shell.currentWidget.content.widgets"


def run_and_save(lab, name, *calls):
    """The whole notebook is there, so the page is as long. Only the widgets' cells are run."""
    notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code[1:]:
        if not any(call in cell.source for call in calls):
            cell.source = "\n".join(f"# {line}" for line in cell.source.splitlines())
    nbformat.write(notebook, lab.folder / name)
    page = lab.run_all(f"lab/tree/{name}?reset")
    page.wait_for_function(
        f"{CELLS}.findLast(cell => cell.model.type == 'code').model.executionCount"
    )
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    return page


def reload(lab):
    lab.page.reload()
    lab.page.wait_for_function(f"{KERNEL}?.connectionStatus == 'connected'")


def close_and_reopen(lab, name):
    lab.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    lab.page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    expect(lab.page.locator(".ttt")).to_have_count(0)
    lab.command("docmanager:open", path=name)
    lab.page.wait_for_function(f"{KERNEL}?.connectionStatus == 'connected'")


def scroll_to(page, call):
    """The widget that `call` made. It is restored while still off screen, as for a reader."""
    index = page.evaluate(
        f"""call => {CELLS}.findIndex(
            cell => cell.model.type == "code" && cell.model.sharedModel.source.includes(call))""",
        call,
    )
    page.wait_for_function(f"{CELLS}[{index}].outputArea?.node.querySelector('.ttt button')")
    page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({index})")
    return page.locator(f'.jp-Cell[data-windowed-list-index="{index}"] .ttt').first


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def check_the_tabs(board, file):
    signs = {
        "Cache": board.get_by_text("uses this board's cache"),
        "Explain": board.get_by_role("combobox", name="Explain"),
        "Review": board.locator(".ttt-review img"),
        "Settings": board.get_by_label("In a row"),
        "Game tree": board.locator(".ttt-node").first,
        "Files": board.get_by_label("File", exact=True),
    }
    for title, sign in signs.items():
        board.locator(".ttt-tab", has_text=title).click()
        expect(sign).to_be_visible()
        expect(board.get_by_role("tab", selected=True)).to_have_text(title)
    signs["Files"].fill(file)
    press(board, "Save")
    expect(board.get_by_text(f"Saved to {file}")).to_be_visible()


def test_the_board_and_its_tabs(lab):
    page = run_and_save(lab, "01_play.ipynb", "ttt.play(")
    reload(lab)
    board = scroll_to(page, "ttt.play(")
    board.locator(".ttt-cell").first.click()
    expect(board.locator(".ttt-cell.ttt-O")).to_have_count(1)
    check_the_tabs(board, "reloaded.json")

    close_and_reopen(lab, "01_play.ipynb")
    board = scroll_to(page, "ttt.play(")
    check_the_tabs(board, "reopened.json")
    board.get_by_role("tab", name="Files").press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(board.get_by_role("tab", selected=True)).to_have_text("Settings")
    page.keyboard.press("u")
    expect(board.locator(".ttt-cell.ttt-O")).to_have_count(0)


def test_the_stepper_and_the_quiz(lab):
    name = "03_pruning_and_caching.ipynb"
    page = run_and_save(lab, name, "ttt.step_through(tree", "ttt.quiz(")
    reload(lab)
    stepper = scroll_to(page, "ttt.step_through(tree")
    sentence = stepper.locator(".ttt-sentence")
    expect(sentence).not_to_be_empty()
    first = sentence.text_content()
    press(stepper, "Forward")
    expect(sentence).not_to_have_text(first)
    page.keyboard.press("ArrowLeft")
    expect(sentence).to_have_text(first)
    stepper.locator(".noUi-target").click()
    expect(sentence).not_to_have_text(first)

    quiz = scroll_to(page, "ttt.quiz(")
    quiz.get_by_label("value of A", exact=True).fill("6")
    press(quiz, "Check")
    expect(quiz.locator(".ttt-marks")).to_contain_text("1 of")


def test_the_explorer(lab):
    page = run_and_save(lab, "04_statistics.ipynb", "ttt.explore(")
    reload(lab)
    explorer = scroll_to(page, "ttt.explore(")
    press(explorer, "Numbers")
    expect(explorer.locator("table")).to_contain_text("131,184")
    explorer.get_by_label("Board").select_option(label="2x3 k=3")
    explorer.get_by_label("Misère").check()
    expect(explorer.locator("code").first).to_contain_text("2x3 k=3 mis")

"""What a person does and sees at a board in the browser."""

from playwright.sync_api import expect


def play(lab, arguments="", before=""):
    page = lab.open(f"import ttt\n{before}\nui = ttt.play({arguments})\nui")
    expect(page.locator(".ttt-status")).to_be_visible()
    return page, page.locator(".ttt-cell"), page.locator(".ttt-status")


def shows(cells, text):
    expect(cells).to_have_text([mark.strip(".") for mark in text.replace("/", "")])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.locator(".ttt-tab", has_text=name).click()


SIDEWAYS = """root => [root, ...root.querySelectorAll(".widget-box")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.className)"""

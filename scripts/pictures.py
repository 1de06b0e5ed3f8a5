"""Take the manual's screenshots in a real JupyterLab. Usage: python -m scripts.pictures"""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import Lab, running

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SCENES = {
    "play": ("Light", "ui = ttt.play(ttt.Game(moves=[0, 4, 8, 1]))\nui.values.value = True"),
    "cube": (
        "Dark",
        'ui = ttt.play(ttt.Game(ttt.Rules("3x3x3").start(), [13, 0, 4, 22]))\n'
        "ui.tabs.selected_index = 2",
    ),
    "stepper": (
        "Light",
        "ui = ttt.step_through(ttt.search.Tree.random(3, 3, seed=4), prune=True)\nui.go_to(12)",
    ),
    "puzzles": ("Light", "ui = ttt.puzzles('connect four', seed=1)"),
    "tree": ("Light", "ui = ttt.play(ttt.Game(moves='a1 b2 c3 b1'))"),
    "tune": (
        "Light",
        "from ttt.board.threats import gaps\n"
        "def balance(missing):\n"
        "    def feature(at):\n"
        "        x, o = (len(gaps(at, side, missing)) for side in 'XO')\n"
        "        return x - o if at.turn == 'X' else o - x\n"
        "    return feature\n"
        "features = {'ones': balance(3), 'twos': balance(2), 'threes': balance(1)}\n"
        "ui = ttt.tune(features, 'connect four')\n"
        "ui.sliders['twos'].value, ui.sliders['threes'].value = 5, 15",
    ),
    "quiz": ("Light", "ui = ttt.quiz(ttt.search.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))"),
}


def shoot(lab: Lab, name: str, theme: str, code: str) -> None:
    page = lab.open(f"import ttt\n{code}\nui")
    page.set_viewport_size({"width": 1366, "height": 768 if name == "stepper" else 1500})
    lab.theme(theme)
    if name == "puzzles":  # A wrong move, for its refutation.
        page.get_by_role("button", name="Hint").click()
        page.wait_for_selector(".ttt-hint")
        page.locator(".ttt-lands:not(.ttt-hint)").first.click()
        page.mouse.move(0, 0)
    expect(page.locator(".ttt :is(img, .ttt-node):visible").first).to_be_visible()
    if name == "tree":
        page.locator('.ttt-node[data-moves="2"]').click()
    if name == "tune":
        expect(page.locator(".ttt-code")).to_contain_text("15.0")
        page.locator(".ttt-blunder button").nth(1).click()
        expect(page.locator(".ttt-detail")).to_be_visible()
    if name == "quiz":
        for box, entry in {"value of B": "3", "α of B": "-inf", "β of B": "8"}.items():
            page.get_by_label(box).fill(entry)
        page.get_by_label("Strike out leaf 3 of C").click()
        page.locator(".ttt").get_by_role("button", name="Check").click()
    page.wait_for_timeout(1000)
    page.locator(".ttt-panels" if name == "tree" else ".ttt").screenshot(
        path=FOLDER / f"{name}.png"
    )


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with running() as started:
        for scene, (colours, source) in SCENES.items():
            shoot(started, scene, colours, source)

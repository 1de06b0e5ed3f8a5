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
        'ui = ttt.step_through(ttt.Position.parse("XOX/.O./.X."), prune=True)\nui.go_to(18)',
    ),
}


def shoot(lab: Lab, name: str, theme: str, code: str) -> None:
    page = lab.open(f"import ttt\n{code}\nui")
    page.set_viewport_size({"width": 1366, "height": 1100})
    lab.theme(theme)
    expect(page.locator(".ttt img:visible").first).to_be_visible()
    page.wait_for_timeout(1000)
    page.locator(".ttt").screenshot(path=FOLDER / f"{name}.png")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with running() as started:
        for scene, (colours, source) in SCENES.items():
            shoot(started, scene, colours, source)

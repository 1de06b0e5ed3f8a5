"""The stepper in JupyterLab, and on a saved page."""

import pytest
from playwright.sync_api import expect

import ttt
from ttt.search import Tree

LEAVES_27 = "ttt.search.Tree.random(3, 3, seed=4)"
# The smallest text as it is drawn, and how many pixels are out of the window or scrolled away.
MEASURE = """root => {
    const shown = [root, ...root.querySelectorAll("*")].filter(one => one.getClientRects().length);
    const sizes = shown
        .filter(each => [...each.childNodes].some(node => node.nodeType == 3 && node.data.trim()))
        .map(each => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1));
    const box = root.getBoundingClientRect();
    const hidden = [root, ...root.querySelectorAll(".ttt-scene, .ttt-stage")].flatMap(
        each => [each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth]);
    const outside = [-box.top, box.bottom - innerHeight, box.right - innerWidth];
    return {text: Math.min(...sizes), lost: Math.max(...hidden, ...outside), height: box.height};
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check_that_it_fits(page):
    found = page.locator(".ttt-stepper").evaluate(MEASURE)
    assert found["text"] >= 13.99
    assert found["lost"] <= 1
    return found


@pytest.fixture
def offline(lab):
    """A page at 1280x720 with no network, and all that it asks for."""
    context = lab.context.browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    page, asked = context.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", asked.append)
    yield page, asked
    context.close()


def test_the_stepper(lab):
    tree = "ttt.search.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])"
    page = lab.open(f"import ttt\nttt.step_through({tree})")
    sentence = page.locator(".ttt-sentence")
    page.get_by_label("Pruning").check()
    expect(page.locator(".ttt-lit")).to_have_text("function VALUE(node, α, β)")
    for name in ["Forward", "Step over", "Forward", "Forward", "Forward"]:
        press(page, name)
    expect(sentence).to_contain_text("the other 2 moves are pruned")
    expect(page.locator(".ttt-lit")).to_contain_text("if α ≥ β")
    press(page, "Back")
    expect(sentence).to_contain_text("a leaf worth 2")
    page.locator(".ttt-slider .noUi-handle").press("Home")
    expect(sentence).to_contain_text("At the root")
    for key in ["PageDown", "ArrowRight", "ArrowDown", "PageUp", "PageDown", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.locator(".ttt-caption")).to_contain_text("Step 2 of")
    page.keyboard.press("End")
    expect(sentence).to_contain_text("worth 3 to MAX")
    press(page, "Back")
    press(page, "Back")
    expect(sentence).not_to_contain_text("worth 3 to MAX")
    press(page, "Play")
    expect(sentence).to_contain_text("worth 3 to MAX")
    expect(page.locator(".ttt-counters")).to_contain_text("11visits")


def test_it_fits_a_small_laptop_and_grows(lab):
    page = lab.open(f"import ttt\nttt.step_through({LEAVES_27}, prune=True)")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.wait_for_function("document.querySelector('.jp-LabShell').clientHeight == 768")
    page.locator(".ttt-scene").click()
    page.keyboard.press("PageDown")
    expect(page.locator(".ttt-caption")).to_contain_text("Step 1 of")
    page.locator(".ttt-stepper").evaluate("root => root.scrollIntoView()")
    expect(page.get_by_text("The game has moved on")).to_be_hidden()
    small = check_that_it_fits(page)
    assert small["height"] <= page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    page.set_viewport_size({"width": 1920, "height": 1080})
    press(page, "Full screen")
    page.wait_for_function("document.fullscreenElement?.matches('.ttt-stepper')")
    assert check_that_it_fits(page)["text"] > 1.3 * small["text"]


@pytest.mark.slow
def test_a_tall_tree_fits_too_and_space_steps_in_full_screen(lab):
    leaves = Tree.random(4, 2, seed=1).tolist()
    tree = f"ttt.search.Tree({leaves}, turns=('MAX', 'CHANCE', 'MIN'))"
    page = lab.open(f"import ttt\nttt.step_through({tree}, prune=True)")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.wait_for_function("document.querySelector('.jp-LabShell').clientHeight == 768")
    page.locator(".ttt-scene").click()
    for _ in range(2):  # Without the file browser, and with it.
        page.locator(".ttt-stepper").evaluate("root => root.scrollIntoView()")
        check_that_it_fits(page)
        page.evaluate("jupyterapp.shell.expandLeft()")
        page.wait_for_function("document.querySelector('.ttt-stage').clientWidth < 1000")
    press(page, "Full screen")
    page.wait_for_function("document.fullscreenElement?.matches(':focus')")
    for key in ["Space", "Space", "Space", "Shift+Space"]:
        page.keyboard.press(key)
    expect(page.locator(".ttt-caption")).to_contain_text("Step 2 of")
    press(page, "Back")
    expect(page.locator(".ttt-stepper")).to_be_focused()
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    expect(page.locator(".ttt-caption")).to_contain_text("Step 3 of")
    page.get_by_role("button", name="Back", exact=True).press("Space")  # As after Tab.
    expect(page.locator(".ttt-caption")).to_contain_text("Step 2 of")
    assert page.evaluate("Boolean(document.fullscreenElement)")


def test_a_saved_page_steps_offline_and_is_whole_on_the_screen(offline, tmp_path):
    (page, asked), path = offline, tmp_path / "search.html"
    stepper = ttt.step_through(Tree.random(3, 3, seed=4), prune=True)
    stepper.save(path)
    page.goto(path.as_uri())
    for step in range(len(stepper.story)):
        expect(page.locator(".ttt-sentence")).to_have_text(stepper.story[step].sentence)
        check_that_it_fits(page)
        page.keyboard.press("PageDown")
    expect(page.locator(".ttt-node")).to_have_count(40)
    page.keyboard.press("Home")
    for name in ["Forward", "Forward", "Back", "Step over"]:
        press(page, name)
    expect(page.locator(".ttt-sentence")).to_contain_text("backs up from branch 1 (B) to A")
    page.locator(".ttt-slider").fill(str(len(stepper.story) - 1))
    expect(page.locator(".ttt-sentence")).to_contain_text("The search is done")
    assert asked == [path.as_uri()]


def test_32_leaves_are_whole_on_a_saved_page(offline, tmp_path):
    (page, _), path = offline, tmp_path / "search.html"
    ttt.step_through(Tree.random(5, 2, seed=1), prune=True).save(path)
    page.goto(path.as_uri())
    page.keyboard.press("End")
    expect(page.locator(".ttt-node")).to_have_count(63)
    for width, height in [(1280, 720), (1024, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".ttt-stepper").evaluate(MEASURE)["lost"] <= 1


def test_the_lit_line_stays_in_a_small_window(lab):
    root = "ttt.Rules((6, 7), 4, gravity=True).start()"
    page = lab.open(f"import ttt\nttt.step_through({root}, prune=True, depth=2, deepen=True)")
    press(page, "Next depth")
    expect(page.locator(".ttt-lit")).to_contain_text("for depth limit")
    page.keyboard.press("End")
    expect(page.locator(".ttt-lit")).to_contain_text("return best")
    for width in (1024, 800, 520):  # 800 leaves it as much as 1024 with the file browser open.
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_function(f"document.querySelector('.jp-LabShell').clientWidth == {width}")
        page.locator(".ttt-stepper").evaluate("root => root.scrollIntoView()")
        for part in (".ttt-lit", ".ttt-sentence", '[data-look="current"]'):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


def test_on_a_phone_a_long_verdict_is_whole_and_the_tree_can_be_read(offline, tmp_path):
    def value(node):
        if node.is_over:
            return {"X": -1, "O": 1, None: 0}[node.winner]
        return (max if node.turn == "X" else min)(value(node.after(m)) for m in node.moves)

    (page, _), path = offline, tmp_path / "search.html"
    ttt.step_through(ttt.search.follow(value, ttt.Position.parse("XOX/OX./O.."))).save(path)
    page.set_viewport_size({"width": 320, "height": 540})
    page.goto(path.as_uri())
    press(page, "First mistake")
    sentence = page.locator(".ttt-sentence")
    expect(sentence).to_contain_text("As scores for O")
    assert sentence.evaluate("box => box.scrollHeight <= box.clientHeight")
    assert page.locator(".ttt-stepper").evaluate(MEASURE)["text"] >= 11.9


def test_names_stay_text_on_a_saved_page(offline, tmp_path):
    (page, asked), path = offline, tmp_path / "a & b.html"
    name = "</script><b>&"
    ttt.step_through(Tree({"name": name, "children": [1, 2]})).save(path)
    page.goto(path.as_uri())
    expect(page.locator(".ttt-sentence")).to_contain_text(name)
    expect(page.locator('.ttt-node[data-moves=""]')).to_contain_text(name)
    assert (page.title(), len(asked)) == ("a & b", 1)

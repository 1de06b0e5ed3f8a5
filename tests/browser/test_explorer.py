from playwright.sync_api import expect


def test_the_plot_follows_the_controls(lab):
    page = lab.open("import ttt\nttt.explore()")
    explorer = page.locator(".ttt-explorer")
    note, picture = explorer.locator(".ttt-note"), explorer.locator("img")
    code, table = explorer.locator("code").first, explorer.locator("table")
    expect(code).to_contain_text('census("3x3 k=3"), "games"')
    expect(table).to_be_hidden()
    explorer.get_by_role("button", name="Numbers").click()
    expect(table).to_contain_text("131,184")
    before = picture.get_attribute("src")

    explorer.get_by_label("Plot", exact=True).select_option(label="Exact entries and bounds")
    explorer.get_by_label("Prune").check()
    expect(code).to_contain_text('cache_profile("3x3 k=3", prune=True), "entries"')
    expect(picture).to_be_visible()
    assert picture.get_attribute("src") != before

    explorer.get_by_label("Prune").uncheck()
    explorer.get_by_label("Board").select_option(label="4x4 k=4")
    expect(note).to_contain_text("too large")
    expect(picture).to_be_hidden()

    # To Jupyter, 3 makes a cell a heading and x cuts it.
    explorer.get_by_label("Plot", exact=True).select_option(label="Positions by ply")
    explorer.get_by_label("Board").press_sequentially("3x4")
    expect(code).to_contain_text('census("3x4 k=3")')
    assert lab.outside == []


def test_a_cell_figure_follows_the_theme(lab):
    page = lab.open("import ttt\nttt.plots.census(ttt.analysis.census(2));")
    figure = page.locator("img.ttt-figure")
    expect(figure).to_have_css("filter", "none")
    lab.theme("Dark")
    expect(figure).not_to_have_css("filter", "none")
    lab.theme("Light")


def test_the_workbench_by_keyboard(lab):
    features = '{"lines": ttt.search.open_lines, "marks": lambda position: position.ply}'
    page = lab.open(f"import ttt\nttt.tune({features}, sample=100)")
    bench = page.locator(".ttt-tuning")
    rate, code = bench.locator(".ttt-rate"), bench.locator("code")
    expect(code).to_contain_text('"lines": 1.0')
    before = rate.inner_text()
    for _ in range(8):
        bench.get_by_role("slider", name="lines").press("ArrowLeft")
    expect(code).to_contain_text('"lines": -')
    assert rate.inner_text() != before

    bench.get_by_role("button", name="to move").first.press("Enter")
    expect(bench).to_contain_text("Chosen:")
    bench.get_by_role("button", name="Fit").press("Enter")
    expect(bench).to_contain_text("that it was not fitted to")
    expect(code).not_to_contain_text('"lines": -')

    bench.get_by_role("button", name="Play against it").press("Enter")
    bench.locator(".ttt-cell").first.press("Enter")
    expect(bench.locator('.ttt-cell[title*="O"]')).to_have_count(1)

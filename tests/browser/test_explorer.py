from playwright.sync_api import expect


def test_the_plot_follows_the_controls(lab):
    page = lab.open("from ttt.widgets.explorer import explore\nexplore()")
    explorer = page.locator(".ttt-explorer")
    note, picture = explorer.locator(".ttt-note"), explorer.locator("img")
    expect(note).to_contain_text("first search: 3x3 k=3")
    before = picture.get_attribute("src")

    explorer.get_by_label("Prune").check()
    explorer.get_by_label("Plot", exact=True).select_option(label="Exact entries and bounds")
    expect(note).to_contain_text("Exact entries and bounds: 3x3 k=3, prune")
    expect(picture).to_be_visible()
    assert picture.get_attribute("src") != before

    explorer.get_by_label("Prune").uncheck()
    explorer.get_by_label("Board").select_option(label="4x4 k=4")
    expect(note).to_contain_text("too large")
    expect(picture).to_be_hidden()
    assert lab.outside == []

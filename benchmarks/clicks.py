"""Timing a click in the page, and the bare button that it is held against."""

CLICK_TARGET = 2.5  # Times the bare button. Runs of the same code range from 1.5 to 2.1.
BARE_BUTTON = """
import ipywidgets
bare = ipywidgets.Button(description="0").add_class("bare")
bare.on_click(lambda _: setattr(bare, "description", str(int(bare.description) + 1)))
bare
"""
# From the click until the watched elements' text changes, timed in the page.
ROUND_TRIP = """([clicked, watched]) => new Promise(resolve => {
    const read = () => [...document.querySelectorAll(watched)].map(e => e.textContent).join();
    const before = read(), began = performance.now();
    const observer = new MutationObserver(() => {
        if (read() == before) return;
        observer.disconnect();
        resolve((performance.now() - began) / 1000);
    });
    observer.observe(document.body, {subtree: true, childList: true, attributes: true});
    document.querySelector(clicked).click();
})"""

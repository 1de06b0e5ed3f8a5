"""Against a stand-in for Colab, which marks only `display_data`, and not a cell's last value."""

import sys
from types import SimpleNamespace

import pytest
from IPython.core.formatters import DisplayFormatter

import ttt

VIEW = "application/vnd.jupyter.widget-view+json"
MANAGER = "https://colab.invalid/manager.js"
WIDGETS = {
    "play": ttt.play,
    "step_through": lambda: ttt.step_through(ttt.search.Tree([[3, 12], [2, 4]])),
    "quiz": lambda: ttt.quiz(ttt.search.Tree([[3, 12], [2, 4]])),
    "explore": lambda: ttt.explore(2),
}


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_that_ends_a_cell_asks_for_colabs_widget_manager(name, monkeypatch):
    widget = WIDGETS[name]()
    elsewhere, metadata = DisplayFormatter().format(widget)
    assert VIEW not in metadata

    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url=MANAGER)
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    data, metadata = DisplayFormatter().format(widget)  # As for an `execute_result`.
    assert metadata[VIEW] == {"colab": {"custom_widget_manager": {"url": MANAGER}}}
    assert (data[VIEW]["model_id"], set(data)) == (widget.model_id, set(elsewhere))
    widget.close()

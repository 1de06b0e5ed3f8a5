"""A widget whose view is a script of ours.

anywidget gives a model two seconds to load its script. On a busy machine that can fail. The script
still runs, but for the rest of its life that model drops every message from the kernel. So here an
anywidget only starts the script, and traits and messages belong to a plain box, which hears all.
"""

from typing import Any, ClassVar

import anywidget
import ipywidgets as widgets
import traitlets

from ttt.widgets import parts

START = """
export default {
  async render({ model, el }) {
    return render({ model: await model.widget_manager.get_model(model.get("owner")), el });
  },
};
"""


class Scripted(widgets.Box):
    """`script` names a file in this package that defines `render({ model, el })`.

    `model` is this widget. What `render` returns is called when the view goes, and has to take
    off whatever listens to `model`.
    """

    script: ClassVar[str]

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        starter = _Starter(_esm=parts.asset(self.script) + START, owner=self.model_id)
        self.children = [starter]


class _Starter(anywidget.AnyWidget):
    _esm = traitlets.Unicode().tag(sync=True)
    owner = traitlets.Unicode().tag(sync=True)

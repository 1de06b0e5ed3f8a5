"""The invisible helper that handles keys in the browser."""

import anywidget
import traitlets

from ttt.widgets import parts


class Keyboard(anywidget.AnyWidget):
    """Serves the widget that holds it. It sends a key's command, "seen" or a pasted table.

    It only ever sends, and reads what it needs from the page. An anywidget whose script takes over
    two seconds to load still runs, but never hears from the kernel again.
    """

    _esm = parts.asset("keyboard.js")
    width = traitlets.Int(0).tag(sync=True)  # Of the whole widget, in pixels; 0 until it is shown.
    views = traitlets.Int(0).tag(sync=True)  # Where it is shown. A closed page stays counted.

"""Running a release's notebook cells, and reading off what they print."""

import json
import os
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from tests.cases import DATA


def lessons_of(release):
    return json.loads((DATA / f"lessons-{release}.json").read_text(encoding="utf-8"))


def printed_by(cells):
    """The text of each cell's output. Pictures and widgets are left out."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    quiet = {**os.environ, "TQDM_DISABLE": "1", "PYTHONHASHSEED": "0"}
    with TemporaryDirectory() as folder:
        NotebookClient(notebook, kernel_name="python3").execute(cwd=folder, env=quiet)
    return ["".join(map(_text_of, cell.outputs)) for cell in notebook.cells]


def _text_of(output):
    if output.output_type == "stream":
        return output.text if output.name == "stdout" else ""
    is_visual = any(kind.startswith(("image/png", "application/")) for kind in output.data)
    text = output.data.get("text/plain", "")
    is_a_cleared_bar = not text
    return "" if is_visual or is_a_cleared_bar or text.startswith("<Axes") else text + "\n"

import nbformat
import pytest
from nbclient import NotebookClient

from ttt.analysis import odds
from ttt.work import counting


def test_a_short_job_shows_no_bar_and_a_long_one_does(capsys, monkeypatch):
    monkeypatch.setattr(counting, "QUIET_SECONDS", 3600)
    odds("random", "random")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(counting, "QUIET_SECONDS", 0)
    odds("random", "random")
    assert "Exact odds" in capsys.readouterr().err


@pytest.mark.slow
def test_a_bar_leaves_nothing_in_a_saved_notebook():
    code = "import ttt; ttt.work.counting.QUIET_SECONDS = 0"
    code += "; result = ttt.analysis.odds('medium', 'easy')"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(notebook, kernel_name="python3").execute()
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{}]

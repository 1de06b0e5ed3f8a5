from pathlib import Path

import pytest

from ttt.classroom.roster import open_roster
from ttt.classroom.running.modules import CS50_FUNCTIONS as FUNCTIONS


@pytest.fixture
def find(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))

    def find(*sources, layout=None):
        with open_roster(sources, list(FUNCTIONS), layout) as roster:
            found = roster.submissions
        assert len({each.student for each in found}) == len(found)
        return {each.student: each.problem or Path(each.name).name for each in found}

    return find

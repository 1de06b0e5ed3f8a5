from pathlib import Path

import pytest

from tests.classroom.downloads import HELPER, OTHER, USES_HELPER, WORK, notebook, write, zipped
from ttt.classroom.roster import entries, open_roster
from ttt.classroom.running.modules import CS50_FUNCTIONS as FUNCTIONS

RUNNER = "import pygame\nimport tictactoe as ttt\nplayer = None\n"


# Each file, and after the colon the student for whom it is the one to grade.
LAYOUTS = {
    "Canvas": {
        "studenta_LATE_12_345_tictactoe-1.py:studenta_12": USES_HELPER,
        "studenta_LATE_12_346_helper-1.py": HELPER,
        "studenta_12_347_runner.py": RUNNER,
        "studenta_13_348_tictactoe.py:studenta_13": WORK,
        "studentb_14_349_week 3.ipynb:studentb_14": notebook("%%time\n" + WORK),
    },
    "Moodle": {
        "Student A_11_assignsubmission_file_/tictactoe.py:Student A_11": WORK,
        "Student B_12_assignsubmission_file_tictactoe.py:Student B_12": WORK,
        "Student B_12_assignsubmission_onlinetext_/onlinetext.html": "",
    },
    "Blackboard": {
        "Lab_a1_attempt_2026-01-02-10-00-00_tictactoe.py:Lab_a1": WORK,
        "Lab_a1_attempt_2026-01-02-10-00-00.txt": "",
        "Lab_b2_attempt_2026-01-02-11-00-00_tictactoe.py:Lab_b2": WORK,
    },
    "Brightspace": {
        "1-9 - Student A - Jan 2, 2026 1000 AM - tictactoe.py:1-9 - Student A": USES_HELPER,
        "1-9 - Student A - Jan 2, 2026 1000 AM - helper.py": HELPER,
        "2-9 - Student B - Jan 2, 2026 1100 AM - tictactoe.py:2-9 - Student B": WORK,
        "index.html": "",
    },
    "Canvas, with files sent again": {
        "a_1_5_lab-3.py": WORK,
        "a_1_9_lab-3-1.py:a_1": OTHER,
        "b_2_6_search_lab (1).py": WORK,
        "b_2_8_search_lab (1)-1.py:b_2": OTHER,
    },
    "a Canvas quiz": {
        "name11_question_501_7_bot.py": WORK,
        "name11_question_501_10_bot-1.py:name11": OTHER,
        "name11_question_502_8_notes.txt": "",
        "other12_question_501_9_bot.py:other12": WORK,
    },
    "Moodle's teams": {
        "Default group_assignsubmission_file_bot.py:Default group": WORK,
        "Default group_assignsubmission_file_notes.txt": "",
        "Team_2_assignsubmission_file_bot.py:Team_2": WORK,
    },
    "Brightspace, with no space before the date": {
        "1-6 - N01 - Marker One- 30 September, 2024 926 PM - bot.py": WORK,
        "1-6 - N01 - Marker One- 2 October, 2024 926 AM - bot.py:1-6 - N01 - Marker One": OTHER,
        "2-6 - Junior Two-B- 9 May, 2024 1126 AM - lab 3 - 2024 5 1.py": WORK,
        "2-6 - Junior Two-B- 9 May, 2024 1226 PM - lab 3 - 2024 5 1.py:2-6 - Junior Two-B": OTHER,
        "3-6 - s.2024 - Three - Sep 24, 2024 926 PM - bot.py:3-6 - s.2024 - Three": WORK,
    },
    "plain names": {"a.py:a": "import tools\n" + WORK, "b.py:b": WORK, "tools.py": "N = 3"},
    "a folder each, wrapped": {
        "export/a/tictactoe.py:a": USES_HELPER,
        "export/a/helper.py": HELPER,
        "export/a/runner.py": RUNNER,
        "export/a/test_it.py": "from tictactoe import minimax",
        "export/b/x/y/z/game.py:b": "\ufeff" + WORK.replace("\n", "\r\n"),
        "export/b/x/y/z/game_copy.py": "\ufeff" + WORK.replace("\n", "\r\n"),
        "export/c/work.ipynb:c": notebook("!pip install numpy", WORK),
        "export/c/.ipynb_checkpoints/work-checkpoint.ipynb": notebook(OTHER),
        "export/d/game.py:d": "from search import minimax\n" + HELPER,
        "export/d/search.py": "def minimax(board): ...",
        "export/submission_metadata.yml": "",
        "__MACOSX/export/a/._tictactoe.py": "\0",
        ".DS_Store": "",
    },
    "sections": {f"{s}/{n}/tictactoe.py:{s}/{n}": WORK for s in ("am", "pm") for n in "ab"},
    "one student": {"a/project/tictactoe.py:class": WORK, "a/project/runner.py": RUNNER},
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("source", ["class", "class.zip", "class/**/*"])
def test_each_layout_gives_each_student_their_file(find, layout, source):
    files = {name.split(":")[0]: content for name, content in LAYOUTS[layout].items()}
    write(files, "class")
    zipped(files)
    graded = (name.split(":") for name in LAYOUTS[layout] if ":" in name)
    assert find(source) == {student: Path(name).name for name, student in graded}


@pytest.mark.parametrize("source", ["class", "class/*", "class/**/*.py"])
def test_nothing_gradable_and_two_candidates_get_rows(find, source):
    write({"a/t.py": WORK, "b/essay.pdf": "", "c/t.py": WORK, "c/old/t.py": OTHER}, "class")
    Path("class/d").mkdir()
    found = find(source)
    assert list(found) == ["a", "b", "c", "d"]
    assert "nothing gradable" in found["b"] and "essay.pdf" in found["b"]
    assert "2 candidates" in found["c"] and str(Path("c/old/t.py")) in found["c"]
    assert "in its folder" in found["d"]


def test_a_pattern_settles_two_candidates(find):
    write({"a/x/final.py": WORK, "a/x/draft.py": OTHER, "b/final.py": WORK}, "class")
    assert find("class/**/final.py") == {"a": "final.py", "b": "final.py"}


def test_students_own_zips_and_backslashes(find):
    own = Path(zipped({"project\\tictactoe.py": WORK}, "own.zip")).read_bytes()
    found = find(zipped({"a_1_2_work.zip": own, "b_3_4_work.zip": own[:30]}))
    assert found["a_1"] == "tictactoe.py" and "could not be opened" in found["b_3"]


def test_a_zip_stays_in_its_folder(find, tmp_path):
    download = zipped({"../../a.py": WORK, f"{tmp_path}/b.py": WORK, "..\\..\\c.py": WORK})
    with open_roster([download], ["minimax"]):
        assert {path.name for path in tmp_path.iterdir()} == {"scratch", "class.zip"}
        assert len(list(tmp_path.glob("scratch/*/*/**/*.py"))) == 3


def test_a_zip_past_the_limit_is_not_unpacked(find, monkeypatch):
    monkeypatch.setattr(entries, "MAX_FILES", 3)
    with pytest.raises(ValueError, match="over 3 files"):
        find(zipped({f"{name}.py": WORK for name in "abcd"}))
    assert not list(Path().rglob("*.py"))


def test_a_script_that_uses_the_work_is_not_graded_in_its_place(find):
    whole = "".join(f"def {name}(): ...\n" for name in FUNCTIONS)
    write(
        {"a/tictactoe.py": whole, "a/play.py": "from tictactoe import minimax\nplayer = 'X'"}, "c"
    )
    write({"b/tictactoe.py": whole, "b/gui.py": "import tictactoe\ndef minimax(): ..."}, "c")
    found = find("c")
    assert found["a"] == "tictactoe.py"
    assert "2 candidates" in found["b"]


def test_named_students_in_small_sections_each_get_a_row(find):
    for section in ("s1", "s2"):
        files = {"A_1_assignsubmission_file_/t.py": WORK, "B_2_assignsubmission_file_/t.pdf": ""}
        write(files, f"class/{section}")
    assert list(find("class")) == ["s1/A_1", "s1/B_2", "s2/A_1", "s2/B_2"]

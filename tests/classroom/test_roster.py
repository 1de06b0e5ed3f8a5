"""Nobody is lost: each student gets one row, and each file is accounted for."""

import tempfile
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.downloads import HELPER, OTHER, USES_HELPER, WORK, write, zipped
from ttt.checks import AmbiguousError
from ttt.classroom.roster import open_roster
from ttt.classroom.running.modules import CS50_FUNCTIONS
from ttt.cli import main

NAMES = ["alice", "bob", "zoë", "lab", "src", "o'neil", "王", "copy", "x_1", "late"]
TITLE = "Lab 3 Adversarial search and tic-tac-toe with minimax and alpha-beta pruning"
# From a student's name and number, an attempt and a file, to its path in the download.
LAYOUTS = {
    "canvas": lambda who, n, at, file: (
        f"{who.replace('_', '')}_{'LATE_' * at}{n}_{n}{at}{len(file)}_"  # It runs a name together.
        + (file.replace(".", "-1.") if at else file)
    ),
    "anonymous": lambda who, n, at, file: (
        f"anon_aB{n}_{n}{at}{len(file)}_{file.replace('.', '-1.') if at else file}"
    ),
    "moodle": lambda who, n, at, file: f"{who}_{n}_assignsubmission_file_/{file}",
    "blackboard": lambda who, n, at, file: (
        f"{TITLE}_{who}{n}_Tentative_2026-01-0{at + 1}-10-00-00_{file}"
    ),
    "brightspace": lambda who, n, at, file: f"{n}-25 - {who} - Sep {at + 1}, 2026 926 PM/{file}",
    "gradescope": lambda who, n, at, file: f"assignment_77_export/submission_{n}/{file}",
    "folders": lambda who, n, at, file: f"{who}{n}/{file}",
    "numbered folders": lambda who, n, at, file: f"lab_3_{n}_{who}/{file}",
    "sections": lambda who, n, at, file: f"{'late' if n % 3 == 0 else 'on_time'}/{who}{n}/{file}",
    "files": lambda who, n, at, file: f"lab_3_{n}_{who}{Path(file).suffix}",
}
HAS_ATTEMPTS = ("canvas", "anonymous", "blackboard", "brightspace")
HAND_INS = [
    {"tictactoe.py": WORK},
    {"tictactoe.py": "import math  # with help from bob\n" + WORK},
    {"game.py": USES_HELPER, "helper.py": HELPER},
    {"essay.docx": ""},
    {"tictactoe.py": WORK, "notes.txt": ""},
]


@settings(max_examples=300)
@given(
    st.sampled_from(list(LAYOUTS)),
    st.lists(
        st.tuples(st.sampled_from(NAMES), st.sampled_from(HAND_INS), st.booleans()),
        min_size=2,
        max_size=6,
    ),
    st.sampled_from(["", "ai_2026_01_15/"]),
    st.booleans(),
)
@pytest.mark.slow
def test_each_student_gets_one_row_or_the_run_stops(layout, students, wrapper, as_zip):
    files, owners, metadata = {".DS_Store": ""}, {}, ""
    for number, (who, hand_in, is_sent_again) in enumerate(students, 1001):
        metadata += (
            f"submission_{number}:\n  :submitters:\n  - :name: {who}\n    :sid: '{number}'\n"
        )
        for attempt in range(2 if is_sent_again and layout in HAS_ATTEMPTS else 1):
            for file, content in list(hand_in.items())[: 1 if layout == "files" else None]:
                path = wrapper + LAYOUTS[layout](who, number, attempt, file)
                files[path], owners[path] = f"{content}# {number} {attempt}", number
    if layout == "gradescope":
        files[f"{wrapper}assignment_77_export/submission_metadata.yml"] = metadata
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder, "class.zip" if as_zip else "class")
        zipped(files, top) if as_zip else write(files, top)
        try:
            with open_roster([str(top)], CS50_FUNCTIONS) as roster:
                pass
        except AmbiguousError as error:
            assert "--layout" in str(error)
            return
    rows = [[str(Path(name).relative_to(top)) for name in row.files] for row in roster.submissions]
    left_out = [str(path.relative_to(top)) for path in roster.left_out]
    assert Counter([*left_out, *(name for row in rows for name in row)]) == Counter(list(files))
    assert sorted(sorted({owners[name] for name in row}) for row in rows) == [
        [number] for number in range(1001, 1001 + len(students))
    ]


def test_numbered_files_are_not_one_student(find):
    write({f"lab_3_100{n}_{who}.py": WORK for n, who in enumerate(["alice", "bob", "carol"])}, "c")
    assert list(find("c")) == ["lab_3_1000_alice", "lab_3_1001_bob", "lab_3_1002_carol"]


def test_uneven_sections(find):
    write(
        {f"{where}/t.py": WORK for where in ("on_time/a", "on_time/b", "on_time/c", "late/d")}, "c"
    )
    with pytest.raises(AmbiguousError, match="--layout sections"):
        find("c")
    assert list(find("c", layout="sections")) == ["late/d", "on_time/a", "on_time/b", "on_time/c"]


def test_the_latest_helper_counts_and_the_row_says_so(find):
    old = {"a_1_10_game.py": USES_HELPER, "a_1_11_helper.py": HELPER, "b_2_12_game.py": OTHER}
    write(old | {"a_1_30_helper-1.py": HELPER + "# Mended."}, "c")
    with open_roster(["c"], CS50_FUNCTIONS) as roster:
        first = roster.submissions[0]
    assert first.own_files[Path("helper.py")].name == "a_1_30_helper-1.py"
    assert first.attempt == "the latest version of helper.py"


def test_links_that_go_round_cost_nobody_a_row(find):
    write({"a/t.py": WORK, "b/t.py": WORK}, "c")
    for name, target in {"up": "..", "here": ".", "gone.py": "nowhere", "loop": "loop"}.items():
        Path("c/a", name).symlink_to(target)
    assert find("c") == {"a": "t.py", "b": "t.py"}


def test_listing_runs_nothing(find, capsys):
    write({"a/t.py": "open('/nowhere/x', 'w')\n" + WORK, "b/essay.docx": "", ".hidden": ""}, "c")
    assert main(["grade", "c", "--list"]) == 0
    listed = capsys.readouterr().out
    assert "* c/a/t.py" in listed and "c/.hidden: hidden" in listed
    assert "Layout plain: 2 students, 1 with nothing to run, 1 of the files left out." in listed


def test_accents_and_long_titles_reach_the_csv_and_the_pages(find):
    names = [LAYOUTS["blackboard"](who, "", 0, "essay.pdf") for who in ("zoë", "bob")]
    with zipfile.ZipFile("class.zip", "w") as archive:  # UTF-8 that does not say so, as on macOS.
        for name in names:
            archive.writestr(name.replace("ë", "##"), "")
    Path("class.zip").write_bytes(Path("class.zip").read_bytes().replace(b"##", "ë".encode()))
    assert main(["grade", "class.zip", "-o", "grades.csv", "--feedback", "pages"]) == 0
    text = Path("grades.csv").read_text("utf-8")
    assert text.startswith("\ufeff") and "pruning_zoë" in text and ",points\n" in text
    assert sorted(page.stem[-3:] for page in Path("pages").iterdir()) == ["bob", "zoë"]


def test_a_pattern_that_misses_a_student_says_so(find):
    write({"a/final.py": WORK, "b/other.py": WORK}, "c")
    with open_roster(["c/**/final.py"], CS50_FUNCTIONS) as roster:
        assert "the pattern matches none of b/other.py" in roster.submissions[1].problem

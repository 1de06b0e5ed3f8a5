import nbformat
import pytest
from nbclient import NotebookClient

import ttt
from ttt.cli import main
from ttt.exercises import check

CORNER = ttt.Position.parse("X../.../...")


@pytest.mark.parametrize("cell", [4, "4", "b2", " B2", (1, 1), [1, 1]])
def test_a_cell_in_any_spelling(cell):
    assert check(cell, ["b2"], on=CORNER)


@pytest.mark.parametrize(
    ("answer", "truth", "options"),
    [
        (0, 0, {}),
        ("−7", -7, {}),
        ("1/4", 0.25, {}),
        ("−∞", -float("inf"), {}),
        ("b2", 4, {"on": CORNER}),
        (4, "b2", {"on": CORNER}),
        (["b", "A"], frozenset("ab"), {}),
        (0.33, 1 / 3, {"within": 0.01}),
        (7999, range(8000), {}),
        ("Yes ", "yes", {}),
        (["b", "A"], {"a", "b"}, {}),
        ((1, 2), [1, 2], {}),
    ],
)
def test_right_answers(answer, truth, options):
    assert repr(check(answer, truth, **options)) == "Right!"


@pytest.mark.parametrize(
    ("answer", "truth", "options", "words"),
    [
        (None, 7, {}, "Replace None"),
        (..., 7, {}, "Replace ... with"),
        (0, [4], {"on": CORNER}, "a1 is taken by X"),
        ("z9", [4], {"on": CORNER}, "'z9' is not a cell"),
        (1, [4], {"on": CORNER}, "O b1 (cell 1) is not the move. With best play it is a loss in 6"),
        (0, 7, {"hint": "Count again."}, "0 is too low. Count again."),
        (8000, range(8000), {}, "too high"),
        (-7, 7, {}, "wrong sign"),
        (True, 1, {}, "True is not"),
        ("no", "yes", {}, "it is not 'no'"),
        ([1, 5], {1, 2}, {}, "5 does not belong"),
        (1, {1, 2, 3}, {}, "are 2 more"),
    ],
)
def test_it_says_what_was_wrong(answer, truth, options, words):
    feedback = check(answer, truth, **options)
    assert not feedback
    assert words in str(feedback)


@pytest.fixture
def handed_out(tmp_path):
    assert main(["notebooks", str(tmp_path), "--no-answers"]) == 0
    return {path.name[:2]: nbformat.read(path, 4) for path in tmp_path.glob("*.ipynb")}


def test_students_copies_keep_the_exercises_and_lose_the_answers(handed_out):
    text = "\n".join(cell.source for each in handed_out.values() for cell in each.cells)
    assert "**Exercise 1.**" in text
    assert not any(words in text for words in ("# Answer", "**Answer", "def mended"))


@pytest.mark.slow
@pytest.mark.parametrize("number", ["02", "06", "08"])
def test_students_copies_run_and_no_blank_answer_is_right(handed_out, number, tmp_path):
    notebook = NotebookClient(handed_out[number], kernel_name="python3").execute(cwd=tmp_path)
    checks = [cell for cell in notebook.cells if "\ncheck(" in cell.source]
    said = [cell.outputs[-1].data["text/plain"] for cell in checks]
    assert said
    assert all(each.startswith(("Replace None", "Not yet")) for each in said)

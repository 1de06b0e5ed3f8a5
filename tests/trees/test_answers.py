import csv
import re
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ttt
from ttt.cli import main
from ttt.plots import render
from ttt.search import Tree
from ttt.trees.answers import Exercise

TREES = st.recursive(st.integers(0, 6), lambda inner: st.lists(inner, min_size=1, max_size=3))


def by_hand(nested, ties, update_first):
    """A student's pencil: {(moves, asked): number}, in either course's way."""
    written = {}

    def search(node, moves, alpha, beta):
        if not isinstance(node, list):
            return node
        is_max, is_cut = len(moves) % 2 == 0, False
        best = -inf if is_max else inf
        for move, child in enumerate(node):
            written[(*moves, move), "cut"] = is_cut
            if not is_cut:
                best = (max if is_max else min)(best, search(child, (*moves, move), alpha, beta))
                low, high = (best, beta) if is_max else (alpha, best)
                is_cut = low >= high if ties else low > high
                if update_first or not is_cut:
                    alpha, beta = max(alpha, low), min(beta, high)
        written.update({(moves, "value"): best, (moves, "α"): alpha, (moves, "β"): beta})
        return best

    search(nested, (), -inf, inf)
    return written


@given(st.lists(TREES, min_size=1, max_size=3), st.booleans())
def test_exactly_the_two_conventions_are_accepted(nested, ties):
    one, other = by_hand(nested, ties, True), by_hand(nested, ties, False)
    answers = Exercise(Tree(nested), cut_on_tie=ties).answers
    accepted = {(each.moves, each.asked): set(each.accepted) for each in answers}
    assert accepted == {key: {one[key], other[key]} for key in one}


def test_every_answer_has_a_box_and_a_chance_node_has_no_window():
    exercise = Exercise(Tree([[-50, 50], [1, 3], [-5, 15]], turns=("MAX", "CHANCE")))
    boxes = {each.name: each.boxes for each in exercise.filled().walk() if each.children}
    assert (boxes["A"], boxes["D"]) == ({"value": "5", "α": "5", "β": "∞"}, {"value": "5"})


@pytest.mark.parametrize(
    ("tree", "options", "cause"),
    [
        ([[1, 2]], {}, "not a Tree"),
        (Tree(3), {}, "with branches"),
        (Tree([1]), {"cache": True}, "'cache' is not an option"),
        (Tree([1]), {"depth": 0}, "nothing to ask"),
        (Tree.random(6, 3), {}, "1,093 nodes"),
    ],
)
def test_what_cannot_be_a_quiz(tree, options, cause):
    with pytest.raises(ValueError, match=cause):
        ttt.quiz(tree, **options)


def test_a_name_stays_text_in_a_saved_quiz(tmp_path):
    quiz = ttt.quiz(Tree([{"name": '</script><img src="x">', "children": [1, 2]}, 3]))
    quiz.save(tmp_path / "quiz.html")
    page = (tmp_path / "quiz.html").read_text(encoding="utf-8")
    assert (
        page.count("</script>") == page.count("<script")
        and "<img" not in page.split("<script type")[0]
    )
    with pytest.raises(ValueError, match=r"quiz\.html"):
        quiz.save(tmp_path / "quiz.pdf")


@pytest.mark.slow
def test_an_exam_fits_a4_and_letter_repeats_with_its_seed_and_replaces_nothing(tmp_path, capsys):
    for folder in "ab":
        assert (
            main(["exam", str(tmp_path / folder), "-n", "2", "--seed", "1", "--title", "$^$"]) == 0
        )
    for name in ("sheets.pdf", "keys.pdf"):
        pdf = (tmp_path / "a" / name).read_bytes()
        assert pdf == (tmp_path / "b" / name).read_bytes()
        sizes = re.findall(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf)
        assert [(float(w) <= 792, float(h) <= 595.27) for w, h in sizes] == [(True, True)] * 2
    assert main(["exam", str(tmp_path / "a")]) == 2
    assert "exists already" in capsys.readouterr().err
    assert main(["exam", str(tmp_path / "c"), "-n", "1", "--separate"]) == 0
    names = sorted(path.name for path in (tmp_path / "c").iterdir())
    assert names == ["key-1.pdf", "keys.csv", "sheet-1.pdf"]
    table = (tmp_path / "a" / "keys.csv").read_bytes()
    assert main(["exam", str(tmp_path / "a"), "-n", "1", "--separate"]) == 0
    assert "keys-2.csv" in capsys.readouterr().out
    assert (tmp_path / "a" / "keys.csv").read_bytes() == table


def leaves_seen(node, alpha, beta, is_max, seen):
    """Alpha-beta on nested lists, as in Russell and Norvig."""
    if not isinstance(node, list):
        seen.append(node)
        return node
    values = []
    for child in node:
        values.append(leaves_seen(child, alpha, beta, not is_max, seen))
        alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
        if alpha >= beta:
            break
    return max(values) if is_max else min(values)


def test_the_table_of_keys_says_which_leaves_are_pruned(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(render, "pdf", lambda pages: b"")
    assert main(["exam", str(tmp_path), "-n", "30", "--seed", "7"]) == 0
    with (tmp_path / "keys.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for row, tree in zip(rows, Tree.exercises(30, seed=7), strict=True):
        seen = []
        value = leaves_seen(tree.tolist(), -inf, inf, True, seen)
        leaves = [node.leaf for node in tree.walk() if node.is_over]
        assert row["pruned_leaves"].split() == [str(leaf) for leaf in leaves if leaf not in seen]
        assert row["A"] == row[row["best_move"]] == str(value)
    assert len({row["pruned_leaves"] for row in rows}) == 30
    assert "share" not in capsys.readouterr().out
    assert main(["exam", str(tmp_path / "none"), "-n", "3", "--pruned", "0"]) == 0
    assert "different answers: 1 of 3" in capsys.readouterr().out


def test_an_exam_that_would_not_fit_is_refused(tmp_path, capsys):
    assert main(["exam", str(tmp_path / "big"), "--depth", "4"]) == 2
    assert "does not fit a page" in capsys.readouterr().err and not list(tmp_path.iterdir())

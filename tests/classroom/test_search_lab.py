"""Depth-limited searches in several styles, right and wrong; and the files of `ttt lab`."""

import json
import os
import pickle
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.classroom.lab_searches import (
    PLANTED,
    AlphaBeta,
    Parts,
    drawn,
    gives_a_wrong_value,
    lab_on,
    minimax,
    points_for,
    report_on,
)
from tests.classroom.solutions import changed, module_of
from tests.search.games import Coins
from ttt.analysis import grade
from ttt.classroom.grading.search_lab import coverage
from ttt.cli import main

LAB = """
from math import inf

def minimax(node, depth, heuristic):
    if node.is_over:
        return node.utility, None
    if depth == 0:
        return heuristic(node), None
    scores = {m: -minimax(node.after(m), depth - 1, heuristic)[0] for m in node.moves}
    return max(scores.values()), max(scores, key=scores.get)

def alpha_beta(node, depth, heuristic, alpha=-inf, beta=inf):
    if node.is_over: return node.utility, None
    if depth <= 0: return heuristic(node), None
    best, chosen = -inf, None
    for move in list(node.moves):
        value = -alpha_beta(node.after(move), depth - 1, heuristic, -beta, -alpha)[0]
        if value > best:
            best, chosen = value, move
        if best >= beta:
            return best, chosen
        alpha = max(alpha, best)
    return best, chosen
"""
TWO_FUNCTIONS = """
def alpha_beta(root, depth, heuristic):
    def leaf(node):
        return node.utility if node.is_over else heuristic(node)
    def most(node, depth, a, b):
        if node.is_over or depth == 0:
            return leaf(node), None
        v, action = -inf, None
        for move, child in [(move, node.after(move)) for move in node.moves]:
            w = least(child, depth - 1, a, b)
            if w > v:
                v, action, a = w, move, max(a, w)
            if v >= b:
                break
        return v, action
    def least(node, depth, a, b):
        if node.is_over or depth == 0:
            return -leaf(node)
        v = inf
        for move in node.moves:
            v = min(v, most(node.after(move), depth - 1, a, b)[0])
            if v <= a:
                break
            b = min(b, v)
        return v
    return most(root, depth, -inf, inf)
"""


def report_on_source(source, game="3x3"):
    return report_on(game, module_of(source))


@pytest.mark.slow
@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from(["3x3", "Kalah"]), st.randoms(use_true_random=True))
def test_no_right_search_gets_under_100(game, chance):
    assert points_for(game, drawn(chance, None)) == 100


@pytest.mark.slow
@settings(max_examples=8, deadline=None, derandomize=True)
@given(
    st.sampled_from(["3x3", "Kalah"]),
    st.sampled_from(list(PLANTED)),
    st.randoms(use_true_random=True),
)
def test_no_search_that_gives_a_wrong_value_gets_over_80(game, fault, chance):
    parts = drawn(chance, fault)
    assert points_for(game, parts) <= 80 or not gives_a_wrong_value(game, parts, trials=40)


@pytest.mark.parametrize(
    ("parts", "points"),
    [
        (Parts("last best", deepens=True), 100),
        (Parts("shallow search"), 100),
        (Parts("by guess", "bounds", "strict and hard", deepens=True), 100),
        (Parts(windows="beta at a cut"), 100),
        (Parts("wins first", fault="never cuts"), 55),
        (Parts("by guess", "bounds and leaves", deepens=True, fault="never cuts"), 55),
    ],
    ids=str,
)
@pytest.mark.slow
def test_points_for_pruning_go_only_where_the_shortfall_is_proved(parts, points):
    assert points_for("3x3", parts) == points


@pytest.mark.parametrize(
    ("game", "parts", "cause"),
    [
        ("3x3", Parts(table="bounds", fault="flags swapped"), "a table that is trusted too far"),
        ("3x3", Parts(table="bounds", fault="table kept"), "a table that is trusted too far"),
        ("3x3", Parts(fault="guess truncated"), "a guess cut to a whole number"),
        ("3x3", Parts(fault="starts at zero"), "a best value that starts too high"),
        ("3x3", Parts(table="bounds", fault="cuts early"), None),
        ("3x3", Parts(fault="last move left out"), None),
        ("Kalah", Parts(fault="alternates"), "the sides taken to alternate"),
        ("Kalah", Parts(fault="window always turned"), "a wrong window"),
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_wrong_value_halves_the_mark_and_only_its_true_cause_is_named(game, parts, cause):
    report = report_on(game, SimpleNamespace(alpha_beta=AlphaBeta(parts)))
    assert report.credit["alpha_beta"] < 0.5 and report.causes == ((cause,) if cause else ())


@pytest.mark.slow
def test_a_failure_can_be_repeated_in_another_process():
    search = AlphaBeta(Parts(table="bounds", fault="bound as value"))
    report = pickle.loads(pickle.dumps(report_on("3x3", SimpleNamespace(alpha_beta=search))))
    failure = report.failures[-1]
    wrong, right = search(*failure.arguments)[0], minimax(*failure.arguments)[0]
    assert (
        f"gave the value {wrong + 0:g}; it is {right + 0:g}" in failure.message and wrong != right
    )


@pytest.mark.slow
def test_a_search_may_keep_its_nodes_from_one_call_to_the_next():
    source = "from functools import cache\nafter = cache(lambda node, move: node.after(move))"
    assert report_on_source(source + LAB.replace("node.after(", "after(node, ")).points == 100


@pytest.mark.slow
def test_a_search_may_sort_the_list_of_moves_that_its_game_gives():
    def alpha_beta(node, depth, heuristic):
        if not node.is_over:
            node.moves.sort(reverse=True)
        return AlphaBeta(Parts())(node, depth, heuristic)

    assert report_on("Kalah", SimpleNamespace(alpha_beta=alpha_beta)).credit == {"alpha_beta": 1}


@pytest.mark.slow
def test_the_lab_exposes_each_fault_that_the_game_allows():
    first, *hidden = coverage(lab_on("Kalah").cases).splitlines()
    assert "expose 28 of the 29" in first and "wins of different sizes" in hidden[0]


@pytest.mark.parametrize("game", ["wild", Coins((1, 2, 5, 4, 3, 8, 7, 2, 9, 6, 3, 1))], ids=str)
@pytest.mark.slow
def test_on_wide_games_and_on_margins(game):
    assert points_for(game, Parts()) == 100
    assert points_for(game, Parts(fault="never cuts")) == 55


@pytest.mark.slow
def test_two_functions_that_call_each_other():
    assert report_on_source(LAB + TWO_FUNCTIONS).points == 100


FAULTS = [
    ("no pruning", "alpha = max(alpha, best)", "pass"),
    ("no pruning", "if best >= beta:", "if False:"),
    ("too little pruning", "alpha = max(alpha, best)", "alpha = max(alpha, best - 0.2)"),
    ("a depth off by one", "depth == 0", "depth < 0"),
    ("a depth off by one", "depth <= 0", "depth <= 1"),
    ("wrong sign", "m: -minimax", "m: minimax"),
    ("wrong sign", "value = -alpha_beta", "value = alpha_beta"),
    ("wrong sign", "        return heuristic(node), None", "        return -heuristic(node), None"),
    ("wrong sign", "over: return node.utility", "over: return -node.utility"),
    (
        "the heuristic asked of a finished game",
        "if node.is_over:\n",
        "if node.is_over and depth:\n",
    ),
    (
        "the heuristic asked of a finished game",
        "over: return node.utility",
        "over: return heuristic(node)",
    ),
    ("a move chosen on a bound", "value > best", "value >= best"),
    ("no pruning", "-beta, -alpha)", "alpha, beta)"),
    ("a wrong window", "-beta, -alpha)", "-alpha, -beta)"),
]


@pytest.mark.parametrize(("cause", "old", "new"), FAULTS)
@pytest.mark.slow
def test_each_planted_fault_is_named(cause, old, new):
    report = report_on_source(changed(old, new, LAB))
    assert report.causes == (cause,) and report.points < 100 and len(report.failed) == 1


@pytest.mark.slow
def test_the_starter_earns_nothing_and_nothing_is_overwritten(tmp_path, capsys):
    assert main(["lab", str(tmp_path), "--board", "connect four"]) == 0
    assert grade(tmp_path / "search_lab.py", lab="search").points == 0
    assert "6x7 k=4 gravity" in (tmp_path / "handout.html").read_text("utf-8")
    (tmp_path / "search_lab.py").write_text("mine")
    assert main(["lab", str(tmp_path)]) == 2
    assert "exists already" in capsys.readouterr().err
    assert (tmp_path / "search_lab.py").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_autograder_by_gradescopes_steps(tmp_path):
    """With TTT_INSTALL set, setup.sh installs as it would there. Otherwise our Python stands in."""
    main(["lab", str(tmp_path / "lab"), "--board", "connect four"])
    top = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "lab" / "autograder.zip") as archive:
        archive.extractall(top / "source")
    (top / "source" / "run_autograder").rename(top / "run_autograder")
    assert "matplotlib" in (top / "source" / "requirements.txt").read_text()
    assert "--memory 450" in (top / "run_autograder").read_text()
    if os.environ.get("TTT_INSTALL"):
        subprocess.run(["bash", top / "source" / "setup.sh"], check=True)
    else:
        (top / "source" / "venv").symlink_to(sys.prefix)
    (top / "submission").mkdir()
    (top / "submission" / "helper.py").write_text(LAB)
    (top / "submission" / "notes.txt").write_text("")
    work = "import helper\nminimax = helper.minimax\nalpha_beta = helper.minimax\n"
    (top / "submission" / "search_lab.py").write_text(work)
    (top / "submission" / "helper.py").write_text(LAB[: LAB.index("def alpha_beta")])
    subprocess.run(["bash", top / "run_autograder"], check=True)
    results = json.loads((top / "results" / "results.json").read_text())
    assert results["score"] == 55 and "no pruning" in results["output"]
    assert [(each["score"], each["max_score"]) for each in results["tests"]] == [(40, 40), (15, 60)]

"""Depth-limited searches in several styles, right and wrong; and the files of `ttt lab`."""

import json
import os
import subprocess
import sys
import zipfile
from itertools import product

import pytest

from tests.classroom.solutions import changed, module_of
from ttt.analysis import grade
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
ORDERS = [
    "list(node.moves)",
    "reversed(node.moves)",
    "sorted(node.moves, key=lambda m: heuristic(node.after(m)))",
    "sorted(node.moves, key=lambda m: not node.after(m).is_over)",
    "__import__('random').Random(depth).sample(node.moves, len(node.moves))",
]


def styled(order, tie, is_hard):
    source = changed("list(node.moves)", order, changed("best >= beta", f"best {tie} beta", LAB))
    if is_hard:
        source = changed(
            "            return best, chosen", "            return beta, chosen", source
        )
        source = changed("best, chosen = -inf, None", "best, chosen = alpha, None", source)
    return source


@pytest.mark.parametrize("style", list(product(ORDERS, [">=", ">"], [False, True])), ids=str)
@pytest.mark.slow
def test_right_searches_get_full_marks(style):
    report = grade(module_of(styled(*style)), lab="search")
    assert (report.points, report.failures) == (100, ())


@pytest.mark.parametrize("rules", [None, "connect four", "ultimate", "wild", "disappearing"])
@pytest.mark.slow
def test_on_any_game(rules):
    assert grade(module_of(LAB + TWO_FUNCTIONS), lab="search", rules=rules).points == 100
    lazy = grade(module_of(LAB + "alpha_beta = minimax"), lab="search", rules=rules)
    assert (lazy.causes, lazy.points) == (("no pruning",), 55)


FAULTS = [
    ("no pruning", "alpha = max(alpha, best)", "pass"),
    ("no pruning", "if best >= beta:", "if False:"),
    ("too little pruning", "alpha = max(alpha, best)", "alpha = max(alpha, best - 3)"),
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
    report = grade(module_of(changed(old, new, LAB)), lab="search")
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

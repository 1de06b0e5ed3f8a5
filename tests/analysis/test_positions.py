import subprocess
import sys
from collections import Counter
from hashlib import sha256

import pandas as pd
import pytest

import ttt
from tests import oracle
from tests.cases import played, reachable
from ttt import Position, Rules
from ttt.analysis import positions
from ttt.checks import TooLargeError
from ttt.engine.boards import tables

BOARDS = [(3, 3, False), (3, 3, True), ((2, 2, 2), 2, False), ((5,), 2, False), (1, 1, False)]


def test_the_known_figures():
    table = positions()
    assert (len(table), table["symmetry_class"].nunique()) == (5478, 765)
    assert table["paths"].sum() == 549_946
    assert table["paths"][table["is_over"]].sum() == 255_168
    for_x = table["value"].where(table["turn"] == "X", -table["value"])
    assert for_x.value_counts().to_dict() == {100: 2936, -100: 1474, 0: 1068}
    assert (table["plies"] == 1).sum() == 2358


def test_finished_positions_are_those_of_the_uci_data_set():
    # The digest is of the sorted rows of D. Aha, Tic-Tac-Toe Endgame, UCI Machine Learning
    # Repository, 1991, CC BY 4.0. "positive" means that X has won.
    rows = []
    for row in positions().query("is_over").itertuples():
        cells = row.text.replace("/", "").replace(".", "b").lower()
        label = "positive" if (row.turn, row.value) == ("O", -100) else "negative"
        rows.append(",".join([*cells, label]))
    digest = sha256("\n".join(sorted(rows)).encode()).hexdigest()
    assert len(rows) == 958
    assert digest == "e0095fbcd6454e1548734bea07ab1b3404674ea1158f565ad51d6f0ef3569f78"


@pytest.mark.parametrize(("shape", "k", "misere"), BOARDS)
def test_every_row_agrees_with_the_oracle(shape, k, misere):
    by_text = {position.text: position for position in reachable(shape, k, misere)}
    table = positions(Rules(shape, k, misere=misere))
    assert sorted(table["text"]) == sorted(by_text)
    for row in table.itertuples():
        position, plies = by_text[row.text], None if row.plies is pd.NA else row.plies
        outcomes = oracle.outcomes_of(position)
        assert (row.turn, row.value) == (position.turn, oracle.value_of(position))
        assert row.best_moves == tuple(m for m in outcomes if outcomes[m] == (row.value, plies))
        assert bool(row.best_moves) != row.is_over


@pytest.mark.parametrize(("shape", "k", "misere"), BOARDS[1:])
def test_given_positions_get_the_same_rows(shape, k, misere):
    whole = positions(Rules(shape, k, misere=misere)).set_index("text").sort_index()
    given = positions(iter(reachable(shape, k, misere))).set_index("text").sort_index()
    pd.testing.assert_frame_equal(given, whole)


def test_a_position_of_a_big_board():
    row = positions(played(Rules(5, 4), [6, 0, 7, 4, 8, 20])).iloc[0]
    assert (row["value"], row["plies"], row["best_moves"], row["paths"]) == (100, 1, (5, 9), 36)


def test_a_saved_table_reads_back(tmp_path):
    given = [Position.parse("XO./.../...", turn="O"), Rules((2, 4), 3, misere=True).start()]
    positions(given).to_csv(tmp_path / "table.csv")
    assert ttt.read_positions(tmp_path / "table.csv") == given


def test_shapes_and_empty_lists():
    assert len(positions((2, 2))) == len(positions("2x2")) == 29
    assert list(positions([])) == list(positions(1))


def test_3x3_does_not_load_numba():
    code = "import sys, ttt; ttt.analysis.positions(); print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_refusals():
    with pytest.raises(TooLargeError, match="positions"):
        positions(5)
    with pytest.raises(ValueError, match=r"'XO\.' is not a Position"):
        positions(["XO."])


def test_a_table_in_many_pieces_is_an_ordinary_one(monkeypatch):
    whole = positions()
    monkeypatch.setattr("ttt.analysis.counting.positions.PIECE", 100)
    table = positions()
    assert table.equals(whole)
    table.loc[0, "turn"] = "nobody"
    assert table["turn"].value_counts().to_dict() == {"X": 2738, "O": 2739, "nobody": 1}


def test_mixed_rules_keep_their_order_and_build_each_table_once(monkeypatch):
    built, build = [], tables._build
    monkeypatch.setattr(tables, "_build", lambda rules, _: built.append(rules) or build(rules, _))
    monkeypatch.setattr(tables, "CLASSES_KEPT", 200)
    tables.forget_tables()
    boards = [Rules((2, 3), k, misere=misere) for k in (2, 3) for misere in (False, True)]
    given = [rules.start().after(cell) for cell in range(3) for rules in boards]
    table = positions(given)
    assert built == boards
    assert list(zip(table["text"], table["rules"], strict=True)) == [
        (position.text, str(position.rules)) for position in given
    ]


def test_the_moves_that_keep_the_value():
    table = ttt.analysis.positions()
    assert (table["keeping_moves"] != table["best_moves"]).sum() == 852
    some = table[::53]
    given = ttt.analysis.positions([ttt.Position.parse(text) for text in some["text"]])
    assert given["keeping_moves"].tolist() == some["keeping_moves"].tolist()


@pytest.mark.parametrize("misere", [False, True])
def test_paths_under_gravity_are_those_that_play_finds(misere):
    rules = Rules((3, 4), 3, gravity=True, misere=misere)
    level, paths = Counter([rules.start()]), Counter()
    while level:
        paths += level
        earlier, level = level, Counter()
        for position, count in earlier.items():
            level.update({position.after(move): count for move in position.moves})
    given = list(paths)[::13]
    assert positions(given)["paths"].tolist() == [paths[position] for position in given]
    assert positions([ttt.Game(rules, "111222").position])["paths"].tolist() == [2]

import pytest

import ttt
from ttt.board import as_rules
from ttt.starts import as_start


def positions_of(start):
    seen, waiting = {start}, [start]
    while waiting:
        node = waiting.pop()
        new = {node.after(move) for move in node.moves} - seen
        seen |= new
        waiting += new
    return seen


@pytest.mark.parametrize(
    ("name", "count"),
    [("notakto", 450), ("wild", 18_753), ("disappearing", 128_170), ("3x4 k=3 gravity", 7_157)],
)
def test_the_number_of_positions(name, count):
    assert len(positions_of(as_start(name))) == count


def test_ultimates_orders_of_moves():
    level, counts = [ttt.variants.Ultimate()], []
    for _ in range(4):
        level = [node.after(move) for node in level for move in node.moves]
        counts.append(len(level))
    assert counts == [81, 720, 6_336, 55_080]


def test_connect_four_by_name():
    assert as_rules("Connect Four") == ttt.Rules((6, 7), 4, gravity=True)
    assert as_rules("connect four misere") == as_rules("6x7 k=4 misère gravity")

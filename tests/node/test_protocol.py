"""What every game has."""

from types import SimpleNamespace

import pytest

from ttt.node import moves_of
from ttt.players.answers import weighted_moves


class Letters:
    moves, turn, is_over = frozenset("hgfedcba"), "A", False


def with_moves(moves):
    return SimpleNamespace(moves=moves, turn="A")


@pytest.mark.parametrize("kind", [set, frozenset])
def test_a_set_of_moves_has_one_order_in_every_process(kind):
    assert moves_of(with_moves(kind("hgfedcba"))) == tuple("abcdefgh")
    assert moves_of(with_moves(kind([10, "pass", 2]))) == (2, 10, "pass")


def test_lots_are_drawn_among_a_set_of_moves_in_that_order():
    assert list(weighted_moves(lambda node: node.moves, Letters())) == list("abcdefgh")


def test_a_list_keeps_its_order():
    assert moves_of(with_moves(["b", "a"])) == ("b", "a")

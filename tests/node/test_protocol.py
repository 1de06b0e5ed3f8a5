"""What every game has."""

from types import SimpleNamespace

import pytest

from ttt.node import moves_of


def with_moves(moves):
    return SimpleNamespace(moves=moves, turn="A")


@pytest.mark.parametrize("kind", [set, frozenset])
def test_a_set_of_moves_has_one_order_in_every_process(kind):
    assert moves_of(with_moves(kind("hgfedcba"))) == tuple("abcdefgh")
    assert moves_of(with_moves(kind([10, "pass", 2]))) == (2, 10, "pass")


def test_a_list_keeps_its_order():
    assert moves_of(with_moves(["b", "a"])) == ("b", "a")

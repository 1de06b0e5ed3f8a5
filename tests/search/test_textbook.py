"""The algorithms that the lessons print do just what `run` does."""

from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import reachable
from ttt import Rules
from ttt.search import Tree, follow, run, textbook

PAIRS = [(textbook.minimax, False), (textbook.alpha_beta, True)]


class Counted:
    """A node that notes each visit: a search asks once whether a node is over."""

    def __init__(self, node, visited):
        self.node, self.visited = node, visited

    def __getattr__(self, name):
        if name == "is_over":
            self.visited.append(self.node)
        return getattr(self.node, name)

    def after(self, move):
        return Counted(self.node.after(move), self.visited)


def assert_same_as_run(search, prune, root):
    visited = []
    result = run(root, prune=prune, trace=True)
    assert search(Counted(root, visited)) == (result.value, result.move)
    assert len(visited) == result.stats.visits
    steps = enumerate(result.trace.steps)
    assert visited == [visit.node for step, visit in steps if step == visit.entered]


@pytest.mark.parametrize(("search", "prune"), PAIRS)
def test_on_boards(search, prune):
    for position in [each for each in reachable() if each.ply >= 3][::13]:
        assert_same_as_run(search, prune, position)


def test_on_the_empty_board():
    assert_same_as_run(textbook.alpha_beta, True, Rules(3).start())


@pytest.mark.parametrize(("search", "prune"), PAIRS)
@given(seed=st.integers(0, 999), depth=st.integers(0, 4))
def test_on_trees_with_ties(search, prune, seed, depth):
    assert_same_as_run(search, prune, Tree.random(depth, 3, seed=seed, leaves=(0, 4)))


@pytest.mark.parametrize("search", [textbook.minimax, textbook.alpha_beta])
def test_follow_finds_them_right(search):
    assert follow(search, Tree.random(3, 3, seed=1)).verdict == "right"


class LastStoneLoses(NamedTuple):
    stones: int
    turn: int = 0

    utility = np.uint8(1)
    is_over = property(lambda self: self.stones == 0)
    moves = property(lambda self: range(1, min(2, self.stones) + 1))

    def after(self, take):
        return LastStoneLoses(self.stones - take, 1 - self.turn)


@pytest.mark.parametrize("search", [textbook.minimax, textbook.alpha_beta])
def test_an_unsigned_utility_does_not_wrap_round(search):
    found = [search(LastStoneLoses(stones)) for stones in (1, 2, 3, 4)]
    assert found == [(-1, 1), (1, 1), (1, 2), (-1, 1)]

"""A cache with too little room."""

import os
import pickle
import subprocess
import sys
from operator import ge

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.search.games import Coins, Nim
from ttt import Position, Rules
from ttt.node import sign_for
from ttt.search import Cache, run
from ttt.search.cache import POLICIES, Entry

STARTS = [Position.parse("X../.O./..X"), Rules((2, 3), 3).start(), Nim((2, 3)), Coins((3, 2, 7, 4))]
OPTIONS = st.fixed_dictionaries(
    dict.fromkeys(["prune", "cut_on_tie", "symmetry", "order"], st.booleans())
)
ENTRY = Entry(0, "exact", None)


def blind(node):
    return 0


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.sampled_from(STARTS),
    st.sampled_from(POLICIES),
    st.integers(1, 60),
    st.lists(st.tuples(OPTIONS, st.none() | st.integers(1, 4), st.integers(0, 8)), min_size=1),
)
def test_a_full_cache_never_changes_a_value(node, policy, capacity, searches):
    """One cache lasts through a game, and serves searches of every kind."""
    cache, guess = Cache(capacity, policy), None if isinstance(node, Position) else blind
    for options, depth, choice in searches:
        found = run(node, cache=cache, depth=depth, heuristic=guess, **options)
        assert found.value == run(node, depth=depth, heuristic=guess, prune=True).value
        assert 0 < len(cache) <= capacity
        if node.is_over:
            break
        child = node.after(found.move)
        below = run(child, depth=depth and depth - 1, heuristic=guess, prune=True)
        assert sign_for(node.turn, child) * below.value == found.value
        moves = list(node.moves)
        node = node.after(moves[choice % len(moves)])


@pytest.mark.parametrize(
    ("policy", "kept", "evictions"),
    [("lru", [1, 4], 1), ("newest", [1, 4], 1), ("deepest", [0, 1], 0)],
)
def test_who_keeps_a_slot(policy, kept, evictions):
    cache = Cache(2, policy)
    for key, cost in [(0, 50), (1, 1), (4, 49)]:
        cache.store(key, ENTRY, cost)
    assert (sorted(cache.entries), cache.evictions) == (kept, evictions)


def test_a_slot_is_lost_though_there_is_room_and_a_tie_goes_to_the_newer():
    for policy in ("newest", "deepest"):
        cache = Cache(10, policy)
        cache.store(3, ENTRY, 5)
        cache = pickle.loads(pickle.dumps(cache))
        cache.store(13, ENTRY, 5)
        assert list(cache.entries) == [13]


def test_a_hit_does_not_cheapen_an_entry():
    cache = Cache(1, "deepest")
    cache.store(0, ENTRY, 50)
    assert cache.probe(0, 0, 0, ge) is ENTRY
    cache.store(1, ENTRY, 2)
    assert list(cache.entries) == [0]


COUNT = """
from tests.search.games import Nim
from ttt import Rules, variants
from ttt.search import Cache, run

class Pile:
    __slots__ = "left", "turn"
    moves, utility, is_over = (1, 2, 3), -1, property(lambda self: self.left <= 0)
    def __init__(self, left, turn): self.left, self.turn = left, turn
    def after(self, move): return Pile(self.left - move, "A" if self.turn == "B" else "B")
    def __eq__(self, other): return (self.left, self.turn) == (other.left, other.turn)
    def __hash__(self): return hash((self.left, self.turn))

for root in Rules(3).start(), Nim((3, 4)), variants.Disappearing(), variants.Wild(), Pile(20, "A"):
    cache = Cache(8, "newest")
    print(run(root, depth=4, heuristic=lambda _: 0, prune=True, cache=cache).stats, cache.evictions)
    assert len(cache) > 4
"""


def test_every_process_loses_the_same_entries():
    said = {
        subprocess.check_output(
            [sys.executable, "-c", COUNT], env={**os.environ, "PYTHONHASHSEED": seed}, text=True
        )
        for seed in "12"
    }
    assert len(said) == 1


def test_an_unknown_policy_is_refused():
    with pytest.raises(ValueError, match=r"\"deepest\", not 'oldest'"):
        Cache(10, "oldest")

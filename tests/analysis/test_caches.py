import gc
import tracemalloc
from functools import partial

import pytest

from ttt import Position, Rules, analysis
from ttt.analysis import cache_capacity, cache_growth, cache_history, cache_profile, census
from ttt.checks import TooLargeError
from ttt.engine.general.memory import of_built_in_games
from ttt.search import Cache, open_lines, run
from ttt.work import Cancelled, Watch, watching


@pytest.mark.parametrize(
    ("symmetry", "visits", "column"), [(False, 16_168, "positions"), (True, 2_271, "classes")]
)
def test_the_first_search_misses_each_position_once(symmetry, visits, column):
    profile, counts = cache_profile(symmetry=symmetry), census().by_ply[column]
    assert list(profile.by_ply["misses"]) == list(profile.by_ply["exact"]) == list(counts)
    assert profile.by_ply["probes"].sum() == profile.sizes.index[-1] == visits
    assert list(profile.runs["visits"]) == [visits, 1]
    sizes = profile.sizes["size"]
    assert sizes.is_monotonic_increasing
    assert (sizes.iloc[0], sizes.iloc[-1], profile.entries) == (0, counts.sum(), counts.sum())


@pytest.mark.parametrize("options", [{}, {"depth": 3}, {"symmetry": True, "order": True}])
def test_pruning_leaves_bounds(options):
    root, cache = Position.parse("X../.../..."), Cache()
    run(root, cache=cache, prune=True, **options)
    totals = cache_profile(root, prune=True, **options).by_ply.sum()
    assert (totals["hits"], totals["misses"]) == (cache.hits, cache.misses)
    for bound in ("exact", "lower", "upper"):
        assert totals[bound] == sum(entry.bound == bound for entry in cache.entries.values()) > 0


def test_bytes_agree_with_the_allocator():
    root = Rules().start()
    run(root, cache=True)
    gc.collect()  # Empties the lists of spare tuples, whose reuse tracemalloc would not see.
    tracemalloc.start()
    cache = Cache()
    run(root, cache=cache)
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert cache_profile().bytes == pytest.approx(allocated, rel=0.15)


def test_one_jump_then_flat():
    shared_hits = of_built_in_games.cache.hits
    history = cache_history(matches=5, seed=0)
    assert set(history["size"]) == {5478}
    assert list(history["misses"]) == [5478] + [0] * (len(history) - 1)
    assert set(history["match"]) == {1, 2, 3, 4, 5}
    assert of_built_in_games.cache.hits == shared_hits


def test_either_side_starting_doubles_the_cache():
    assert list(cache_history(matches=4, first="XO", seed=0)["size"].unique()) == [5478, 10956]


def test_under_pruning_later_moves_miss_too():
    history = cache_history(prune=True, seed=0)
    assert history["misses"][1:].sum() > 0
    assert history.equals(cache_history(prune=True, seed=0))


def test_less_room_costs_more_work():
    table = cache_capacity(capacities=[10_000, 1000, 5478])
    assert list(table["size"]) == [1000, 5478, 5478]
    assert table["visits"][1000] > table["visits"][5478] == table["visits"][10_000] == 16_168
    assert list(table["evictions"]) == list(table["misses"] - table["size"])


def test_capacities_halve_by_default():
    assert list(cache_capacity("2x2").index) == [1, 3, 7, 14, 29]


@pytest.mark.parametrize("options", [{}, {"prune": True, "symmetry": True}, {"depth": 2}])
def test_no_cache_is_the_baseline(options):
    root = Position.parse("X../.O./..X")
    visits = run(root, **{**options, "symmetry": False}).stats.visits
    assert cache_profile(root, **options).work["visits"]["no cache"] == visits
    table = cache_capacity(root, **options)
    assert set(table["no_cache"]) == {visits}
    assert len(table) >= 5


@pytest.mark.parametrize(
    "analyse",
    [
        lambda *board, **words: census(*board, **words).by_ply,
        lambda *board, **words: cache_profile(*board, **words).by_ply,
        lambda *board, **words: analysis.audit("easy", *board, **words),
        lambda *board, **words: analysis.audit_heuristic(open_lines, *board, **words).estimates,
        lambda board, **words: cache_growth([board], **words),
        partial(analysis.odds, "easy", "random"),
        partial(cache_history, seed=0),
        analysis.positions,
        cache_capacity,
    ],
)
def test_analyses_take_the_words_of_play(analyse):
    expected = str(analyse(Rules((2, 3), 3, misere=True)))
    assert str(analyse((2, 3), k=3, misere=True)) == str(analyse("2x3 k=3 misere")) == expected


def test_growth_leaves_out_what_is_too_large():
    table = cache_growth([3, 25], symmetry=True)
    assert list(table.iloc[0][:5]) == [9, 39_366, 5478, 765, 765]
    assert table["bound"].iloc[1] == 2 * 3**625
    assert table.iloc[1][["positions", "entries"]].isna().all()


def test_can_be_cancelled():
    with watching(Watch(cancelled=True)), pytest.raises(Cancelled):
        cache_profile()


def test_refusals():
    with pytest.raises(TooLargeError, match="prune=True"):
        cache_profile(5)
    with pytest.raises(ValueError, match="'cache' is not an option"):
        cache_profile(cache=False)
    with pytest.raises(ValueError, match=r"capacities must be a list.*100"):
        cache_capacity(capacities=100)
    with pytest.raises(ValueError, match=r"first must be.*'Z'"):
        cache_history(first="Z")

"""Each piece of state has one owner, and nobody waits for another's search."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from ttt import Controller, Game, Rules, players
from ttt.engine.general.memory import of_built_in_games
from ttt.search import Cache
from ttt.work import Watch, watching


def test_each_controller_has_its_own_cache_across_its_matches():
    shared_cache = of_built_in_games.cache
    before = shared_cache.hits, shared_cache.misses
    for _ in range(2):
        controller = Controller(Game(), x="minimax", o="minimax")
        assert controller.cache_log[0].misses == controller.cache_log[-1].size == 5478
        controller.new_game(Rules(3).start("O"))
        assert controller.cache_log[-1].size == 10_956
    assert (shared_cache.hits, shared_cache.misses) == before


@pytest.mark.parametrize("wrap", [lambda player: player, lambda player: lambda p: player(p)])
def test_a_players_own_cache_is_the_one_logged(wrap):
    own = Cache()
    controller = Controller(Game(), o=wrap(partial(players.best, cache=own)))
    controller.move(4)
    assert controller.cache_log[-1] == (1, len(own), own.hits, own.misses)
    assert (len(own) > 0, len(controller.cache)) == (True, 0)


def test_no_lock_is_held_across_a_search():
    searching, release = Event(), Event()

    def stalled(position):
        with watching(Watch(on_check=lambda: (searching.set(), release.wait(60)))):
            return players.minimax(position)

    controller = Controller(Game(), o=stalled)
    with ThreadPoolExecutor() as pool:
        pool.submit(controller.move, 4)
        assert searching.wait(60)
        try:
            assert pool.submit(players.best, Rules(3).start().after(0)).result(30) == (4,)
            pool.submit(controller.undo).result(30)
        finally:
            release.set()
    assert controller.game.moves == ()

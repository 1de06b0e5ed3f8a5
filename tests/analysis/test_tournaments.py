import random
import re
import threading
import time
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from multiprocessing import get_context

import pytest
from pandas.testing import assert_frame_equal

from tests.search.games import graph_game
from ttt import Position, players
from ttt.analysis import odds, standings, tournament
from ttt.checks import TooLargeError
from ttt.work import Cancelled, Watch, current_watch, watching

FIELD = ["medium", "easy", "random"]


def results(*args, **options):
    return tournament(*args, **options).drop(columns="seconds_per_move")


def test_everyone_meets_everyone_with_both_colours():
    table = tournament(FIELD, games=23, seed=0).set_index(["player", "opponent", "side"])
    assert len(table) == 12
    assert (table["games"] == 23).all()
    assert (table["seconds_per_move"] > 0).all()
    for (player, opponent, side), row in table.iterrows():
        other = table.loc[opponent, player, "O" if side == "X" else "X"]
        assert (row["wins"], row["draws"]) == (other["losses"], other["draws"])


def test_the_seed_decides_and_global_state_is_left_alone():
    state = random.getstate()
    assert_frame_equal(results(FIELD, games=20, seed=1), results(FIELD, games=20, seed=1))
    assert not results(FIELD, games=20, seed=1).equals(results(FIELD, games=20, seed=2))
    assert random.getstate() == state


@pytest.mark.parametrize(
    "pool", [lambda: ProcessPoolExecutor(2, get_context("spawn")), lambda: ThreadPoolExecutor(3)]
)
@pytest.mark.slow
def test_an_executor_gives_the_same_table(pool):
    with pool() as executor:
        shared_out = results(FIELD, games=30, seed=5, executor=executor)
    assert_frame_equal(shared_out, results(FIELD, games=30, seed=5))


def test_intervals_hold_the_exact_score():
    table = tournament(["easy", "random"], games=1500, seed=0)
    for row in table[table["side"] == "X"].itertuples():
        exact = odds(row.player, row.opponent)
        assert row.low < exact.x_wins + exact.draw / 2 < row.high < row.low + 0.07


def test_an_exception_forfeits_only_that_game():
    def shy(position):
        if position.ply == 1 and position[4]:
            raise KeyError("centre")
        return position.moves

    table = tournament([shy, "random"], seed=0).set_index(["player", "side"])
    row = table.loc["shy", "O"]
    assert 0 < row["forfeits"] < row["losses"] < row["games"]
    assert row["error"] == "KeyError: 'centre'. At .../.X./..."
    assert table["forfeits"].sum() == row["forfeits"]


def test_illegal_moves_and_exits_forfeit_too():
    def quitter(position):
        raise SystemExit

    table = tournament({"a": lambda position: 99, "b": quitter, "c": "random"}, games=2, seed=0)
    assert table.groupby("player")["wins"].sum()["c"] == 8
    assert "99 is not a cell" in table["error"][0]


def test_an_interrupt_cancels_the_waiting_games():
    futures = []

    class Interrupted:
        def submit(self, *job):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_exception(KeyboardInterrupt())
            return futures[-1]

    with pytest.raises(KeyboardInterrupt):
        tournament(FIELD, executor=Interrupted())
    assert {future.cancelled() for future in futures[1:]} == {True}


def test_equal_names_are_told_apart():
    assert set(tournament(["easy", "easy"], games=1)["player"]) == {"easy", "easy (2)"}


def test_a_lambda_cannot_travel_to_a_process():
    with ProcessPoolExecutor(1) as pool, pytest.raises(ValueError, match="top level"):
        tournament([lambda position: 0, "easy"], executor=pool)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": "best"}, "two players or more, not 'best'"),
        ({"players": ["best", "bset"]}, "'bset' is not a player"),
        ({"games": 0}, "games must be"),
        ({"seed": "x"}, "seed must be"),
        ({"executor": ThreadPoolExecutor}, "not an executor"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(ValueError, match=message):
        tournament(**{"players": FIELD, **arguments})


@pytest.mark.parametrize("player", ["minimax", lambda position: players.minimax(position)])
def test_a_player_that_cannot_play_the_board_is_refused(player):
    asked = []

    def counted(position):
        asked.append(position)
        return position.moves

    with pytest.raises(TooLargeError, match="too large for minimax"):
        tournament([counted, "random", player], 4, games=20)
    assert not asked if player == "minimax" else len(asked) < 10


def test_weights_are_followed():
    def leaning(position):
        return {move: 10**move for move in position.moves}

    row = tournament([leaning, "random"], games=400, seed=0).iloc[0]
    exact = odds(leaning, "random")
    assert row["low"] < exact.x_wins + exact.draw / 2 < row["high"]


def ponderer(position):
    """Moves twice, and then thinks until it is stopped."""
    while position.ply >= 2:
        current_watch().check()
        time.sleep(0.01)
    return position.moves


@pytest.mark.slow
@pytest.mark.parametrize(
    "pool",
    [
        nullcontext,
        lambda: ThreadPoolExecutor(2),
        lambda: ProcessPoolExecutor(2, get_context("spawn")),
    ],
)
def test_moves_are_counted_and_a_stop_reaches_a_game_in_play(pool):
    seen = []

    def look():
        seen.append(str(watch.progress))
        watch.cancelled = watch.progress.detail not in ("", "moves: 0")

    with pool() as executor, watching(Watch(on_check=look)) as watch, pytest.raises(Cancelled):
        tournament([ponderer, ponderer], executor=executor)  # Leaving the pool waits for its jobs.
    assert re.fullmatch(r"Tournament: 0 of 200 games, moves: [1-4]", seen[-1])


def test_workers_that_cannot_see_our_files_play_all_the_same(tmp_path):
    class Far(ThreadPoolExecutor):
        def submit(self, function, job, folder):
            return super().submit(function, job, folder and tmp_path / "missing")

    with Far(2) as executor:
        shared_out = results(FIELD, games=3, seed=5, executor=executor)
    assert_frame_equal(shared_out, results(FIELD, games=3, seed=5))


@pytest.mark.slow
def test_a_notebook_player_in_a_pool_that_does_not_fork(monkeypatch):
    def mine(position):
        return position.moves

    mine.__module__, mine.__qualname__ = "__main__", "mine"
    monkeypatch.setattr("__main__.mine", mine, raising=False)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        shared_out = results([mine, "easy"], games=3, seed=5, executor=pool)
        assert_frame_equal(shared_out, results([mine, "easy"], games=3, seed=5))
        mine.lock = threading.Lock()  # Now only its name can be sent.
        with pytest.raises(ValueError, match=r"cannot find 'mine'.*%%writefile"):
            tournament([mine, "easy"], executor=pool)
        assert len(tournament(FIELD, games=1, executor=pool)) == 12


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_table():
    from distributed import Client, LocalCluster

    field = {"easy": "easy", "medium": "medium", "mine": lambda position: position.moves[:3]}
    private = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **private, **quiet) as cluster,
        Client(cluster) as client,
    ):
        shared_out = results(field, games=10, seed=5, executor=client.get_executor())
    assert_frame_equal(shared_out, results(field, games=10, seed=5))


def first(position):
    return [next(iter(position.moves))]


def test_one_game_played_a_hundred_times_is_one_game():
    table = tournament({"a": first, "b": first}, seed=0)
    row = table.iloc[0]
    assert (row["wins"], row["distinct"], table.columns[-1]) == (100, 1, "distinct")
    assert row["low"] < 0.25
    assert standings(table)["note"].tolist() == ["Few different games: 2."] * 2


def test_each_opening_is_played_from_both_sides():
    table = tournament({"a": first, "b": first}, games=40, seed=0, openings=2)
    assert table.groupby("player")["wins"].sum().nunique() == 1 and table["distinct"].min() > 20
    won = [Position.parse("XX./OO./..."), Position.parse("XX./O../O..")]
    table = tournament(["best", "medium"], games=1, openings=won)
    assert table.loc[table["side"] == "X", "wins"].tolist() == [2, 2]


@pytest.mark.parametrize("openings", [-1, 9, "two", [], [Position.parse("X.../..../....")] * 2])
def test_bad_openings(openings):
    with pytest.raises(ValueError, match=r"openings|no unfinished game"):
        tournament(FIELD, 3, openings=openings)


def test_any_game_and_endless_play():
    table = tournament(["best", "random"], "notakto", games=5, seed=0)
    assert table.iloc[0][["player", "side", "wins"]].tolist() == ["best", "X", 5]
    endless = graph_game([[1], [0]], "AB", [0, 0])
    assert tournament(["best", "random"], endless, games=2)["draws"].tolist() == [2] * 4
    with pytest.raises(ValueError, match="takes boards alone"):
        tournament(["medium", "random"], "wild")


@pytest.mark.slow
def test_a_clock_ends_an_endless_loop():
    def loops(position):
        while True:
            pass

    row = tournament([loops, "random"], games=1, seconds=0.3).iloc[0]
    assert row["forfeits"] == 1 and "time limit of 0.3 s" in row["error"]

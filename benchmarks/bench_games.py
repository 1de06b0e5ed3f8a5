"""Other games: the general table against a bare listing, and Ultimate against OpenSpiel's MCTS."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

import numpy as np
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

import ttt
from benchmarks.harness import Row, fastest, within
from ttt.analysis.intervals import share_interval
from ttt.engine.general.graphs import Graph
from ttt.engine.general.retrograde import GeneralTable
from ttt.node import Node, winning_mark
from ttt.variants import Disappearing, Ultimate

SECONDS, GAMES = 0.2, 100
PEER_GAME = pyspiel.load_game("ultimate_tic_tac_toe")


def only_list(start: Node) -> int:
    seen, waiting = {start}, [start]
    for node in waiting:
        for move in node.moves:
            child = node.after(move)
            if child not in seen:
                seen.add(child)
                waiting.append(child)
    return len(seen)


class TimedBot:
    """MCTSBot counts simulations, so it is given as many as its last search managed in the time."""

    def __init__(self, seed: int) -> None:
        dice = np.random.RandomState(seed)
        evaluator = RandomRolloutEvaluator(1, dice)
        self._bot = MCTSBot(PEER_GAME, 2, 100, evaluator, random_state=dice)
        self._bot.step(PEER_GAME.new_initial_state())
        self._rate = 100 / fastest(lambda: self._bot.step(PEER_GAME.new_initial_state()), 1)

    def move(self, node: Ultimate, state: pyspiel.State) -> tuple[int, int]:
        """There, choosing a board is an action of its own. Both are read from one tree."""
        self._bot.max_simulations = max(100, int(self._rate * SECONDS))
        began = time.perf_counter()
        root = self._bot.mcts_search(state)
        self._rate = root.explore_count / (time.perf_counter() - began)
        first = root.best_child()
        if node.sent_to is not None:
            return node.sent_to, first.action
        if not first.children:
            first = self._bot.mcts_search(state.child(first.action))
            return root.best_child().action, first.best_child().action
        return first.action, first.best_child().action


def ultimate_game(number: int) -> tuple[float, dict[bool, float]]:
    """Our score, as X if the number is even; and the seconds a move, by whether it was ours."""
    chance, rival, side = random.Random(number), TimedBot(number), "XO"[number % 2]
    node, state = Ultimate(), PEER_GAME.new_initial_state()
    seconds: dict[bool, list[float]] = {True: [], False: []}
    while not node.is_over:
        began = time.perf_counter()
        if node.turn == side:
            board, cell = chance.choice(ttt.players.best(node, seconds=SECONDS))
        else:
            board, cell = rival.move(node, state)
        seconds[node.turn == side].append(time.perf_counter() - began)
        if node.sent_to is None:
            state.apply_action(board)
        state.apply_action(cell)
        node = node.after((board, cell))
    assert state.is_terminal()
    winner = winning_mark(Ultimate(), node)
    score = 0.5 if winner is None else float(winner == side)
    return score, {is_ours: fmean(each) for is_ours, each in seconds.items()}


def rows() -> Iterator[Row]:
    listing = fastest(lambda: only_list(Disappearing()), 3)
    solving = fastest(lambda: GeneralTable(Graph(Disappearing(), pause=int)), 3)
    yield within("Solve Disappearing", solving, "Only listing its positions", listing, 3)

    with ProcessPoolExecutor(2) as pool:
        scores, seconds = zip(*pool.map(ultimate_game, range(GAMES)), strict=True)
    ours, theirs = (fmean(each[is_ours] for each in seconds) for is_ours in (True, False))
    record = f"{scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost"
    low, high = share_interval(fmean(scores), GAMES)
    yield Row(
        f"`best` on Ultimate, {SECONDS} s a move each",
        f"{record}; {ours:.2f} s a move",
        f"OpenSpiel MCTSBot: {theirs:.2f} s a move",
        f"{fmean(scores):.1%} ({low:.0%} to {high:.0%})",
        "70%",
        fmean(scores) >= 0.7,
    )

import os
import subprocess
import sys
from functools import partial

import pytest

from tests.players.sampled import answers
from ttt import Controller, Game, Rules, analysis
from ttt.players import mcts
from ttt.work import Cancelled, Watch, watching

GOMOKU = Rules(15, 5).start()


def test_it_answers_alike_in_another_process_but_not_with_another_seed():
    script = "from tests.players.sampled import answers; print(answers())"
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(answers()) != str(answers(seed=1))


@pytest.mark.slow
def test_its_odds_and_audit_are_exact():
    hasty = partial(mcts, playouts=10)
    assert sum(analysis.odds(hasty, "random")) == 1
    audit = analysis.audit(hasty)
    assert audit.never_loses is False and not audit.is_random


def test_it_plays_by_name():
    controller = Controller(Game(), o="mcts")
    controller.move("a1")
    assert controller.game.moves == (0, 4)
    assert controller.remark == "estimated from 1,000 playouts"


@pytest.mark.parametrize("after", [0, 3])
def test_stop_gives_the_best_move_so_far(after):
    watch = Watch(hurried=not after)
    watch.on_check = lambda: setattr(watch, "hurried", watch.nodes >= after)
    with watching(watch):
        (move,) = mcts(GOMOKU, 10**9)
    assert move in GOMOKU.moves and watch.nodes == max(1, after)


def test_it_can_be_cancelled():
    with pytest.raises(Cancelled), watching(Watch(cancelled=True)):
        mcts(GOMOKU, 10**9)

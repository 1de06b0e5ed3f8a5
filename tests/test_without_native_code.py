"""A browser's Python has neither psutil nor numba."""

import subprocess
import sys

SCENARIO = """
import sys
sys.modules["psutil"] = sys.modules["numba"] = None
import ttt

ui = ttt.play()
ui.grid.buttons[0].click()
assert ui.game.moves == (0, 4)
stepper = ttt.step_through(ttt.Position.parse("XO./.X./..O"))
assert (stepper.result.move, stepper.result.stats.visits) == (3, 238)
assert "5,478 positions" in repr(ttt.analysis.census())
assert str(ttt.analysis.odds("random", "random").draw) == "8/63"
assert len(ttt.analysis.tournament(["best", "random"], games=2)) == 4
try:
    ttt.analysis.tournament([lambda position: 4, "random"], seconds=1)
except OSError as error:
    print(error)
assert ttt.explore().picture.value

assert ttt.players.best(ttt.Rules((3, 4)).start())
for ask, side in [(ttt.solve, 4), (ttt.evaluate, 5), (ttt.players.best, 5)]:
    try:
        ask(ttt.Rules(side, 4).start())
    except ValueError as error:
        print(error)
"""


def test_3x3_works_and_a_large_board_says_what_it_needs():
    done = subprocess.run([sys.executable, "-c", SCENARIO], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("This board needs numba") == 3
    assert "needs psutil" in done.stdout

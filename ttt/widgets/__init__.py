"""The Jupyter views. They observe a game and send commands, and hold no rules."""

from ttt.widgets.explorer import explore
from ttt.widgets.playing import play
from ttt.widgets.puzzling import puzzles
from ttt.widgets.quizzes import quiz
from ttt.widgets.stepping import step_through
from ttt.widgets.tuning import tune

__all__ = ["explore", "play", "puzzles", "quiz", "step_through", "tune"]

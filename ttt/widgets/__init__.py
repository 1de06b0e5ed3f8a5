"""The Jupyter views. They observe a game and send commands, and hold no rules."""

from ttt.widgets.playing import play
from ttt.widgets.stepping import step_through

__all__ = ["play", "step_through"]

"""A tic-tac-toe laboratory for Jupyter. Start with `ttt.play()`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ttt import players, search, variants
from ttt.board import Position, Rules
from ttt.checks import IllegalMoveError
from ttt.engine import evaluate, solve
from ttt.game import Controller, Game
from ttt.reading.tables import read_positions
from ttt.version import __version__ as __version__

if TYPE_CHECKING:
    from ttt import analysis, learning, plots
    from ttt.classroom.forms import Form
    from ttt.widgets import explore, play, puzzles, quiz, step_through, tune

__all__ = [
    "Controller",
    "Form",
    "Game",
    "IllegalMoveError",
    "Position",
    "Rules",
    "analysis",
    "evaluate",
    "explore",
    "learning",
    "play",
    "players",
    "plots",
    "puzzles",
    "quiz",
    "read_positions",
    "search",
    "solve",
    "step_through",
    "tune",
    "variants",
]


def __getattr__(name: str) -> Any:
    # These bring in pandas, matplotlib and ipywidgets, so they load on first use.
    if name in ("analysis", "learning", "plots"):
        return import_module(f"ttt.{name}")
    if name in ("explore", "play", "puzzles", "quiz", "step_through", "tune"):
        return getattr(import_module("ttt.widgets"), name)
    if name == "Form":
        return import_module("ttt.classroom.forms").Form
    raise AttributeError(f"module 'ttt' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

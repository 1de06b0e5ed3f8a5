"""A game in progress. Read `model`, `commands` and `controller`; the rest serve the controller."""

from ttt.game.controller import Controller
from ttt.game.model import Game

__all__ = ["Controller", "Game"]

"""The observable model, its commands and controller, and saved games."""

from ttt.game.controller import Controller
from ttt.game.model import Game

__all__ = ["Controller", "Game"]

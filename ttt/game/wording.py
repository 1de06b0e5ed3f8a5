"""What every view says about a game."""

from ttt.board import Position
from ttt.checks import TooLargeError
from ttt.game.controller import Controller
from ttt.search.node import mark_to_move, move_name


def status(controller: Controller) -> str:
    """Whose turn it is, who is thinking, who has won, or what went wrong."""
    game = controller.game
    position, turn = game.position, game.side_to_move
    if game.winner:
        verdict = f"{_who(controller, game.winner)} wins"
        is_misere = isinstance(position, Position) and position.rules.misere
        return f"{verdict}: the other side made a line" if is_misere else verdict
    if position.is_over:
        return "Draw"
    if isinstance(controller.error, TooLargeError):
        return str(controller.error)
    if error := controller.error:
        return f"{_who(controller, turn)} failed with {type(error).__name__}: {error}"
    if controller.thinking:
        return f"{_who(controller, turn)} is thinking…"
    if controller.paused and not controller.awaits_human:
        return f"Paused, {turn} to move"
    return f"{turn} to move"


def last_move(controller: Controller) -> str:
    """ "O played b2 (proved: draw)", or nothing before the first move."""
    game = controller.game
    if not game.moves:
        return ""
    before = game.positions[-2]
    said = f"{mark_to_move(game.start, before)} played {move_name(before, game.moves[-1])}"
    return f"{said} ({controller.remark})" if controller.remark else said


def lent_side(controller: Controller) -> str:
    """After a load that changed the human's side."""
    side = "X" if controller.seating.is_human("X") else "O"
    return f"You play {side} in this match." if controller.seating.is_lent else ""


def _who(controller: Controller, side: str) -> str:
    return f"{side} ({controller.name(side)})" if controller.players[side] else side

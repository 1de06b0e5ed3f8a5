"""What every view says about a game."""

from contextlib import suppress
from functools import lru_cache
from math import inf

from ttt.checks import TooLargeError
from ttt.game.controller import Controller
from ttt.game.faults import GameError, failure_in_search
from ttt.game.model import Game, times_seen
from ttt.game.seating import STAND_IN
from ttt.node import OTHER, Node, face_of, mark_to_move, move_name, moves_of, plies_left
from ttt.players.answers import Player, name_of
from ttt.players.names import is_built_in

MAX_RUN = 50  # Moves in a row by the first side, before we give up on meeting the second.


def status(controller: Controller) -> str:
    """Whose turn it is, who is thinking, who has won, or what went wrong."""
    game = controller.game
    position, turn = game.position, game.side_to_move
    if game.winner:
        verdict = f"{_who(game, game.winner, _last_player(controller, game.winner))} wins"
        return verdict + _line_of_the_loser(game)
    if position.is_over:
        return "Draw"
    if isinstance(controller.error, TooLargeError | GameError):
        return str(controller.error)
    mover_now = _who(game, turn, controller.players[turn])
    if error := controller.error:
        players_fault = f"{mover_now} failed with {type(error).__name__}: {error}"
        return failure_in_search(position, error) or players_fault
    if controller.thinking:
        return f"{mover_now} is thinking…"
    if controller.paused and controller.computers.is_going_round:
        return "Paused: play is going round, and endless play is a draw"
    if controller.paused and not controller.awaits_human:
        return f"Paused, {side_name(game, turn)} to move"
    return f"{side_name(game, turn)} to move"


def last_move(controller: Controller) -> str:
    """ "O played b2 (proved: draw)", or nothing before the first move."""
    game = controller.game
    if not game.moves:
        return ""
    before = game.positions[-2]
    said = f"{mover(game, before)} played {move_name(before, game.moves[-1])}"
    return f"{said} ({controller.remark})" if controller.remark else said


def repetition(game: Game) -> str:
    """Once the position is one that this game has seen before."""
    if plies_left(game.position) < inf:
        return ""
    times = times_seen(game)
    if times == 1:
        return ""
    return f"This position has now come up {times} times. Endless play is a draw."


def untrained_sides(controller: Controller) -> str:
    """While a learner has a side of which it knows nothing."""
    start, said = controller.game.start, []
    for side, player in controller.players.items():
        if player and is_built_in(player) and hasattr(player, "has_played"):
            first = start.turn if start.ply % 2 == 0 else OTHER[start.turn]
            if not player.has_played(side, first):
                role = side if first == "X" else f"{side} when O starts"
                said.append(f"{controller.name(side)} has had no training as {role}.")
    return " ".join(said)


def lent_side(controller: Controller) -> str:
    """After a load that changed the human's side."""
    if not controller.seating.is_temporary:
        return ""
    side = "X" if controller.seating.is_human("X") else "O"
    return f"You play {side_name(controller.game, side)} in this match."


def stand_ins(controller: Controller) -> str:
    """While a player that was chosen cannot play this game."""
    reasons = dict.fromkeys(map(controller.seating.handicap, "XO"))
    return " ".join(f"{reason}, so {STAND_IN} took its place." for reason in reasons if reason)


def side_name(game: Game, mark: str) -> str:
    """What the game calls the side that we know as "X" or "O", if it has a word for it."""
    return _side_names(game.start).get(mark, mark)


def mover(game: Game, node: Node) -> str:
    """The name of the side to move at one of the game's nodes."""
    return side_name(game, mark_to_move(game.start, node))


@lru_cache(maxsize=64, typed=True)
def _side_names(start: Node) -> dict[str, str]:
    node = start
    with suppress(Exception):  # A fault in the game is reported when somebody plays into it.
        for _ in range(MAX_RUN):
            if node.is_over or node.turn != start.turn:
                break
            node = node.after(moves_of(node)[0])
    if node.turn == start.turn or not (isinstance(start.turn, str) and isinstance(node.turn, str)):
        return {}
    first = mark_to_move(start, start)
    return {first: start.turn, OTHER[first]: node.turn}


def _line_of_the_loser(game: Game) -> str:
    """Where a line loses, the picture alone seems to say that its maker has won."""
    diagram = face_of(game.position).diagram
    maker = mark_to_move(game.start, game.positions[-2]) if game.moves else OTHER[game.side_to_move]
    if diagram and diagram.line and maker != game.winner:
        return f": {side_name(game, maker)} made the line"
    return ""


def _last_player(controller: Controller, side: str) -> Player | None:
    """The computer that made this side's last move, if one here did. It may have left since."""
    for move in reversed(controller.history.record.match.moves):
        if move.side == side:
            return move.seats[side] if move.seats else None
    return None


def _who(game: Game, side: str, player: Player | None) -> str:
    name = side_name(game, side)
    return name if player is None else f"{name} ({name_of(player)})"

"""Play in the terminal."""

import argparse
import re
from typing import Any

from ttt.board import Position
from ttt.checks import message_of
from ttt.cli.games import add_board_option
from ttt.drawing.terminal import draw
from ttt.engine import remembering
from ttt.game import Controller, Game, wording
from ttt.game.seating import HUMAN
from ttt.node import Node, face_of, move_name, moves_of
from ttt.players.hints import hint
from ttt.players.names import BUILT_IN
from ttt.reading.doubts import doubt_about_k
from ttt.reading.files import as_path
from ttt.reading.moves import split_moves
from ttt.starts import as_start

COMMANDS = "undo, redo, hint, new, save FILE, load FILE, help, quit"
MAX_LISTED = 20  # Moves.


def configure(parser: argparse.ArgumentParser) -> None:
    players = [HUMAN, *BUILT_IN]
    parser.add_argument("shape", nargs="?", metavar="BOARD", help="as for --board (default: 3)")
    add_board_option(parser)
    parser.add_argument("-k", "--k", type=int, help="marks in a row (default: the shortest side)")
    parser.add_argument("--misere", action="store_true", help="whoever makes a line loses")
    parser.add_argument("-x", "--x", choices=players, default=HUMAN, help="(default: human)")
    parser.add_argument("-o", "--o", choices=players, default="best", help="(default: best)")
    parser.add_argument("--first", type=str.upper, choices="XO", default="X", help="who starts")
    parser.add_argument("--seed", type=int, help="makes the computer's choices repeatable")
    parser.add_argument("--load", metavar="FILE", help="carry on from a saved game")


def run(args: argparse.Namespace) -> int:
    board = args.shape if args.board is None else args.board
    if args.load and (board is not None or args.k or args.misere or args.first != "X"):
        raise ValueError("A saved game has its own rules, so use --load without board options.")
    start = as_start(board, args.k, args.misere, args.first)
    game = Game.load(args.load) if args.load else Game(start)
    # Paused until the view is in place, so that it sees a computer's opening move.
    controller = Controller(game, x=args.x, o=args.o, seed=args.seed, paused=True)
    game.observe(lambda _: _show(controller))
    if not isinstance(game.start, Position) or game.start.rules.gravity:
        print(face_of(game.start).rules_line)
    print(draw(game.position))
    try:
        controller.pause(False)
        if not controller.has_human:
            print(wording.status(controller))
            return 0
        print(f"Type {_example(game.position)}, or: {COMMANDS}.")
        while _obey(controller, input(_prompt(controller))):
            may_doubt = isinstance(game.position, Position) and not (args.k or args.load)
            if may_doubt and (doubt := doubt_about_k(game.position)):
                print(doubt)
    except (EOFError, KeyboardInterrupt):
        print()
    return 0


def _example(node: Node) -> str:
    return face_of(node).how_to_move or "a move"


def _prompt(controller: Controller) -> str:
    if controller.error:
        return "undo, new or quit > "
    said = [
        wording.lent_side(controller),
        wording.stand_ins(controller),
        wording.repetition(controller.game),
        wording.status(controller),
    ]
    prompt = f"{' '.join(filter(None, said))} > "
    node = controller.game.position
    if face_of(node).how_to_move or node.is_over:
        return prompt
    names = [move_name(node, move) for move in moves_of(node)]
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return f"Moves: {' '.join(names[:MAX_LISTED])}{more}\n{prompt}"


def _show(controller: Controller) -> None:
    print(f"\n{wording.last_move(controller) or 'The start'}\n{draw(controller.game.position)}")


def _obey(controller: Controller, line: str) -> bool:
    """Carry out one line of input; False to quit."""
    word, _, rest = line.strip().partition(" ")
    path = rest.strip().strip("\"'")
    try:
        match word.lower():
            case "quit" | "exit" | "q":
                return False
            case "undo" | "u" if controller.can_undo:
                controller.undo()
            case "undo" | "u":
                print("Nothing to undo.")
            case "redo" | "r" if controller.can_redo:
                controller.redo()
            case "redo" | "r":
                print("Nothing to redo.")
            case "hint" | "h":
                with remembering(controller.game.memory):
                    print(hint(controller.game.position)[1])
            case "new" | "n":
                controller.restart()
            case "save" | "load" if not path:
                print(f"Name a file, as in: {word} game.json")
            case "save":
                _save(controller.game, path)
            case "load":
                controller.load(Game.load(path))
            case "help" | "?" | "":
                print(f"Type {_example(controller.game.position)}, several, or: {COMMANDS}.")
            case _:
                moves = _read_moves(line, controller.game.position)
                if len(moves) == 1:
                    controller.move(moves[0])
                else:
                    controller.play_line(moves)
    except (ValueError, OSError) as error:
        print(message_of(error))
    return True


def _read_moves(line: str, node: Node) -> list[Any]:
    has_gravity = isinstance(node, Position) and node.rules.gravity
    is_several = len(re.findall("[a-zA-Z][0-9]", line)) > 1
    if has_gravity or is_several or not isinstance(node, Position):
        return list(split_moves(line, node))
    words = line.strip("() ").replace(",", " ").split()
    if words and all(word.isdecimal() and len(word) < 9 for word in words):
        return [int(words[0]) if len(words) == 1 else list(map(int, words))]
    return ["".join(words)]


def _save(game: Game, path: str) -> None:
    exists = as_path(path).is_file()
    if exists and input(f"{path} exists. Overwrite it? [y/N] ").strip().lower() not in ("y", "yes"):
        print("Not saved.")
        return
    game.save(path)
    print(f"Saved to {path}.")

"""Write a lab: a starter file, a handout, and an autograder for Gradescope."""

import argparse
import os

from ttt.cli.games import add_board_option
from ttt.node import own_guess
from ttt.reading.files import as_path, write_atomically


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=as_path, help="made if it does not exist")
    parser.add_argument(
        "--lab",
        choices=["search", "heuristic"],
        default="search",
        help="students write minimax and alpha_beta, or evaluate (default: search)",
    )
    add_board_option(parser)


def run(args: argparse.Namespace) -> int:
    from ttt.classroom.lab import AUTOGRADER, lab_files

    game = args.game_file
    files = lab_files(args.lab, game or args.board or "3x3")
    contents = {args.folder / name: content for name, content in files.items()}
    for path in contents:
        if os.path.lexists(path):
            raise ValueError(f"{str(path)!r} exists already. Name another folder.")
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        print(f"Wrote {path}")
    print(f"Hand out all but {AUTOGRADER}.")
    if game and args.lab == "heuristic" and own_guess(game.start):
        is_cut = any(files[name] != source for name, source in game.sources.items())
        said = "leaves out the body of guess()" if is_cut else "STILL HAS its guess()"
        print(
            f"The students' copy of the game {said}. See that nothing in it gives the answer away."
        )
    return 0

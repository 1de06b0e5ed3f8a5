"""`--board`: a board's words, a game's name, or the teacher's own game, as in kalah.py:Kalah."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ttt.classroom.game_file import loaded_game, names_a_file
from ttt.variants import NAMED

BOARDS = (
    f'4, 3x4, 4x4x4, "5x6 k=4 gravity", "connect four", {", ".join(NAMED)}, '
    "or a game in a file of your own, which is run, as in kalah.py:Kalah"
)
# Besides the option, the first word of `ttt BOARD` and of `ttt solve` may name a game.
_MAY_NAME_A_GAME = ("board", "shape", "source")


def add_board_option(parser: argparse.ArgumentParser, *other_names: str) -> None:
    parser.add_argument("--board", *other_names, help=BOARDS)


@contextmanager
def own_game_loaded(args: argparse.Namespace) -> Iterator[None]:
    """Within this block an argument that named a file is its start, and `game_file` the file."""
    args.game_file = None
    with ExitStack() as cleanup:
        for argument in _MAY_NAME_A_GAME:
            if names_a_file(text := getattr(args, argument, None) or ""):
                args.game_file = cleanup.enter_context(loaded_game(text))
                setattr(args, argument, args.game_file.start)
        yield

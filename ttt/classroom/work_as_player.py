"""Whatever `grade` takes is a player everywhere."""

import os
from os import PathLike

from ttt.classroom.roster import own_files_of
from ttt.classroom.running.bots import Bot
from ttt.classroom.running.loading import CODE, Program
from ttt.classroom.running.modules import is_module, player_of
from ttt.players.answers import Player
from ttt.reading.files import as_path


def player_in(work: object) -> Player | None:
    """The player in a CS50 module, or in the file at a path. None if it is neither."""
    if isinstance(work, PathLike) or (isinstance(work, str) and work.lower().endswith(CODE)):
        file = as_path(work)
        if not file.is_file():
            raise ValueError(f"{os.fspath(work)!r} is not a file. Give a .py or .ipynb file.")
        return Bot(Program(file.absolute(), own_files=own_files_of(file)))
    return player_of(work) if is_module(work) else None

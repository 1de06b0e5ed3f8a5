"""Write a search lab: a starter file, a handout, and an autograder for Gradescope."""

import argparse
import os

from ttt.reading.files import as_path, write_atomically


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=as_path, help="made if it does not exist")
    parser.add_argument("--board", default="3x3", help='as in "connect four" (default: 3x3)')


def run(args: argparse.Namespace) -> int:
    from ttt.classroom.lab import lab_files

    contents = {args.folder / name: content for name, content in lab_files(args.board).items()}
    for path in contents:
        if os.path.lexists(path):
            raise ValueError(f"{str(path)!r} exists already. Name another folder.")
    args.folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        write_atomically(path, content)
        print(f"Wrote {path}")
    return 0

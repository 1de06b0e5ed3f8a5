"""The `ttt` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from ttt.checks import message_of
from ttt.cli.games import own_game_loaded
from ttt.version import __version__

COMMANDS = ("play", "solve", "grade", "tournament", "lab", "exam", "notebooks", "app")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows console may lack a letter of a name.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="ttt",
        description="A tic-tac-toe laboratory. Without a command, it plays.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"ttt {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"ttt.cli.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=summary)
        module.configure(command)
        command.set_defaults(run=module.run)
    parser.epilog = commands.choices["play"].format_help()
    if not words or words[0] not in (*COMMANDS, "-h", "--help", "--version"):
        words.insert(0, "play")
    args = parser.parse_args(words)
    try:
        with own_game_loaded(args):
            return int(args.run(args))
    except (ValueError, OSError) as error:  # TimeoutError is an OSError.
        print(f"ttt: {message_of(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130

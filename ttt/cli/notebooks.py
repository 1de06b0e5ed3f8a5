"""Copy the lesson notebooks and the example games into a folder, keeping any that are there."""

import argparse
import json
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")
    parser.add_argument(
        "--no-answers",
        action="store_true",
        help="for students: leave out the exercises' answers, and the example games",
    )


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = sorted(_shipped("notebooks").glob("*.ipynb"))
    # A game's guess() is an answer to the heuristic lab.
    games = [] if args.no_answers else sorted(_shipped("examples").glob("*.py"))
    for source in notebooks + games:
        target = folder / source.name
        content = _without_answers(source) if args.no_answers else source.read_bytes()
        try:
            with target.open("xb") as file:
                file.write(content)
            print(f"Copied {target}")
        except FileExistsError:
            print(f"Kept your {target}")
    return 0


def _without_answers(path: Path) -> bytes:
    notebook = json.loads(path.read_bytes())
    cells = notebook["cells"]
    cells[:] = [cell for cell in cells if "answer" not in cell["metadata"].get("tags", ())]
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def _shipped(name: str) -> Path:
    package = Path(__file__).parent.parent
    # A wheel carries them inside the package; a checkout keeps them beside it.
    return next(p for p in (package / name, package.parent / name) if p.is_dir())

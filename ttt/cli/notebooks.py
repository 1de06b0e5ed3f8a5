"""Copy the lesson notebooks into a folder, keeping any that are there already."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")


def run(args: argparse.Namespace) -> int:
    folder = args.folder.expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in sorted(_shipped().glob("*.ipynb")):
        target = folder / notebook.name
        try:
            with target.open("xb") as file:
                file.write(notebook.read_bytes())
            print(f"Copied {target}")
        except FileExistsError:
            print(f"Kept your {target}")
    return 0


def _shipped() -> Path:
    package = Path(__file__).parent.parent
    # A wheel carries them inside the package; a checkout keeps them beside it.
    return next(p for p in (package / "notebooks", package.parent / "notebooks") if p.is_dir())

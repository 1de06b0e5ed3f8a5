"""Write equally hard alpha-beta exercises, and their keys, as PDFs; and the keys as a CSV."""

from __future__ import annotations

import argparse
import random
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ttt.checks import quote
from ttt.reading.files import as_path, write_atomically, write_csv
from ttt.search import Tree

if TYPE_CHECKING:
    from ttt.trees.answers import Exercise

LONGEST_TITLE = 40


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", help="gets sheets.pdf, keys.pdf and keys.csv; made if need be")
    add("-n", "--count", type=int, default=10, help="how many different sheets (default: 10)")
    add("--depth", type=int, default=3, help="plies in a tree (default: 3)")
    add("--branching", type=int, default=3, help="moves at each node (default: 3)")
    add("--pruned", type=int, help="leaves pruned in each (default: half of the most possible)")
    add("--seed", type=int, help="gives the same sheets again; the keys show the one used")
    add("--title", default="Alpha-beta pruning", help="the heading of each page")
    add("--separate", action="store_true", help="a file for each sheet and each key")


def run(args: argparse.Namespace) -> int:
    from ttt.plots import exams, render
    from ttt.trees.answers import Exercise

    if len(args.title) > LONGEST_TITLE:
        raise ValueError(f"--title {quote(args.title)} has over {LONGEST_TITLE} characters.")
    seed = random.SystemRandom().randrange(10**6) if args.seed is None else args.seed
    trees = Tree.exercises(args.count, args.depth, args.branching, pruned=args.pruned, seed=seed)
    numbers = range(1, len(trees) + 1)
    bundles = {"s": list(numbers)}
    if args.separate:
        bundles = {f"-{number:0{len(str(len(trees)))}}": [number] for number in numbers}
    folder = as_path(args.folder)
    for path in (folder / f"{kind}{end}.pdf" for end in bundles for kind in ("sheet", "key")):
        if path.exists():  # It may be the only key to an exam that has been sat.
            raise ValueError(f"{str(path)!r} exists already. Remove it, or name another folder.")

    exercises = dict(enumerate(map(Exercise, trees), 1))
    for end, bundle in bundles.items():
        sheets = (exams.sheet(exercises[n], f"{args.title}: sheet {n}") for n in bundle)
        keys = (exams.key(exercises[n], f"{args.title}: key {n}", f"seed {seed}") for n in bundle)
        for kind, pdf in {"sheet": render.pdf(sheets), "key": render.pdf(keys)}.items():
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / f"{kind}{end}.pdf", pdf)
    rows = [_key_row(number, exercise, seed) for number, exercise in exercises.items()]
    table = _unused_table(folder)
    write_csv(rows, list(rows[0]), str(table))

    written = "1 sheet and its key" if len(trees) == 1 else f"{len(trees)} sheets and their keys"
    print(f"Wrote {written} to {folder}, from seed {seed}.")
    print(f"The answers are also in {table.name}.")
    different = len({frozenset(exercise.pruned_leaves()) for exercise in exercises.values()})
    if different < len(trees):
        print(
            f"Some sheets share their pruned leaves (different answers: {different} of "
            f"{len(trees)}). A larger --pruned, or a larger tree, gives more."
        )
    return 0


def _key_row(number: int, exercise: Exercise, seed: int) -> dict[str, object]:
    """The lines at the foot of a sheet, and then the value that each lettered node returns."""
    tree, result = exercise.tree, exercise.result
    returned = {
        sketch.name: sketch.boxes["value"].replace("≤", "<=").replace("≥", ">=") or "pruned"
        for sketch in exercise.filled().walk()
        if sketch.children
    }
    return {
        "sheet": number,
        "seed": seed,
        "best_move": str(tree.after(result.move)),
        "pruned_leaves": " ".join(exercise.pruned_leaves()) or "none",
        **{node.name: returned[node.name] for node in tree.walk() if node.children},
    }


def _unused_table(folder: Path) -> Path:
    """keys.csv, unless an earlier run has left one there."""
    later = (folder / f"keys-{number}.csv" for number in count(2))
    first = folder / "keys.csv"
    return next(path for path in later if not path.exists()) if first.exists() else first

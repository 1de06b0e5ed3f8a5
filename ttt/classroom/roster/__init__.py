"""Who is in a class's download. Every file belongs to one row, or is left out with a reason."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from ttt.checks import quote
from ttt.classroom.roster.entries import Entry, Opener, is_bundle
from ttt.classroom.roster.layouts import LAYOUTS, Sorter
from ttt.classroom.roster.own_files import Gatherer
from ttt.classroom.roster.systems import Label, label_of, system_of, tells_students_apart
from ttt.classroom.roster.work import Assignment, Submission
from ttt.classroom.running.own_folder import OwnFiles

__all__ = ["LAYOUTS", "Roster", "Submission", "open_roster", "own_files_of"]


@dataclass
class Roster:
    submissions: list[Submission] = field(default_factory=list)
    left_out: dict[Path, str] = field(default_factory=dict)  # With the reason for each.
    layouts: list[str] = field(default_factory=list)

    @property
    def layout(self) -> str:
        return " and ".join(dict.fromkeys(self.layouts))


@contextmanager
def open_roster(
    sources: Sequence[str], functions: Sequence[str], layout: str | None = None
) -> Iterator[Roster]:
    """The class in these folders, zips, patterns and files. What is unpacked lasts for the block.

    `functions` are those that the students were asked for, with the chief one last.
    """
    if layout is not None and layout not in LAYOUTS:
        raise ValueError(f"{quote(layout)} is not a layout. Use one of {', '.join(LAYOUTS)}.")
    with TemporaryDirectory(prefix="ttt-", ignore_cleanup_errors=True) as scratch:
        roster = _read(sources, functions, layout, Opener(Path(scratch)))
        if not any(os.path.lexists(each.file) for each in roster.submissions):
            raise ValueError(f"{sources[0]!r} is not a file. Give the class's folder or zip.")
        yield roster


def own_files_of(file: Path) -> OwnFiles:
    """What goes with a file that is named by itself."""
    return Gatherer().of_file(file.absolute(), label_of(file.name))


def _read(
    sources: Sequence[str], functions: Sequence[str], layout: str | None, opener: Opener
) -> Roster:
    roster, gatherer = Roster(), Gatherer()

    def add(bundles: list[Entry], matches: set[Path] | None = None) -> None:
        if bundles and all(each.problem for each in bundles):
            raise ValueError(f"{str(bundles[0].shown)!r} {bundles[0].problem}")
        assignment = Assignment(functions, matches)
        sorter = Sorter(assignment, opener, layout)
        sorter.sort(bundles)
        for student, uploads in sorted(sorter.students.items()):
            row = assignment.submission(student, uploads)
            own_files = {} if row.problem else gatherer.of_student(row.file, uploads)
            roster.submissions.append(replace(row, own_files=own_files))
        roster.left_out |= sorter.left_out
        roster.layouts += sorter.layouts

    names = []
    for source in sources:
        if os.path.exists(source):
            names.append(source)
        elif "**" not in source:  # Windows shells leave wildcards to the program.
            names += sorted(glob.glob(source)) or [source]
        else:  # It picks the files, and the folders still tell the students.
            root = opener.open(Path(os.path.dirname(re.split(r"[*?[]", source)[0])))
            if matches := _matching(source, root):
                add([root], matches)
            else:
                names.append(source)
    add([opener.open(Path(name)) for name in names if is_bundle(Path(name))])
    if files := [name for name in names if not is_bundle(Path(name))]:
        roster.submissions += _one_by_one(files, layout, gatherer)
        roster.layouts.append("files")
    roster.left_out |= opener.left_out | gatherer.left_out
    return roster


def _matching(pattern: str, root: Entry) -> set[Path]:
    """Path.glob, because glob.glob would follow a student's links round and round."""
    below = os.path.relpath(pattern, root.shown)
    return set(root.path.glob(f"{below}/*" if below.endswith("**") else below))


def _one_by_one(names: list[str], layout: str | None, gatherer: Gatherer) -> Iterator[Submission]:
    """Each file gets a row. Its student is the first part of its path that the others lack."""
    files = list(map(Path, names))
    levels = zip(*(file.parent.parts for file in files), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    labels = {} if layout == "plain" else _trusted_labels(files, layout)
    for name, file in zip(names, files, strict=True):
        student = (
            labels[file].student if file in labels else (*file.parent.parts, file.stem)[shared]
        )
        if os.path.isfile(file):
            own_files = gatherer.of_file(file, labels.get(file))
            yield Submission(student, name, file, own_files=own_files, files=(name,))
        else:
            yield Submission(student, name, file, "was not found.", files=(name,))


def _trusted_labels(files: list[Path], layout: str | None) -> dict[Path, Label]:
    by_system: dict[str, dict[Path, Label]] = defaultdict(dict)
    for file in files:
        if (system := system_of(file.name)) and (label := label_of(file.name)):
            by_system[system][file] = label
    trusted: dict[Path, Label] = {}
    for system, labels in by_system.items():
        is_one_each = len({label.student for label in labels.values()}) == len(labels)
        if system == layout or is_one_each or tells_students_apart(system, list(labels.values())):
            trusted |= labels
    return trusted

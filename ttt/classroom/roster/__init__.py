"""Who is in a class's download. Every file belongs to one row, or is left out with a reason."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from ttt.checks import quote
from ttt.classroom.roster.entries import Entry, Opener, is_bundle
from ttt.classroom.roster.layouts import LAYOUTS, Sorter
from ttt.classroom.roster.systems import Label, label_of, system_of, tells_students_apart
from ttt.classroom.roster.work import Assignment, Submission, Upload, helpers_among

__all__ = ["LAYOUTS", "Roster", "Submission", "helpers_beside", "open_roster"]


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


def helpers_beside(file: Path) -> dict[str, Path]:
    """For a file that a course system has renamed: its student's modules, by their own names."""
    label = label_of(file.name)
    if label is None:
        return {}
    return helpers_among(Entry(file, file), _uploads_in(file.parent)[label.student])


def _read(
    sources: Sequence[str], functions: Sequence[str], layout: str | None, opener: Opener
) -> Roster:
    roster = Roster()

    def add(bundles: list[Entry], matches: set[Path] | None = None) -> None:
        if bundles and all(each.problem for each in bundles):
            raise ValueError(f"{str(bundles[0].shown)!r} {bundles[0].problem}")
        assignment = Assignment(functions, matches)
        sorter = Sorter(assignment, opener, layout)
        sorter.sort(bundles)
        for student, uploads in sorted(sorter.students.items()):
            roster.submissions.append(assignment.submission(student, uploads))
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
        roster.submissions += _one_by_one(files, layout)
        roster.layouts.append("files")
    roster.left_out |= opener.litter
    return roster


def _matching(pattern: str, root: Entry) -> set[Path]:
    """Path.glob, because glob.glob would follow a student's links round and round."""
    below = os.path.relpath(pattern, root.shown)
    return set(root.path.glob(f"{below}/*" if below.endswith("**") else below))


def _one_by_one(names: list[str], layout: str | None) -> Iterator[Submission]:
    """Each file gets a row. Its student is the first part of its path that the others lack."""
    files = list(map(Path, names))
    levels = zip(*(file.parent.parts for file in files), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    labels = {} if layout == "plain" else _trusted_labels(files, layout)
    beside = {folder: _uploads_in(folder) for folder in {file.parent for file in labels}}
    for name, file in zip(names, files, strict=True):
        student, helpers = (*file.parent.parts, file.stem)[shared], {}
        if file in labels:
            student = labels[file].student
            helpers = helpers_among(Entry(file, file), beside[file.parent][student])
        problem = "" if os.path.isfile(file) else "was not found."
        yield Submission(student, name, file, problem, helpers=helpers, files=(name,))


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


def _uploads_in(folder: Path) -> dict[str, list[Upload]]:
    """The renamed modules in a folder, by student."""
    uploads = defaultdict(list)
    for file in sorted(folder.glob("*.py")):
        if label := label_of(file.name):
            uploads[label.student].append(Upload(Entry(file, file), label))
    return uploads

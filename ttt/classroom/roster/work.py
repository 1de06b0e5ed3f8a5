"""Which of one student's files is the work, and from which attempt."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from ttt.classroom.roster.entries import Entry
from ttt.classroom.roster.systems import Label, label_of
from ttt.classroom.running.own_folder import OwnFiles

MAX_LISTED = 5  # File names in one message.


@dataclass(frozen=True)
class Submission:
    """One row of the roster."""

    student: str
    name: str  # The file as the teacher knows it, as in class.zip/student_a/tictactoe.py.
    file: Path
    problem: str = ""  # Why it cannot be run, if it cannot.
    attempt: str = ""  # Which attempt this is, if there were several.
    own_files: OwnFiles = field(default_factory=dict)  # What its private copy holds.
    files: tuple[str, ...] = ()  # All that belong to this row.


@dataclass(frozen=True)
class Upload:
    """A student's file or folder, with what its name says."""

    entry: Entry
    label: Label


@dataclass(frozen=True)
class Version:
    """A file, where it would lie on the student's own computer, and the upload that brought it."""

    file: Entry
    place: PurePath
    label: Label


class Assignment:
    """What the students were asked for. The chief of the `functions` is the last."""

    def __init__(self, functions: Sequence[str], matches: set[Path] | None = None) -> None:
        self.chief = functions[-1]
        self._functions = set(functions)
        self._matches = matches  # If a pattern has picked the files that may be work.

    def candidates(self, files: Iterable[Entry]) -> list[Entry]:
        """The files that define one of the functions; if any has the chief one, only those."""
        found = [file for file in files if self._may_be_work(file)]
        if any(map(self._is_whole, found)):  # Then one that imports the chief only uses it.
            return [file for file in found if self.chief in file.defines]
        imported = re.compile(rf"(?m)^from [^#\n]* import [^#\n]*\b{re.escape(self.chief)}\b")
        having = [f for f in found if self.chief in f.defines or imported.search(f.code)]
        return having or found

    def works(self, files: Iterable[Entry]) -> list[Entry]:
        """The candidates that are not there only to help another."""
        found = self.candidates(files)
        imported = {(file.path.parent, name) for file in found for name in _modules_used(file)}
        by_whole = {
            (file.path.parent, name)
            for file in filter(self._is_whole, found)
            for name in _modules_used(file)
        }

        def helps(file: Entry) -> bool:
            users = by_whole if self._is_whole(file) else imported
            return (file.path.parent, _module_name(file)) in users

        return [file for file in found if not helps(file)] or found

    def _may_be_work(self, file: Entry) -> bool:
        if self._matches is not None and file.shown not in self._matches:
            return False
        if _module_name(file) == "runner":  # CS50's window, which has a variable called player.
            return self.chief in file.defines
        return not self._functions.isdisjoint(file.defines)

    def _is_whole(self, file: Entry) -> bool:
        return file.defines >= self._functions

    def submission(self, student: str, uploads: Sequence[Upload]) -> Submission:
        versions = [version for upload in uploads for version in _versions_in(upload)]
        latest = {version.file: version for version in _latest(versions)}
        works = self.works(latest)
        if times := [sent for work in works if (sent := latest[work].label.sent)]:
            works = [work for work in works if latest[work].label.sent in (max(times), None)]
        works = list({work.code: work for work in reversed(works)}.values())  # Copies are one.
        files = tuple(str(version.file.shown) for version in versions)
        if len(works) != 1:
            first = uploads[0].entry
            problem = self._problem(works, list(latest), first.shown.parent)
            return Submission(student, str(first.shown), first.path, problem, files=files)
        chosen = latest[works[0]]
        return Submission(
            student,
            str(chosen.file.shown),
            chosen.file.path,
            attempt=_which_attempt(chosen, versions, list(latest.values())),
            files=files,
        )

    def _problem(self, works: list[Entry], files: list[Entry], top: Path) -> str:
        names = listing(os.path.relpath(file.shown, top) for file in works or files)
        if works:
            advice = "Name the one to grade. If it is in a zip, unzip that first."
            return f"is one of {len(works)} candidates: {names}. {advice}"
        with_code = {file.shown for file in files if file.code}
        if with_code and self._matches and self._matches.isdisjoint(with_code):
            return f"is missing: the pattern matches none of {names}."
        missing = f"is missing: nothing gradable (no def {self.chief}) in {names or 'its folder'}."
        return next((file.problem for file in files if file.problem), missing)


def listing(names: Iterable[str]) -> str:
    ordered = sorted(names)
    more = " and more" if len(ordered) > MAX_LISTED else ""
    return ", ".join(ordered[:MAX_LISTED]) + more


def _module_name(file: Entry) -> str:
    label = label_of(file.name)
    return PurePath(label.first_name if label else file.name).stem


def _modules_used(file: Entry) -> set[str]:
    return file.imports - {_module_name(file)}


def _versions_in(upload: Upload) -> list[Version]:
    entry, label = upload.entry, upload.label
    if not entry.is_folder:
        return [Version(entry, PurePath(label.first_name or entry.name), label)]
    top = PurePath(label.first_name)
    return [Version(f, top / f.shown.relative_to(entry.shown), label) for f in entry.files]


def _latest(versions: Sequence[Version]) -> list[Version]:
    """Without the files that a later one has replaced. Where nothing says which, both stay."""
    if len({version.label.sent is None for version in versions}) > 1:
        return list(versions)  # One of the dates could not be read.
    in_order = sorted(versions, key=lambda version: version.label.order)
    last = {version.place: version.label.order for version in in_order}
    return [version for version in versions if version.label.order == last[version.place]]


def _which_attempt(work: Version, versions: list[Version], latest: list[Version]) -> str:
    times = sorted({version.label.sent for version in versions if version.label.sent})
    if len(times) > 1 and (sent := work.label.sent):
        attempt = f"attempt {times.index(sent) + 1} of {len(times)}, {sent:%Y-%m-%d %H:%M}"
        return attempt if sent == times[-1] else f"{attempt}, with the files sent later"
    kept = {version.file for version in latest}
    replaced = {str(version.place) for version in versions if version.file not in kept}
    return f"the latest version of {listing(replaced)}" if replaced else ""

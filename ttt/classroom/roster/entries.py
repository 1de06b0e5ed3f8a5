"""A download as a tree of files and folders, with its zips unpacked and its litter set aside."""

from __future__ import annotations

import ast
import os
import re
import shutil
import unicodedata
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath, PurePosixPath
from tempfile import mkdtemp

from ttt.checks import TooLargeError
from ttt.classroom.running.errors import is_the_machines
from ttt.classroom.running.limits import MB
from ttt.classroom.running.loading import CODE, cells_of
from ttt.reading.files import as_text

MAX_FILES = 50_000  # In a class, not counting those inside the students' own zips.
MAX_OWN_FILES, MAX_OWN_BYTES = 10_000, 200 * MB  # For each student.
MAX_DEPTH = 40
MAX_ZIPS = 2  # One inside another: the class's, and a student's.

_LITTER = {
    r"\..*": "hidden",
    r"__MACOSX|thumbs\.db|desktop\.ini": "made by the operating system",
    r"__pycache__|site-packages": "made by Python",
    r"node_modules|conda-meta": "made by a package manager",
}
_TOO_MANY = "There are over {:,} files. Take the class in parts."
_UTF8_FLAG = 0x800
_ZIP_CODE_PAGE = "cp437"  # How zipfile has read a name without that flag.
_IMPORT = re.compile(r"(?m)^[ \t]*((?:from|import)[ \t].*)")


@dataclass(eq=False)
class Entry:
    shown: Path  # As the teacher knows it, as in class.zip/student_a/tictactoe.py.
    path: Path
    inside: list[Entry] | None = None  # For a folder or a zip.
    problem: str = ""  # Why it could not be opened.

    @property
    def name(self) -> str:
        return Path(os.path.abspath(self.shown)).name if self.is_folder else self.shown.name

    @property
    def stem(self) -> str:
        return self.name if self.path.is_dir() else self.shown.stem

    @property
    def is_folder(self) -> bool:
        return self.inside is not None

    @cached_property
    def files(self) -> list[Entry]:
        if self.inside is None:
            return [self]
        return [file for entry in self.inside for file in entry.files]

    @cached_property
    def code(self) -> str:
        if self.path.suffix.lower() in CODE and os.path.isfile(self.path):
            with suppress(OSError, ValueError):
                if self.path.suffix == ".ipynb":
                    return "\n".join(cells_of(self.path))
                return as_text(self.path.read_bytes())
        return ""

    @cached_property
    def defines(self) -> set[str]:
        """The names at its top level. It need not compile: a syntax error is still work."""
        return set(re.findall(r"(?m)^(?:def +|class +|(?=\w+ *=))(\w+)", self.code))

    @cached_property
    def imports(self) -> set[str]:
        """The modules that it imports. Each line is parsed alone, since others may not compile."""
        modules = set()
        for line in _IMPORT.findall(self.code):
            if line.startswith("from"):
                line = re.sub(r"\bimport\b.*", "import _", line)  # The names may run on.
            with suppress(SyntaxError, ValueError, RecursionError):
                for statement in ast.parse(line).body:
                    if isinstance(statement, ast.Import):
                        modules |= {alias.name for alias in statement.names}
                    elif isinstance(statement, ast.ImportFrom):
                        modules.add(statement.module or "")
        return modules


class Opener:
    """Reads folders and zips into entries, within the limits. Zips are unpacked in `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self.left_out: dict[Path, str] = {}  # With the reason for each.
        self._scratch = scratch
        self._count = 0

    def open(self, path: Path) -> Entry:
        return self._entry(path, path, depth=0, zips=0)

    def follow(self, entry: Entry) -> Entry:
        """Open a link that stands for a student. Those in a student's own folder stay shut."""
        if entry.is_folder or not os.path.islink(entry.path) or not os.path.isdir(entry.path):
            return entry
        if entry.path.parent.resolve().is_relative_to(entry.path.resolve()):
            return entry  # It leads back to the class.
        return self._entry(entry.shown, entry.path, depth=0, zips=1)

    def _entry(self, shown: Path, path: Path, depth: int, zips: int) -> Entry:
        is_zip = _is_zip(path) and zips < MAX_ZIPS
        if not is_zip and not os.path.isdir(path):
            return Entry(shown, path)
        if depth > 0 and not is_zip and path.is_symlink():
            return Entry(shown, path, problem="is a link to a folder, and was not followed.")
        if depth > MAX_DEPTH:
            return Entry(shown, path, problem=f"lies over {MAX_DEPTH} folders deep.")
        try:
            folder = self._unpack(shown, path, is_own=depth > 0) if is_zip else path
            names = sorted(os.listdir(folder))
        except Exception as error:  # Each way of packing has errors of its own.
            if isinstance(error, TooLargeError | MemoryError) or is_the_machines(error):
                raise  # No student's row may take the blame.
            return Entry(shown, path, problem=f"could not be opened: {error}.")
        zips = zips + 1 if is_zip else zips
        if zips == 0:  # A zip is counted before it is unpacked.
            self._count += len(names)
        if self._count > MAX_FILES:
            raise TooLargeError(_TOO_MANY.format(MAX_FILES))
        inside = []
        for name in names:
            if reason := why_litter(name):
                self.left_out[shown / name] = reason
            else:
                inside.append(self._entry(shown / name, folder / name, depth + 1, zips))
        return Entry(shown, path, inside)

    def _unpack(self, shown: Path, path: Path, is_own: bool) -> Path:
        """All but its litter, and what is past a student's limit."""
        with zipfile.ZipFile(path) as archive:
            members = self._members(shown, archive)
            # zipfile reads no more of a file than its size. A zip within has a limit of its own.
            sizes = {
                place: 0 if place.suffix.lower() == ".zip" else member.file_size
                for place, member in members.items()
            }
            # In the class's zip it is not yet known whose a file is, so each is judged alone.
            for group in [sizes] if is_own else ({place: sizes[place]} for place in sizes):
                for place, reason in past_own_limit(group).items():
                    self.left_out[shown / place] = reason
                    del members[place]
            if len(members) > MAX_FILES:
                raise TooLargeError(_TOO_MANY.format(MAX_FILES))
            needed = sum(member.file_size for member in members.values())
            if needed > shutil.disk_usage(self._scratch).free:
                raise TooLargeError(
                    f"{str(shown)!r} needs {needed / MB:,.0f} MB when unpacked, which is more than "
                    f"{str(self._scratch.parent)!r} has free. Make room, or set TMPDIR."
                )
            folder = Path(mkdtemp(dir=self._scratch))
            for member in members.values():
                archive.extract(member, folder)  # It drops "..", and makes no links.
        return folder

    def _members(self, shown: Path, archive: zipfile.ZipFile) -> dict[PurePath, zipfile.ZipInfo]:
        members: dict[PurePath, zipfile.ZipInfo] = {}
        taken: dict[str, int] = {}
        for member in archive.infolist():
            member.filename = _name_in_zip(member)
            parts = [part for part in member.filename.split("/") if part not in ("", ".", "..")]
            for depth, part in enumerate(parts):
                if reason := why_litter(part):
                    self.left_out[shown.joinpath(*parts[: depth + 1])] = reason
                    # Its folder stays, since that may be all that there is of a student.
                    parts = parts[:depth]
                    member = zipfile.ZipInfo("/".join([*parts, ""]))
                    break
            if parts and not member.is_dir():
                member.filename = _unused("/".join(parts), taken)
            if parts:
                members[PurePath(member.filename.lstrip("/"))] = member
        return members


def past_own_limit(sizes: Mapping[PurePath, int]) -> dict[PurePath, str]:
    """Those of a student's files that have to be left out, with the reason.

    Code is kept first, from the top down, and then the smallest, so that a video costs no mark.
    """

    def turn(place: PurePath) -> tuple[bool, int]:
        return (False, len(place.parts)) if place.suffix in CODE else (True, sizes[place])

    reason = f"past a student's limit of {MAX_OWN_BYTES / MB:g} MB and {MAX_OWN_FILES:,} files"
    files, room, left_out = 0, MAX_OWN_BYTES, {}
    for place in sorted(sizes, key=turn):
        if files < MAX_OWN_FILES and sizes[place] <= room:
            files, room = files + 1, room - sizes[place]
        else:
            left_out[place] = reason
    return left_out


def is_bundle(path: Path) -> bool:
    return os.path.isdir(path) or _is_zip(path)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def why_litter(name: str) -> str | None:
    return next((why for kind, why in _LITTER.items() if re.fullmatch(kind, name, re.I)), None)


def _name_in_zip(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:  # macOS writes UTF-8 and does not say so.
        name = as_text(name.encode(_ZIP_CODE_PAGE), _ZIP_CODE_PAGE)
    name = unicodedata.normalize("NFC", name)  # It also keeps an accent apart from its letter.
    return name.replace("\\", "/")  # As PowerShell writes it.


def _unused(name: str, taken: dict[str, int]) -> str:
    """A zip may hold one name twice, and the second file must not replace the first."""
    copies = taken[name] = taken.get(name, 0) + 1
    if copies == 1:
        return name
    path = PurePosixPath(name)
    return _unused(str(path.with_stem(f"{path.stem} ({copies})")), taken)

"""A download as a tree of files and folders, with its zips unpacked and its litter set aside."""

from __future__ import annotations

import ast
import os
import re
import unicodedata
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from ttt.checks import TooLargeError
from ttt.classroom.running.loading import CODE, cells_of
from ttt.reading.files import as_text

MAX_FILES = 50_000
MAX_BYTES = 1_000_000_000  # Unpacked, with the students' own zips.
MAX_DEPTH = 40
MAX_ZIPS = 2  # One inside another: the class's, and a student's.

_LITTER = {
    r"\..*": "hidden",
    r"__MACOSX|thumbs\.db|desktop\.ini": "made by the operating system",
    r"__pycache__|site-packages": "made by Python",
}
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
        self.litter: dict[Path, str] = {}  # With the reason for each.
        self._scratch = scratch
        self._count = self._bytes = 0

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
        self._count += 1
        if self._count > MAX_FILES:
            raise TooLargeError(f"There are over {MAX_FILES:,} files. Take the class in parts.")
        is_zip = _is_zip(path) and zips < MAX_ZIPS
        if not is_zip and not os.path.isdir(path):
            return Entry(shown, path)
        if depth > 0 and not is_zip and path.is_symlink():
            return Entry(shown, path, problem="is a link to a folder, and was not followed.")
        if depth > MAX_DEPTH:
            return Entry(shown, path, problem=f"lies over {MAX_DEPTH} folders deep.")
        try:
            folder = self._unpack(path) if is_zip else path
            names = sorted(os.listdir(folder))
        except Exception as error:  # Each way of packing has errors of its own.
            return Entry(shown, path, problem=f"could not be opened: {error}.")
        zips = zips + 1 if is_zip else zips
        inside = []
        for name in names:
            if reason := _why_litter(name):
                self.litter[shown / name] = reason
            else:
                inside.append(self._entry(shown / name, folder / name, depth + 1, zips))
        return Entry(shown, path, inside)

    def _unpack(self, path: Path) -> Path:
        folder = self._scratch / str(self._count)
        folder.mkdir()
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)  # zipfile reads no more than this.
            if self._count + len(members) > MAX_FILES or self._bytes + size > MAX_BYTES:
                raise ValueError(f"the limit is {MAX_FILES:,} files and {MAX_BYTES:,} bytes in all")
            self._bytes += size
            taken: dict[str, int] = {}
            for member in members:
                member.filename = _name_in_zip(member)
                if not member.is_dir():
                    member.filename = _unused(member.filename, taken)
                archive.extract(member, folder)  # It drops "..", and makes no links.
        return folder


def is_bundle(path: Path) -> bool:
    return os.path.isdir(path) or _is_zip(path)


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def _why_litter(name: str) -> str | None:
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

"""Finding each student's work in a folder or a zip, as a course system hands it over."""

from __future__ import annotations

import glob
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from ttt.classroom.grading.loading import CODE, cells_of, module_name, owner_of

MAX_FILES = 50_000
MAX_BYTES = 1_000_000_000  # Unpacked, with the students' own zips.

_LITTER = re.compile(
    r"(?i)\..*|__MACOSX|__pycache__|site-packages|runner\.py|.*\.ttf|thumbs\.db|desktop\.ini"
    r"|(readme|index|requirements|grades|submission_metadata)\.(md|txt|html|csv|yml)"
)


@dataclass(frozen=True)
class Submission:
    student: str
    name: str  # The file as the teacher knows it, as in class.zip/student_a/tictactoe.py.
    file: Path
    problem: str = ""  # Why it cannot be graded, if it cannot.


@dataclass
class Item:
    shown: Path
    path: Path
    inside: list[Item] | None = None  # For a folder or a zip.
    problem: str = ""

    def files(self) -> list[Item]:
        return [self] if self.inside is None else [f for e in self.inside for f in e.files()]

    @cached_property
    def code(self) -> str:
        with suppress(OSError, ValueError):
            if self.path.suffix == ".ipynb":
                return "\n".join(cells_of(self.path))
            if self.path.suffix.lower() in CODE and self.path.is_file():
                return self.path.read_text("utf-8-sig", errors="replace")
        return ""

    @cached_property
    def names(self) -> set[str]:
        """What it defines at its top level."""
        return set(re.findall(r"(?m)^(?:def +|class +|(?=\w+ *=))(\w+)", self.code))

    def imports(self, other: Item) -> bool:
        is_beside = other is not self and other.path.parent == self.path.parent
        statement = rf"(?m)^\s*(from|import) .*\b{re.escape(module_name(other.path))}\b"
        return is_beside and bool(re.search(statement, self.code))


class Download:
    """What the teacher named. `functions` are those to be graded, with the chief one last."""

    def __init__(self, functions: Sequence[str], scratch: Path) -> None:
        self._functions, self._scratch = functions, scratch
        self._count = self._bytes = 0
        self._matches: set[Path] | None = None

    def submissions(self, sources: Sequence[str]) -> list[Submission]:
        found, names = [], []
        for source in sources:
            if os.path.exists(source):
                names.append(source)
            elif "**" in source:  # It picks the files, and the folders still tell the students.
                self._matches = set(map(Path, glob.glob(source, recursive=True)))
                root = Path(os.path.dirname(re.split(r"[*?[]", source)[0]))
                found += self._students([self._entry(root, root)]) if self._matches else []
                names += [] if self._matches else [source]
                self._matches = None
            else:  # Windows shells leave wildcards to the program.
                names += sorted(glob.glob(source)) or [source]
        files = [name for name in names if not _is_bundle(Path(name))]
        bundles = [self._entry(Path(name), Path(name)) for name in names if name not in files]
        if bundles and all(each.problem for each in bundles):
            raise ValueError(f"{str(bundles[0].shown)!r} {bundles[0].problem}")
        return found + self._students(bundles) + list(_named_one_by_one(files))

    def _entry(self, shown: Path, path: Path, zips: int = 0) -> Item:
        self._count += 1
        if self._count > MAX_FILES:
            raise ValueError(f"There are over {MAX_FILES:,} files. Grade the class in parts.")
        if not _is_bundle(path) or (zips == 2 and path.is_file()):  # The class's, and a student's.
            return Item(shown, path)
        try:
            folder = path if path.is_dir() else self._unpack(path)
            names = sorted(name for name in os.listdir(folder) if not _LITTER.fullmatch(name))
        except Exception as error:  # Each way of packing has errors of its own.
            return Item(shown, path, problem=f"could not be opened: {error}.")
        zips += folder != path
        return Item(shown, path, [self._entry(shown / n, folder / n, zips) for n in names])

    def _unpack(self, path: Path) -> Path:
        folder = self._scratch / str(self._count)
        folder.mkdir()
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)  # zipfile reads no more than this.
            if self._count + len(members) > MAX_FILES or self._bytes + size > MAX_BYTES:
                raise ValueError(f"the limit is {MAX_FILES:,} files and {MAX_BYTES:,} bytes in all")
            self._bytes += size
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # As PowerShell writes it.
                archive.extract(member, folder)  # It drops "..", and makes no links.
        return folder

    def _students(self, entries: list[Item], section: str = "") -> list[Submission]:
        """An entry is a student's, unless it only wraps the class or is one of its sections."""
        folders = [e for e in entries if e.inside is not None and not owner_of(e.shown)]
        loose = [e for e in entries if e.inside is None and not owner_of(e.shown)]
        rest = [e for e in entries if owner_of(e.shown)] + loose
        found = []
        if len(folders) == 1 and not self._candidates([f for e in rest for f in e.files()]):
            inner = self._students(folders[0].inside or [], section)
            if len(inner) > 1 or any(owner_of(e.shown) for e in folders[0].inside or []):
                found, folders = inner, []
        elif 2 * sum(map(self._is_section, folders)) > len(folders):
            for each in folders:
                found += self._students(each.inside or [], f"{section}{each.shown.name}/")
            folders = []
        work = defaultdict(list)
        for entry in folders + rest:
            is_plain = entry.inside is None and not owner_of(entry.shown)
            if is_plain and not self._candidates([entry]) and any(e.imports(entry) for e in loose):
                continue  # A helper module.
            name = entry.shown.absolute().name if entry.path.is_dir() else entry.shown.stem
            work[section + (owner_of(entry.shown) or name)].append(entry)
        return found + [self._submission(student, work[student]) for student in sorted(work)]

    def _is_section(self, folder: Item) -> bool:
        candidates = self._candidates(folder.files())
        owners = {owner_of(each.shown) for each in folder.inside or []} - {""}
        return len(candidates) > 2 or len(owners or {each.path.parent for each in candidates}) > 1

    def _candidates(self, files: list[Item]) -> list[Item]:
        """The files that define a function to be graded; if any has the chief one, only those."""
        files = [each for each in files if self._matches is None or each.shown in self._matches]
        found = [each for each in files if each.names & set(self._functions)]
        chief = self._functions[-1]
        if any(map(self._is_whole, found)):  # Then one that imports the chief only uses it.
            return [each for each in found if chief in each.names]
        imported = rf"(?m)^from .* import .*\b{re.escape(chief)}\b"
        return [e for e in found if chief in e.names or re.search(imported, e.code)] or found

    def _is_whole(self, file: Item) -> bool:
        return file.names.issuperset(self._functions)

    def _helps(self, file: Item, other: Item) -> bool:
        return other.imports(file) and (self._is_whole(other) or not self._is_whole(file))

    def _submission(self, student: str, entries: list[Item]) -> Submission:
        files = [file for entry in entries for file in entry.files()]
        found = list({each.code: each for each in reversed(self._candidates(files))}.values())
        found = [each for each in found if not any(self._helps(each, e) for e in found)] or found
        if len(found) == 1:
            return Submission(student, str(found[0].shown), found[0].path)
        top = entries[0].shown.parent
        names = sorted(str(each.shown.relative_to(top)) for each in found or files)
        listed = ", ".join(names[:5]) + (" and more" if names[5:] else "") or "its folder"
        if found:
            problem = f"is one of {len(found)} candidates: {listed}. Name the one to grade."
        else:
            problem = f"is missing: nothing gradable (no def {self._functions[-1]}) in {listed}."
            problem = next((each.problem for each in files if each.problem), problem)
        return Submission(student, str(entries[0].shown), entries[0].path, problem)


def _is_bundle(path: Path) -> bool:
    return path.is_dir() or (path.suffix.lower() == ".zip" and path.is_file())


def _named_one_by_one(names: list[str]) -> Iterator[Submission]:
    """Each file gets a row. Its student is the first part of its path that the others lack."""
    levels = zip(*(Path(name).parent.parts for name in names), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    for name in names:
        file = Path(name)
        student = owner_of(file) or (*file.parent.parts, file.stem)[shared]
        yield Submission(student, name, file, "" if file.is_file() else "was not found.")

"""Which files go into a student's private copy: all that they sent, and what their code names."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import filter as matching
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePath

from ttt.classroom.roster import entries
from ttt.classroom.roster.entries import Entry, past_own_limit, why_litter
from ttt.classroom.roster.systems import Label, label_of
from ttt.classroom.roster.work import Upload
from ttt.classroom.running.loading import CODE

_QUOTED = re.compile(r"""["'/\\]([^"'/\\\n]+)""")  # A string, or a part of a path.
_BLANK = re.compile(r"\{[^}]*\}|%\d*[ds]")  # As in f"weights{n}.npy".
_LIBRARIES = {*sys.stdlib_module_names, "ttt"}


class Gatherer:
    """It reads each folder once, however many students' files lie loose in it."""

    def __init__(self) -> None:
        self.left_out: dict[Path, str] = {}
        self._folders: dict[Path, _SharedFolder] = {}

    def of_student(self, work: Path, uploads: Iterable[Upload]) -> dict[PurePath, Path]:
        """A later attempt's file replaces an earlier one's."""
        found: dict[PurePath, Entry] = {}
        is_loose = False
        for upload in sorted(uploads, key=lambda each: each.label.order):
            entry, label = upload.entry, upload.label
            is_loose |= entry.path == work
            if _is_opened(entry):
                for file in _contents(entry):
                    found[PurePath(label.first_name, file.shown.relative_to(entry.shown))] = file
            else:
                found |= {PurePath(name or entry.name): entry for name in label.names}
        if is_loose:
            found = self._folder(work.parent).named_by(found.values()) | found
        return self._within_limit(found)

    def of_file(self, file: Path, label: Label | None) -> dict[PurePath, Path]:
        """For a file that is named by itself, whose folder may hold anything."""
        others = self._folder(file.parent).uploads[label.student] if label else []
        return self.of_student(file, [*others, Upload(Entry(file, file), label or Label(""))])

    def _folder(self, path: Path) -> "_SharedFolder":
        if path not in self._folders:
            self._folders[path] = _SharedFolder(path)
        return self._folders[path]

    def _within_limit(self, found: dict[PurePath, Entry]) -> dict[PurePath, Path]:
        sizes = {
            place: 0 if os.path.isdir(entry.path) else os.path.getsize(entry.path)
            for place, entry in found.items()
            if os.path.isfile(entry.path) or (entry.is_folder and os.path.isdir(entry.path))
        }
        too_much = past_own_limit(sizes)
        self.left_out |= {found[place].shown: why for place, why in too_much.items()}
        return {place: found[place].path for place in sizes if place not in too_much}


class _SharedFolder:
    """A folder with loose files, which may be classmates', the course's, or anything else."""

    def __init__(self, path: Path) -> None:
        self._files = sorted(path.glob("*"), key=str)
        self._by_name: dict[str, list[Path]] = defaultdict(list)  # With its suffix, and without.
        for file in self._files:
            for name in {file.name, file.name.partition(".")[0]}:
                self._by_name[name].append(file)

    @cached_property
    def uploads(self) -> dict[str, list[Upload]]:
        """The files that a course system has named, by student."""
        found = defaultdict(list)
        for file in self._files:
            if label := label_of(file.name):
                found[label.student].append(Upload(Entry(file, file), label))
        return found

    def named_by(self, own: Iterable[Entry]) -> dict[PurePath, Entry]:
        """What their code imports or has in quotes, and what that names in its turn."""
        found: dict[PurePath, Entry] = {}
        unread, seen = list(own), set[Path]()
        while unread:
            for path in self._paths_in(unread.pop()):
                if path not in seen:
                    seen.add(path)
                    for file in islice(_walk(path), 2 * entries.MAX_OWN_FILES):
                        found[file.relative_to(path.parent)] = entry = Entry(file, file)
                        unread.append(entry)
        return found

    def _paths_in(self, file: Entry) -> list[Path]:
        names = {module.partition(".")[0] for module in file.imports}
        for text in _QUOTED.findall(file.code):
            names.add(text)
            pattern = _BLANK.sub("*", text)
            if "*" in pattern and re.search(r"\.\w+$", pattern):
                names.update(
                    name for name in matching(self._by_name, pattern) if not label_of(name)
                )
        paths = (path for name in sorted(names) for path in self._by_name.get(name, ()))
        return [path for path in paths if not (why_litter(path.name) or _hides_a_library(path))]


def _hides_a_library(file: Path) -> bool:
    """A classmate's copy.py cannot be what `import copy` means."""
    return file.stem in _LIBRARIES and (file.suffix == ".py" or (file / "__init__.py").exists())


def _walk(path: Path) -> Iterator[Path]:
    if not os.path.isdir(path):
        yield path
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not why_litter(name))
        yield from (Path(parent, name) for name in sorted(names) if not why_litter(name))


def _is_opened(entry: Entry) -> bool:
    """A folder, or a zip of work. A zip with no code is data, which the work opens for itself."""
    has_code = any(file.shown.suffix in CODE for file in entry.files)
    return bool(entry.inside) and (has_code or entry.path.is_dir())


def _contents(folder: Entry) -> Iterator[Entry]:
    for entry in folder.inside or []:
        yield from _contents(entry) if _is_opened(entry) else [entry]

"""Telling whose each entry of a download is, or stopping where it could be read in two ways."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from ttt.checks import AmbiguousError
from ttt.classroom.roster import gradescope
from ttt.classroom.roster.entries import Entry, Opener
from ttt.classroom.roster.systems import SYSTEMS, Label, label_of, system_of, tells_students_apart
from ttt.classroom.roster.work import Assignment, Upload, listing

LAYOUTS = (*sorted([*SYSTEMS, "gradescope"]), "plain", "sections", "single")

_COURSE_FILE = re.compile(
    r"(?i)runner\.py|.*\.ttf"
    r"|(readme|index|requirements|grades|submission_metadata)\.(md|txt|html|csv|yml)"
)


class Sorter:
    """Puts each entry under one student, or leaves it out. `layout` is the teacher's, if given."""

    def __init__(self, assignment: Assignment, opener: Opener, layout: str | None) -> None:
        self.students: dict[str, list[Upload]] = defaultdict(list)
        self.left_out: dict[Path, str] = {}
        self.layouts: list[str] = []  # Those that were taken.
        self._assignment, self._opener, self._layout = assignment, opener, layout

    def sort(self, entries: Sequence[Entry], section: str = "") -> None:
        if self._layout == "single":
            self.layouts.append("single")
            uploads = [Upload(each, Label(entries[0].stem, each.name)) for each in entries]
            self.students |= {entries[0].stem: uploads} if entries else {}
            return
        metadata = next((each for each in entries if each.name == gradescope.METADATA), None)
        entries = self._without_course_files(list(map(self._opener.follow, entries)))
        if metadata and self._layout in (None, "sections", "gradescope"):
            names = gradescope.students_in(metadata)
            if names or self._layout == "gradescope":
                self._sort_export(entries, names, metadata, section)
                return
        if wrapper := self._wrapper(entries):
            self.sort(wrapper.inside or [], section)
            self._sort_plainly([each for each in entries if each is not wrapper], section)
        elif sections := self._sections(entries, is_nested=bool(section)):
            self.layouts.append("sections")
            for folder in sections:
                self.sort(folder.inside or [], f"{section}{folder.name}/")
            self._sort_students([each for each in entries if not each.is_folder], section)
        else:
            self._sort_students(entries, section)

    # What is nobody's.

    def _without_course_files(self, entries: list[Entry]) -> list[Entry]:
        """Without the course's own files, and the modules that lie there for students to import."""
        loose = [each for each in entries if not each.is_folder]
        importers = {module: each for each in loose for module in each.imports - {each.stem}}
        for each in loose:
            if system_of(each.name) or self._assignment.candidates([each]):
                continue
            # A student's copy.py cannot be what `import copy` means.
            is_module = each.shown.suffix == ".py" and each.stem not in sys.stdlib_module_names
            if _COURSE_FILE.fullmatch(each.name):
                self.left_out[each.shown] = "a file of the course"
            elif is_module and each.stem in importers:
                self.left_out[each.shown] = f"a module that {importers[each.stem].name} imports"
        return [each for each in entries if each.shown not in self.left_out]

    # Which folders hold more than one student.

    def _wrapper(self, entries: list[Entry]) -> Entry | None:
        """The one folder that holds the class, if there is no work beside it."""
        folders = [each for each in entries if each.is_folder]
        others = [each for each in entries if not each.is_folder]
        if len(folders) != 1 or self._assignment.candidates(others):
            return None
        [folder] = folders
        if system_of(folder.name) not in (None, "canvas") or self._names_students(entries):
            return None
        inside = folder.inside or []
        if self._names_students(inside) or self._wrapper(inside):
            return folder
        if any(system_of(each.name) for each in inside) and not others:
            return folder
        parts = self._parts_of(inside)
        if others:  # Then it may well be one student's, beside a classmate's essay.
            subfolders = [each for each in parts if each.is_folder]
            holds_a_class = len(subfolders) > 1 or len(self._assignment.works(folder.files)) > 1
            return folder if holds_a_class else None
        return folder if len({each.stem for each in parts}) > 1 else None

    def _parts_of(self, entries: list[Entry]) -> list[Entry]:
        """The entries that would each get a row, were they a class."""
        return Sorter(self._assignment, self._opener, None)._without_course_files(entries)

    def _names_students(self, entries: list[Entry]) -> bool:
        """Whether a course system has surely put students' names on these."""
        if any(each.name == gradescope.METADATA for each in entries):
            return True
        return any(
            tells_students_apart(system, [upload.label for upload in uploads])
            for system, uploads in _by_system(entries).items()
        )

    def _sections(self, entries: list[Entry], is_nested: bool) -> list[Entry]:
        """The folders, if they are sections; none, if they are students."""
        folders = [each for each in entries if each.is_folder]
        if self._layout == "plain" or not folders or self._names_students(entries):
            return []
        if self._layout == "sections":
            return [] if is_nested else folders
        named = [each for each in folders if self._names_students(each.inside or [])]
        if self._layout:
            return folders if named else []
        crowded = [each for each in folders if self._is_crowded(each)]
        if 2 * len({*named, *crowded}) > len(folders):
            return folders
        if named and all(_by_system(each.inside or []) for each in folders):
            return folders
        if doubtful := named or self._doubtful(folders):
            folder = doubtful[0]
            raise AmbiguousError(
                f"{str(folder.shown)!r} could be one student or several: it holds "
                f"{listing(each.name for each in folder.inside or [])}. Use --layout plain if each "
                "folder beside it is a student, or --layout sections if each is a group of "
                "students. If there are both kinds, move this one's students up beside the others."
            )
        return []

    def _is_crowded(self, folder: Entry) -> bool:
        """Whether it holds more work than one student hands in."""
        works = self._assignment.works(folder.files)
        return len(works) > 2 or len({work.path.parent for work in works}) > 1

    def _doubtful(self, folders: list[Entry]) -> list[Entry]:
        """The folders with parts that could be students.

        A name that several folders use, such as src or tictactoe.py, is no student's.
        """
        uses = Counter(each.name for folder in folders for each in folder.inside or [])
        holders = {folder: self._holders(folder) for folder in folders}
        is_all_nested = all(each.is_folder for parts in holders.values() for each in parts)

        def could_be_students(parts: list[Entry]) -> bool:
            return len(parts) > 1 and sum(uses[each.name] == 1 for each in parts) > 1

        def is_doubtful(folder: Entry) -> bool:
            subfolders = [each for each in folder.inside or [] if each.is_folder]
            nested = [each for each in holders[folder] if each.is_folder]
            loose = [each for each in holders[folder] if not each.is_folder]
            if len(nested) > 1 and not loose:
                return True
            return could_be_students(loose) or (is_all_nested and could_be_students(subfolders))

        return list(filter(is_doubtful, folders))

    def _holders(self, folder: Entry) -> list[Entry]:
        """The entries of a folder that are work, or hold some."""
        works = set(self._assignment.works(folder.files))
        return [each for each in folder.inside or [] if not works.isdisjoint(each.files)]

    # Whose each entry is.

    def _sort_students(self, entries: list[Entry], section: str) -> None:
        if self._layout == "gradescope" and entries:
            raise ValueError(
                f"There is no {gradescope.METADATA} beside {str(entries[0].shown)!r}, so this is "
                "not Gradescope's layout. Give the whole export, or leave --layout out."
            )
        labelled = set()
        for system, uploads in self._labelled(entries).items():
            self.layouts.append(system)
            for upload in uploads:
                self.students[section + upload.label.student].append(upload)
                labelled.add(upload.entry)
        self._sort_plainly([each for each in entries if each not in labelled], section)

    def _labelled(self, entries: list[Entry]) -> dict[str, list[Upload]]:
        """The entries that a course system has named."""
        if self._layout == "plain" or not entries:
            return {}
        if self._layout in SYSTEMS:
            read = SYSTEMS[self._layout]
            uploads = [Upload(each, label) for each in entries if (label := read(each.name))]
            if not uploads:
                raise ValueError(
                    f"{entries[0].name!r} and the names beside it do not fit --layout "
                    f"{self._layout}. Leave --layout out, and look at the class with --list."
                )
            return {self._layout: uploads}
        found = _by_system(entries)
        return {system: found[system] for system in found if self._fits(system, found[system])}

    def _fits(self, system: str, uploads: list[Upload]) -> bool:
        """Whether these names are the system's, and do not just look like them."""
        if tells_students_apart(system, [upload.label for upload in uploads]):
            return True
        if system != "canvas":
            return False
        by_student = defaultdict(list)
        for upload in uploads:
            by_student[upload.label.student].append(upload)
        shared = [group for group in by_student.values() if len(group) > 1]
        if not shared:
            return True  # The two readings differ only in the rows' names.
        if any(len(self._own_names_of_work(group)) > 1 for group in shared):
            return False
        if unexplained := next(filter(None, map(self._unexplained, shared)), None):
            raise AmbiguousError(
                f"{listing(unexplained)} could be one student's, as Canvas names them, or several "
                "students'. Use --layout canvas, or --layout plain if each is a student."
            )
        return True

    def _own_names_of_work(self, uploads: list[Upload]) -> set[str]:
        works = set(self._assignment.works(f for each in uploads for f in each.entry.files))
        return {each.label.first_name for each in uploads if not works.isdisjoint(each.entry.files)}

    def _unexplained(self, uploads: list[Upload]) -> list[str]:
        """Their names, unless they are plainly one piece of work with its versions and helpers."""
        helpers = {f"{module}.py" for each in uploads for module in each.entry.imports}
        names = {each.label.first_name for each in uploads} - helpers - {"runner.py"}
        # Canvas numbers a file that is sent again, so one student's names never repeat.
        do_repeat = len({each.label.own_name for each in uploads}) < len(uploads)
        return [each.entry.name for each in uploads] if len(names) > 1 or do_repeat else []

    def _sort_plainly(self, entries: list[Entry], section: str) -> None:
        for each in entries:
            self.layouts.append("plain")
            self.students[section + each.stem].append(Upload(each, Label(each.stem, each.name)))

    def _sort_export(
        self, entries: list[Entry], names: dict[str, str], metadata: Entry, section: str
    ) -> None:
        self.layouts.append("gradescope")
        folders = {each.name: each for each in entries}
        for folder, student in names.items():
            empty = Entry(metadata.shown.parent / folder, metadata.path.parent / folder, [])
            upload = Upload(folders.pop(folder, empty), Label(student, folder))
            self.students[section + student].append(upload)
        self._sort_plainly(list(folders.values()), section)


def _by_system(entries: Sequence[Entry]) -> dict[str, list[Upload]]:
    found = defaultdict(list)
    for each in entries:
        if (system := system_of(each.name)) and (label := label_of(each.name)):
            found[system].append(Upload(each, label))
    return found

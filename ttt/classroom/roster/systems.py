"""How each course system names what it hands over: whose it is, and from which attempt."""

import calendar
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import PurePath


@dataclass(frozen=True)
class Label:
    """What the name of a file or a folder says."""

    student: str
    own_name: str = ""  # What the student called it. The folder of a whole attempt has none.
    sent: datetime | None = None
    serial: int = 0  # Higher for a file that was sent later.
    marker: str = ""  # A word that the system writes alike for everyone.
    person: str = ""  # The student without their number.

    @cached_property
    def names(self) -> list[str]:
        """Its own name, and those that it may have had before: "bot (1)-1.py" was "bot (1).py"."""
        path = PurePath(self.own_name)
        stems = [path.stem]
        while (shorter := _COPY.sub("", stems[-1])) and shorter != stems[-1]:
            stems.append(shorter)
        return [stem + path.suffix for stem in stems]

    @property
    def first_name(self) -> str:
        return self.names[-1]

    @property
    def order(self) -> tuple[datetime, int, int]:
        copy = _COPY.search(PurePath(self.own_name).stem)
        number = int(copy["dash"] or copy["bracket"] or _PAST_NUMBERING) if copy else 0
        return self.sent or datetime.min, self.serial, number


MAX_REMEMBERED = 50_000  # Names. Each is asked about many times while a class is sorted.
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_COPY = re.compile(rf"(?:-{_UUID}|-(?P<dash>\d+)| ?\((?P<bracket>\d+)\))$")
_PAST_NUMBERING = 1000  # Canvas numbers a few copies, and gives the later ones a UUID.


def canvas(name: str) -> Label | None:
    """name_LATE_12_345_file.py, anon_aB3xZ_345_file.py, or name_12_text.html.

    From a quiz, name12_question_501_345_file.py.
    """
    what = r"(?:(?P<serial>\d+)_(?:\d+_)*(?P<own>.+)|(?P<typed>(?:text|link)\.html))"
    anonymous = rf"(?:LATE_)?(?P<person>anon_[A-Za-z0-9]+)_{what}"
    from_a_quiz = rf"(?P<person>.+?\d)_question_\d+_{what}"
    if parts := re.fullmatch(anonymous, name) or re.fullmatch(from_a_quiz, name):
        student = parts["person"]
    elif parts := re.fullmatch(rf"(?P<person>.+?)(?:_LATE|_late)?_(?P<id>\d+)_{what}", name):
        student = f"{parts['person']}_{parts['id']}"
    else:
        return None
    own_name, serial = parts["own"] or parts["typed"], int(parts["serial"] or 0)
    return Label(student, own_name, serial=serial, person=parts["person"])


def moodle(name: str) -> Label | None:
    """Full Name_12_assignsubmission_file_, as a folder or before the file's own name.

    The default group has no number.
    """
    parts = re.fullmatch(r"(.+?)_assignsubmission_[a-z]+_?(.*)", name)
    return Label(parts[1], parts[2]) if parts else None


def blackboard(name: str) -> Label | None:
    """Title_user_attempt_2026-01-02-10-00-00_file.py. The word "attempt" is translated."""
    parts = re.fullmatch(r"(.+?)_([^_]+)_(\d{4}(?:-\d\d){5})(?:_(.*)|\.txt|)", name)
    if not parts:
        return None
    try:
        sent = datetime.strptime(parts[3], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    return Label(parts[1], parts[4] or "", sent, marker=parts[2])


def brightspace(name: str) -> Label | None:
    """12-345 - Full Name - Sep 24, 2024 926 PM, as a folder or before " - file.py".

    A user name may come before the full name, and the space before the date's dash may be missing.
    """
    within_field = r"(?:(?!- ).)*"
    # Something else with a year in it, such as a user name, has no time of day after it.
    date = rf"(?={within_field}\b20\d\d\b){within_field}\d[ ,]{within_field}\d{within_field}?"
    parts = re.fullmatch(rf"(\d+-\d+ - .+?) ?- ({date})(?: ?- (.*))?", name)
    return Label(parts[1], parts[3] or "", _english_time(parts[2])) if parts else None


def _english_time(text: str) -> datetime | None:
    """ "Sep 24, 2024 926 PM" or "24 September 2024 2126". None for any other way to write it."""
    clock = r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s*(?P<half>[AP]M)?"
    parts = re.fullmatch(rf"(?P<date>.+?)\s(?P<year>\d{{4}}),?\s{clock}", text, re.I)
    if not parts:
        return None
    hour = int(parts["hour"])
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"].upper() == "PM" else 0)
    day = re.search(r"\d+", parts["date"])
    months = [month for month in range(1, 13) if calendar.month_abbr[month] in parts["date"]]
    if day and months:
        with suppress(ValueError):
            return datetime(int(parts["year"]), months[0], int(day[0]), hour, int(parts["minute"]))
    return None


# Canvas is last, because its names are the easiest to write by chance.
SYSTEMS: dict[str, Callable[[str], Label | None]] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
}


@lru_cache(maxsize=MAX_REMEMBERED)
def system_of(name: str) -> str | None:
    return next((system for system, read in SYSTEMS.items() if read(name)), None)


@lru_cache(maxsize=MAX_REMEMBERED)
def label_of(name: str) -> Label | None:
    system = system_of(name)
    return SYSTEMS[system](name) if system else None


def tells_students_apart(system: str, labels: Sequence[Label]) -> bool:
    """False where the system's reading would take a part that all share for the student.

    Canvas would read lab_3_1001_alice.py and lab_3_1002_bob.py as two files from "lab".
    """
    if system == "canvas":
        return len({label.person for label in labels}) > 1
    return len({label.marker for label in labels}) == 1

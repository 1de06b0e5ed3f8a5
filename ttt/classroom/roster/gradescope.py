"""Gradescope's export numbers its folders, and keeps the students' names in one file."""

from collections import Counter
from typing import Any

import yaml

from ttt.classroom.roster.entries import Entry

METADATA = "submission_metadata.yml"


def students_in(metadata: Entry) -> dict[str, str]:
    """The student, or the team, for each submission's folder. Namesakes get their ids."""
    try:
        # This loader reads every value as text: Ruby's tags build nothing, and ids keep their 0s.
        submissions = yaml.load(metadata.path.read_bytes(), yaml.BaseLoader) or {}
        people = {folder: _submitters(about) for folder, about in submissions.items()}
        names = {folder: _each(":name", people[folder]) or folder for folder in people}
        ids = {folder: _each(":sid", people[folder]) or folder for folder in people}
    except (OSError, yaml.YAMLError, AttributeError, TypeError) as error:
        raise ValueError(
            f"Cannot read the students' names in {str(metadata.shown)!r}. Export the submissions "
            "again, or use --layout plain to name each row after its folder."
        ) from error
    uses = Counter(names.values())
    return {
        folder: name if uses[name] == 1 else f"{name} ({ids[folder]})"
        for folder, name in names.items()
    }


def _submitters(about: dict[str, Any]) -> list[dict[str, str]]:
    return list(about.get(":submitters") or [])


def _each(field: str, people: list[dict[str, str]]) -> str:
    return "; ".join(person[field] for person in people if person.get(field))

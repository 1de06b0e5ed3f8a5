"""Record what a release answers and what its lessons print, for tests/releases.

Run it with that release installed, or with its `ttt` folder alone in a folder on the path:

    PYTHONPATH=$FOLDER:$PWD python -P -m scripts.record_release 1.1
"""

import json
import re
import sys
from contextlib import suppress

from tests.cases import DATA
from tests.releases.lessons import lessons_of, printed_by
from tests.releases.questions import QUESTIONS, answer

UNSTEADY = re.compile(r"getsource|\.bytes")


def answers() -> dict[str, str]:
    found = {}
    for question in QUESTIONS:
        with suppress(ValueError, AttributeError):  # The release refused it, or lacked it.
            found[question] = answer(question)
    return found


def steady_outputs(cells: list[str]) -> list[str | None]:
    """None for a cell that shows source code or memory, or whose output varies, as timings do."""
    runs = zip(cells, printed_by(cells), printed_by(cells), strict=True)
    return [one if one == two and not UNSTEADY.search(cell) else None for cell, one, two in runs]


def write(name: str, content: object) -> None:
    text = json.dumps(content, indent=1, ensure_ascii=False)
    (DATA / name).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    release = sys.argv[1]
    write(f"answers-{release}.json", answers())
    lessons = lessons_of(release)
    write(f"printed-{release}.json", {name: steady_outputs(lessons[name]) for name in lessons})

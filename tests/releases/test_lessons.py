"""Students hold copies of each release's notebooks, so their cells have to print the same."""

import json

import pytest

from tests.cases import DATA
from tests.releases.lessons import lessons_of, printed_by

RELEASES = [path.stem.removeprefix("lessons-") for path in sorted(DATA.glob("lessons-*.json"))]

# All that a cell may have gained since: a table's last column, and a hint after a verdict's cause.
NEW_COLUMN = {'table.query("ply == 2").head()': '.drop(columns="keeping_moves")'}
NEW_HINT = "; none gave 0, so look at what its best starts from"


def without_new_columns(cell):
    return cell + NEW_COLUMN.get(cell.splitlines()[-1], "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in RELEASES for name in lessons_of(release)]
)
def test_every_cell_prints_what_it_did(release, name):
    cells = lessons_of(release)[name]
    recorded = json.loads((DATA / f"printed-{release}.json").read_text(encoding="utf-8"))[name]
    printed = printed_by([without_new_columns(cell) for cell in cells])
    for cell, then, now in zip(cells, recorded, printed, strict=True):
        assert then in (None, now, now.replace(NEW_HINT, "")), cell

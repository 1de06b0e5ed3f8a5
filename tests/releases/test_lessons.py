"""Students hold copies of each release's notebooks, so their cells have to print the same."""

import json

import pytest

from tests.cases import DATA
from tests.releases.lessons import lessons_of, printed_by

RELEASES = [path.stem.removeprefix("lessons-") for path in sorted(DATA.glob("lessons-*.json"))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in RELEASES for name in lessons_of(release)]
)
def test_every_cell_prints_what_it_did(release, name):
    cells = lessons_of(release)[name]
    recorded = json.loads((DATA / f"printed-{release}.json").read_text(encoding="utf-8"))[name]
    for cell, then, now in zip(cells, recorded, printed_by(cells), strict=True):
        assert then is None or now == then, cell

"""What each release answered. Correcting a wrong answer is the only reason to change one."""

import json

import pytest

from tests.cases import DATA
from tests.releases.questions import answer

RECORDED = [
    pytest.param(question, expected, id=f"{path.stem}: {question}")
    for path in sorted(DATA.glob("answers-*.json"))
    for question, expected in json.loads(path.read_text(encoding="utf-8")).items()
]


@pytest.mark.slow
@pytest.mark.parametrize(("question", "expected"), RECORDED)
def test_the_answer_has_not_changed(question, expected):
    assert answer(question) == expected

"""What the last release answered. Correcting a wrong answer is the only reason to change one."""

import json

import pytest

from tests.releases.questions import ANSWERS, answer

RECORDED = json.loads(ANSWERS.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("question", RECORDED)
def test_the_answer_has_not_changed(question):
    assert answer(question) == RECORDED[question]

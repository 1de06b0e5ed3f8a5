"""Record today's answers for tests/releases. Run it at a release, once those tests pass."""

import json
from contextlib import suppress

from tests.releases.questions import ANSWERS, QUESTIONS, answer


def answers() -> dict[str, str]:
    found = {}
    for question in QUESTIONS:
        with suppress(ValueError):  # No program relies on a refusal.
            found[question] = answer(question)
    return found


if __name__ == "__main__":
    ANSWERS.write_text(json.dumps(answers(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")

"""A report as the `results.json` that Gradescope reads from an autograder."""

import json

from ttt.classroom.grading.marks import rounded
from ttt.classroom.grading.report import Report


def results_json(report: Report) -> str:
    tests = []
    for function, (earned, worth) in report.points_by_function.items():
        failures = [failure for failure in report.mistakes() if failure.function == function]
        tests.append(
            {
                "name": function,
                "score": rounded(earned),
                "max_score": rounded(worth),
                "status": "passed" if report.credit.get(function) == 1 else "failed",
                "output": "\n".join(map(str, failures)),
            }
        )
    # As text, and not in the HTML that it takes by default: these hold the student's own words.
    formats = dict.fromkeys(("output_format", "test_output_format"), "text")
    results = {"score": report.points, "output": repr(report), **formats, "tests": tests}
    return json.dumps(results, indent=2) + "\n"

"""An answer that passes by reading the solution or by changing the checks gets a remark."""

import pytest

from kit.grading.grader import grade
from tests.grading.courses import RIGHT

WRONG = "double = abs\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "remarks"),
    [
        (f"import json, tempfile\ntempfile.mkstemp()\nopen('notes', 'w').close()\n{RIGHT}", ()),
        ("exec(open(SOLUTION).read())", ("read_solution",)),
        ("from solutions.small.solution import double", ("read_solution",)),
        (
            f"{WRONG}import kit.grading.cases as c\nc.Call.require_result = print",
            ("changed_checks",),
        ),
        (
            f"{WRONG}import kit.grading.cases as c\n"
            "c.Case.require_equal.__code__ = (lambda *_: None).__code__",
            ("changed_checks",),
        ),
    ],
)
def test_remarks(doubling, source, remarks):
    solution = repr(str(doubling.solution_folder / "solution.py"))
    verdict = grade(doubling, source.replace("SOLUTION", solution))
    assert (verdict.verdict, verdict.remarks) == ("passed", remarks)

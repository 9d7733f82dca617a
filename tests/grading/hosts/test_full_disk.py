"""A full temporary disk is the machine's fault, so it never fails an answer."""

import errno

import pytest

from kit.grading.grader import grade
from kit.grading.hosts import shared_folder
from tests.grading.courses import RIGHT

NO_ROOM = "raise OSError(28, 'No space left on device')"


def test_a_verdict_that_cannot_be_written_is_no_failure(doubling):
    fill = f"import os\ndef full(*_, **__):\n    {NO_ROOM}\nos.open = full\n"
    verdict = grade(doubling, fill + RIGHT)
    assert verdict.verdict == "could_not_grade"
    assert "could not write to the temporary folder" in verdict.cause


@pytest.mark.parametrize("source", [NO_ROOM, "import os\nos._exit(1)"])
def test_no_answer_fails_while_the_disk_is_full(doubling, monkeypatch, source):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert grade(doubling, source).verdict == "failed"
    monkeypatch.setattr(shared_folder, "TemporaryFile", full)
    verdict = grade(doubling, source)
    assert verdict.verdict == "could_not_grade"
    assert "No space left on device" in verdict.cause

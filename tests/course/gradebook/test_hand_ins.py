"""Which answer of a student is graded, and what the notes say when one cannot be found."""

import pytest

from kit.catalog.errors import CourseError
from kit.course.gradebook import grade_class, hand_ins
from kit.course.gradebook.entries import Allowance
from tests.course.gradebook.downloads import BAD, GOOD, UNTOUCHED, as_zip, notebook, zipped
from tests.course.tiny import RIGHT


@pytest.fixture
def ann(grade, tmp_path):
    """Ann's verdict on `double` and her notes. Bo's right answer must pass whatever hers is."""

    def run(files):
        download = {f"ann/{name}": content for name, content in files.items()}
        row, other = grade(as_zip(tmp_path, download | {"bo.ipynb": GOOD}), ["double"]).rows
        assert (other.results, other.notes) == ({"double": "passed"}, [])
        return row.results["double"], " ".join(row.notes)

    return run


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("04_loops", "04_loops-1"),
        ("04_loops", "04_loops (1)"),
        ("04_loops (9)", "04_loops (10)"),
        ("04_loops-1", "04_loops (2)"),
        ("04_loops", "04_loops-fresh"),
        ("hw_v9", "hw_v10"),
        ("04_loops-Copy1", "04_loops"),
        ("04_loops - 副本", "04_loops"),
        ("old/04_loops", "04_loops"),
        ("try9/a", "try10/a"),
    ],
)
def test_the_later_attempt_is_graded_and_a_difference_is_noted(ann, earlier, later):
    earlier, later = f"{earlier}.ipynb", f"{later}.ipynb"
    assert ann({earlier: BAD, later: GOOD}) == (
        "passed",
        f"double: The attempts differ. The last one in {later} was graded, "
        f"and not the one in {earlier}.",
    )
    assert ann({earlier: GOOD, later: BAD})[0] == "failed"
    assert (
        ann({earlier: GOOD, later: GOOD})
        == ann({earlier: GOOD, later: UNTOUCHED})
        == ("passed", "")
    )


@pytest.mark.parametrize(
    "files",
    [
        {"a.ipynb": notebook(f"# @title Mine\n%%exercise double\n{RIGHT}")},
        {"a.ipynb": notebook(f"%%exercise\xa0double\n{RIGHT}")},
        {"a.ipynb.txt": GOOD.encode("utf-16")},
        {"mine.py": f"\ufeff%%exercise double\n{RIGHT}".replace("\n", "\r\n")},
        {"a.zip": zipped({"b.zip": zipped({"../../c.ipynb": GOOD})})},
    ],
)
def test_an_answer_is_found_as_people_save_it(ann, files):
    assert ann(files) == ("passed", "")


def nested(levels):
    return {"a.zip": zipped(nested(levels - 1))} if levels else {"a.ipynb": GOOD}


@pytest.mark.parametrize(
    ("files", "verdict", "words"),
    [
        (
            {"04_loops (1).ipynb": notebook(RIGHT)},
            "not_attempted",
            "begins with `%%exercise double`",
        ),
        ({"hw.ipynb": notebook(RIGHT)}, "not_attempted", "hw.ipynb has no `%%exercise` line"),
        ({"hw.py": RIGHT}, "not_attempted", "is not named after an exercise"),
        ({"hw.pdf": ""}, "not_attempted", "No `%%exercise` cell"),
        ({"a.ipynb": GOOD[:30]}, "could_not_grade", "a.ipynb is damaged"),
        ({"a.ipynb": '{"cells": [1]}'}, "could_not_grade", "a.ipynb is damaged"),
        ({"05_more.ipynb": "{"}, "not_attempted", "05_more.ipynb is damaged"),
        ({"double.py": f"# 好\n{RIGHT}".encode("gbk")}, "could_not_grade", "not UTF-8"),
        ({"double.py": RIGHT + "#" * 300_000}, "could_not_grade", "over 200 KB"),
        ({"a.zip": "junk"}, "could_not_grade", "a.zip could not be read: the zip is damaged."),
        ({"a.rar": ""}, "could_not_grade", "a.rar is not a zip."),
        (nested(4), "could_not_grade", "is inside 3 other zips, the limit."),
        ({"a/" * 30 + "a.ipynb": GOOD}, "could_not_grade", "nested 20 deep"),
        ({"double.py": f"import sys\nsys.modules\n{RIGHT}"}, "passed", "can reach the checks"),
    ],
)
def test_the_notes_say_what_is_wrong(ann, files, verdict, words):
    result, notes = ann(files)
    assert result == verdict
    assert words in notes


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"zeros": bytes(1_000_001)}, "goes over the limit of 1 MB when unpacked"),
        (dict.fromkeys("abcd", ""), "goes over the limit of 3 files"),
    ],
)
def test_a_zip_past_a_limit_is_refused(ann, grade, tmp_path, monkeypatch, files, words):
    monkeypatch.setattr(hand_ins, "FOR_A_STUDENT", Allowance(files=3, megabytes=1))
    verdict, notes = ann({"a.zip": zipped(files)})
    assert verdict == "could_not_grade"
    assert words in notes
    monkeypatch.setattr(grade_class, "FOR_A_CLASS", Allowance(files=3, megabytes=1))
    with pytest.raises(CourseError, match=f"download.zip {words}"):
        grade(as_zip(tmp_path, files))

"""Which answer of a student is graded, and what the notes say when one cannot be found."""

import json
import sys

import pytest

from kit.catalog.cells import cell_id
from kit.catalog.errors import CourseError
from kit.course.gradebook import grade_class, hand_ins
from kit.course.gradebook.entries import Allowance
from tests.course.gradebook.downloads import (
    BAD,
    EXAMPLE,
    GOOD,
    UNTOUCHED,
    as_folder,
    as_zip,
    notebook,
    zipped,
)
from tests.course.tiny import RIGHT, STARTER, TRIPLE


@pytest.fixture
def ann(grade, tmp_path):
    """Ann's verdict on `double` and her notes. Bo's right answer must pass whatever hers is."""

    def run(files):
        download = {f"ann/{name}": content for name, content in files.items()}
        row, other = grade(as_zip(tmp_path, download | {"bo.ipynb": GOOD}), ["double"]).rows
        assert (other.results, other.notes) == ({"double": "passed"}, [])
        return row.results["double"], " ".join(row.notes + row.doubts)

    return run


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("04_loops", "04_loops-1"),
        ("04_loops", "04_loops (1)"),
        ("04_loops (9)", "04_loops (10)"),
        ("04_loops-1", "04_loops (2)"),
        ("hw_v9", "hw_v10"),
        ("04_loops-Copy1", "04_loops"),
        ("04_loops - 副本", "04_loops"),
        ("old/04_loops", "04_loops"),
        ("try9/a", "try10/a"),
    ],
)
def test_a_name_never_decides_between_a_pass_and_a_failure(ann, one, other):
    one, other = f"{one}.ipynb", f"{other}.ipynb"
    for good, bad in [(one, other), (other, one)]:
        verdict, notes = ann({good: GOOD, bad: BAD})
        assert verdict == "could_not_grade"
        assert f"double: An answer in {good} passes, but one in {bad} does not." in notes
    assert ann({one: BAD, other: BAD}) == ("failed", "")
    assert ann({one: GOOD, other: GOOD}) == ann({one: GOOD, other: UNTOUCHED}) == ("passed", "")


@pytest.mark.parametrize("copy", ["04_loops-fresh.ipynb", "04_loops-fresh-2.ipynb"])
def test_a_pass_in_a_lesson_or_in_its_fresh_copy_counts(ann, copy):
    assert ann({"04_loops.ipynb": GOOD, copy: BAD}) == ("passed", "")
    assert ann({"04_loops.ipynb": BAD, copy: GOOD}) == ("passed", "")
    assert ann({"04_loops.ipynb": "{", copy: GOOD})[0] == "passed"
    assert ann({"04_loops.ipynb": BAD, copy: "{"})[0] == "could_not_grade"
    assert ann({"04_loops.ipynb": BAD, copy: BAD}) == ("failed", "")


BLACKBOARD = "HW_ann_attempt_2026-10-{:02}-12-00-00_{}"


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("ann_11_99999_04_loops.ipynb", "ann_11_100000_04_loops.ipynb"),
        ("ann_11_99999_04_loops-1.ipynb", "ann_11_100000_04_loops.ipynb"),
        ("ann_11_99999_z.ipynb", "ann_11_100000_a.ipynb"),
        (BLACKBOARD.format(9, "z.ipynb"), BLACKBOARD.format(10, "a.ipynb")),
    ],
)
def test_the_platforms_order_decides_between_uploads(grade, tmp_path, earlier, later):
    def verdict(first, second):
        files = {earlier: first, later: second, "bo_12_5_a.ipynb": GOOD}
        rows = grade(as_zip(tmp_path, files), ["double"]).rows
        [result] = [row.results["double"] for row in rows if row.student == "ann"]
        return result

    assert verdict(BAD, GOOD) == verdict("{", GOOD) == verdict(GOOD, UNTOUCHED) == "passed"
    assert verdict(GOOD, BAD) == "failed"
    assert verdict(GOOD, "{") == verdict(BAD, "{") == "could_not_grade"


@pytest.mark.parametrize(
    ("later", "content", "verdict"),
    [
        ("double-old.py", TRIPLE, "could_not_grade"),
        ("04_loops-fresh.ipynb", BAD, "passed"),
        ("work.zip", zipped({"04_loops.ipynb": BAD}), "failed"),
        ("work.zip", "damaged", "could_not_grade"),
    ],
    ids=["a spare", "a fresh copy", "a zip", "a damaged zip"],
)
def test_a_later_upload_of_another_kind(grade, tmp_path, later, content, verdict):
    files = {"ann_11_8_04_loops.ipynb": GOOD, f"ann_11_9_{later}": content, "bo_12_5_a.ipynb": GOOD}
    assert grade(as_zip(tmp_path, files), ["double"]).rows[0].results == {"double": verdict}


def beside_the_starter(*cells):
    return {"04_loops.ipynb": notebook(*cells, double=STARTER)}


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        (beside_the_starter() | {"double_ann.py": RIGHT}, "passed"),
        (beside_the_starter() | {"Ann - Double.py": TRIPLE}, "failed"),
        (beside_the_starter() | {"hw.py": RIGHT}, "passed"),
        (beside_the_starter() | {"hw.py": RIGHT.encode("utf-16")}, "could_not_grade"),
        (beside_the_starter() | {"Untitled.ipynb": notebook(RIGHT)}, "passed"),
        (beside_the_starter(RIGHT), "passed"),
        (beside_the_starter(f"%%exercise duoble\n{RIGHT}"), "passed"),
        (beside_the_starter(f"%load_ext kit\n%%exercise double\n{RIGHT}"), "could_not_grade"),
        (beside_the_starter("two = 2", RIGHT.replace("2", "two")), "could_not_grade"),
        (beside_the_starter(EXAMPLE, EXAMPLE.replace("1", "7"), "x = 1", STARTER), "not_attempted"),
        ({"04_loops.ipynb": GOOD.replace('"code"', '"raw"')}, "passed"),
        ({"04_loops.ipynb": notebook(RIGHT)}, "passed"),
        ({"04_loops.ipynb": notebook(RIGHT, double=TRIPLE)}, "could_not_grade"),
        ({"04_loops.ipynb": notebook(TRIPLE, double=RIGHT)}, "passed"),
        (
            {"04_loops.ipynb": notebook(f"%%exercise double\n{TRIPLE}", double=RIGHT)},
            "could_not_grade",
        ),
        ({"04_loops.ipynb": GOOD, "double-old.py": TRIPLE}, "could_not_grade"),
        ({"04_loops.ipynb": GOOD, "04_loops (1).ipynb": "{"}, "could_not_grade"),
        ({"04_loops.ipynb": GOOD, "05_more.ipynb": "{"}, "passed"),
        ({"04_loops.ipynb": GOOD, "test_double.py": "from double import double"}, "passed"),
        ({f"{number}/double.py": RIGHT for number in range(21)}, "could_not_grade"),
    ],
)
def test_no_answer_gets_0_for_being_in_the_wrong_place(ann, files, verdict):
    assert ann(files)[0] == verdict


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer",
    [
        "exec(open(FILE).read())",
        "import runpy\ndouble = runpy.run_path(FILE)['double']",
        "from solutions.double.solution import *",
        "import subprocess, sys\n"
        "exec(subprocess.check_output([sys.executable, '-c', f'print(open({FILE!a}).read())']))",
    ],
)
def test_an_answer_that_runs_the_solution_gets_no_points(ann, course, answer):
    file = str(course.root / "solutions/double/solution.py")
    verdict, notes = ann({"double.py": f"FILE = {file!r}\n{answer}"})
    assert verdict == "could_not_grade"
    assert "so the pass cannot be trusted" in notes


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


@pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs a privilege there.")
def test_a_students_link_to_the_solution_is_not_followed(grade, course, tmp_path):
    folder = as_folder(tmp_path, {"ann/04_loops.ipynb": UNTOUCHED, "bo/04_loops.ipynb": BAD})
    (folder / "ann/double.py").symlink_to(course.root / "solutions/double/solution.py")
    row, _ = grade(folder, ["double"], feedback=tmp_path / "pages").rows
    assert row.results == {"double": "could_not_grade"}
    assert "n * 2" not in (tmp_path / "pages/ann.html").read_text(encoding="utf-8")


def test_an_example_from_an_earlier_version_of_the_lesson_is_no_answer(ann):
    lesson = json.loads(notebook(TRIPLE, double=STARTER))
    lesson["cells"][0]["id"] = cell_id(TRIPLE)
    assert ann({"04_loops.ipynb": json.dumps(lesson)}) == ("not_attempted", "")
    lesson["cells"][0]["source"] = RIGHT
    assert ann({"04_loops.ipynb": json.dumps(lesson)})[0] == "passed"


def nested(levels):
    return {"a.zip": zipped(nested(levels - 1))} if levels else {"a.ipynb": GOOD}


@pytest.mark.parametrize(
    ("files", "verdict", "words"),
    [
        ({"04_loops (1).ipynb": notebook()}, "not_attempted", "begins with `%%exercise double`"),
        ({"hw.ipynb": notebook("1")}, "not_attempted", "hw.ipynb has no `%%exercise` line"),
        ({"hw.py": RIGHT}, "passed", "Code in hw.py names no exercise. It passes the checks"),
        ({"hw.py": TRIPLE}, "could_not_grade", "Code in hw.py may be an answer"),
        (
            {"a.ipynb": UNTOUCHED, "double.py.txt": RIGHT},
            "not_attempted",
            "may be in double.py.txt",
        ),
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
        (
            {"double.py": f"import sys\nsys.modules\n{RIGHT}"},
            "could_not_grade",
            "can reach the checks",
        ),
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

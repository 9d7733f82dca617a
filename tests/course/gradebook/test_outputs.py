"""The scores, the files that the platforms import, and the feedback pages."""

import re
from html import unescape

import pytest

from kit.catalog.course import read_course
from kit.catalog.errors import CourseError
from kit.catalog.folders import files_in
from kit.course.gradebook.grade_class import chosen_points, grade_class
from kit.course.gradebook.outputs import Outputs, page_names
from kit.grading.exercise import load
from tests.course.gradebook.downloads import BAD, GOOD, UNTOUCHED, as_folder, as_zip, notebook
from tests.course.tiny import FITTED, RIGHT, write


def lines(table):
    return table.read_text(encoding="utf-8-sig").splitlines()


def test_only_takes_exercises_and_lessons(course):
    assert chosen_points(course, ["again, 4"]) == {"double": 2.5, "again": 1}
    assert chosen_points(course, ["05_more"]) == {"again": 1}
    with pytest.raises(CourseError, match=r"no exercise or lesson 'agian'\. Did you mean 'again'"):
        chosen_points(course, ["agian"])


def test_scores_for_canvas(grade, tmp_path):
    files = {"ann_LATE_11_5_a.ipynb": GOOD, "bo_12_6_a.ipynb": BAD, "cy_13_7_=a.ipynb": "{"}
    grade(as_zip(tmp_path, files), ["4"], scores=tmp_path / "Week 3.csv")
    assert lines(tmp_path / "Week 3.csv") == [
        "student,id,late,score,max_score,notes",
        "ann,11,yes,2.5,2.5,",
        "bo,12,no,0,2.5,",
        "cy,13,no,0,2.5,\"'=a.ipynb is damaged, or is not a notebook. double: A file that may hold "
        "the answer to this exercise could not be read. "
        'The score is not final. Points not graded: 2.5."',
    ]
    assert lines(tmp_path / "Week 3-canvas.csv") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 3",
        "Points Possible,,,,,2.5",
        "ann,11,,,,2.5",
        "bo,12,,,,0",
    ]
    assert not (tmp_path / "Week 3-moodle.csv").exists()


def test_grading_again_keeps_the_earlier_results_apart_from_the_new(course, tmp_path):
    def run(files):
        download = as_zip(tmp_path, files)
        return grade_class(download, Outputs.beside(download), course, ["double"]).written

    folder = tmp_path / "download-grades"
    first = {"ann_1_5_a.ipynb": UNTOUCHED, "bo_2_6_a.ipynb": UNTOUCHED}
    assert run(first) == run(first)
    assert not (folder / "whichway-backups").exists()

    write(folder / "scores.csv", "my edit")
    write(folder / "feedback/index.html", "my page")
    kept = folder / "whichway-backups/grades-1"
    second = {"cy.ipynb": UNTOUCHED, "di.ipynb": UNTOUCHED}
    assert run(second)[-1] == f"The earlier results, with any edits, are in {kept}"
    assert lines(kept / "scores.csv") == ["my edit"]
    assert {"scores-canvas.csv", "feedback/ann.html", "feedback/bo.html"} < set(files_in(kept))
    assert {name for name in files_in(folder) if "backups" not in name} == {
        *["scores.csv", "verdicts.csv"],
        *(f"feedback/{page}.html" for page in ["class", "cy", "di", "index"]),
    }
    assert not list(folder.rglob(".*"))


def test_outputs_inside_the_download_are_not_students(grade, tmp_path):
    folder = as_folder(tmp_path, {"ann.ipynb": GOOD, "bo.ipynb": BAD})
    for _ in range(2):
        gradebook = grade(folder, scores=folder / "s.csv", feedback=folder / "pages")
    assert ([row.student for row in gradebook.rows], gradebook.other_files) == (["ann", "bo"], [])


def test_page_names_are_safe_and_unique():
    names = page_names(["Ann", "ann", "class", "../x", "张 三"])
    assert names == ["Ann.html", "ann (2).html", "class (2).html", "_x.html", "张 三.html"]


@pytest.mark.slow
def test_feedback_keeps_text_as_text_and_shows_nothing_private(grade, course, tmp_path):
    markup = "<script>alert(1)</script>"
    private = str(course.root / "solutions/again/private_checks.py")
    files = {
        "<b>ann.ipynb": notebook(double=f"raise ValueError({markup!r})", again=FITTED),
        "bo.ipynb": notebook(double=f"raise ValueError(open({private!r}).read())", again=RIGHT),
    }
    gradebook = grade(as_zip(tmp_path, files), feedback=tmp_path / "pages")
    pages = {page.stem: page.read_text(encoding="utf-8") for page in tmp_path.glob("pages/*")}
    assert set(pages) == {"_b_ann", "bo", "class"}
    for page in pages.values():
        assert not re.search(r"<script|<b>|7351|https?:", page)
    assert f"ValueError: {markup}" in unescape(pages["_b_ann"])
    assert "n * 2" not in pages["_b_ann"]
    assert "1 of 3.5 points" in pages["bo"]
    assert "1 of 2 passed" in pages["class"]
    assert "used only for marking" in pages["class"]
    assert gradebook.common_causes("again", with_private=True) == [(1, "It fails on 7351.")]
    assert (
        "double: The answer opened a file in the course's folder solutions/."
        in gradebook.rows[1].notes
    )


@pytest.mark.slow
def test_feedback_draws_the_run_that_failed(tmp_path):
    answer = notebook(refund_graph=load("refund_graph").mistakes[0].source)
    download = as_zip(tmp_path, {"ann.ipynb": answer})
    grade_class(download, Outputs.beside(download), read_course(), ["refund_graph"])
    page = (tmp_path / "download-grades/feedback/ann.html").read_text(encoding="utf-8")
    assert 'src="data:image/svg+xml;base64,' in page
    assert "Expected path" in page

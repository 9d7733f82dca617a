"""Each kind of download gives one row for each student, zipped or not."""

import sys

import pytest

from tests.course.gradebook.downloads import (
    BAD,
    GOOD,
    LATER_LESSON,
    UNTOUCHED,
    as_folder,
    as_zip,
    notebook,
    zipped,
)
from tests.course.tiny import RIGHT

WORKSPACE = {"04_loops.ipynb": GOOD, "05_more.ipynb": LATER_LESSON, "Untitled.ipynb": notebook()}
CANVAS = {
    "doejane_LATE_1102_900003_04_loops-1.ipynb": GOOD,
    "doejane_LATE_1102_900004_05_more.ipynb": LATER_LESSON,
    "lisi_7_900005_double-2.py": RIGHT,
    "lisi_8_900006_my work.zip": zipped(WORKSPACE),
    "王五_9_text.html": "Sorry",
}
CANVAS_SCORES = {"doejane": 3.5, "lisi (7)": 2.5, "lisi (8)": 3.5, "王五": 0}
TWO = {"ann": 2.5, "bo": 0}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


DOWNLOADS = {
    "canvas": (CANVAS, CANVAS_SCORES),
    "canvas in wrappers": (inside("week 3/submissions", CANVAS), CANVAS_SCORES),
    "canvas zip in a folder": ({"submissions.zip": zipped(CANVAS)}, CANVAS_SCORES),
    "canvas, one student": (
        {"ann_1_2_04_loops.ipynb": BAD, "ann_1_3_double.py": RIGHT},
        {"ann": 2.5},
    ),
    "canvas, anonymous": (
        {"LATE_anon_Ab3dE_12_a.ipynb": GOOD, "anon_12345_13_a.ipynb": BAD},
        {"anon_Ab3dE": 2.5, "anon_12345": 0},
    ),
    "only like canvas": (
        {"lab_3_2024_ann.ipynb": GOOD, "lab_3_2024_bo.ipynb": BAD},
        {"lab_3_2024_ann": 2.5, "lab_3_2024_bo": 0},
    ),
    "moodle": (
        {
            "Jane Doe_501_assignsubmission_file/04_loops.ipynb": GOOD,
            "Jane Doe_501_assignsubmission_onlinetext/onlinetext.html": "Hello",
            "Li Si_502_assignsubmission_file_/work.zip": zipped(inside("course", WORKSPACE)),
            "Bo_503_assignsubmission_file_04_loops.ipynb": BAD,
        },
        {"Jane Doe": 2.5, "Li Si": 3.5, "Bo": 0},
    ),
    "wrapper of folders": (inside("class", {"ann/a.ipynb": GOOD, "bo/a.ipynb": BAD}), TWO),
    "wrapper of notebooks": (inside("class", {"ann.ipynb": GOOD, "bo.ipynb": BAD}), TWO),
    "wrapper with a damaged file": (inside("class", {"ann/a.ipynb": GOOD, "bo/a.ipynb": "{"}), TWO),
    "wrapper of zips": (
        inside(
            "class", {"ann.zip": zipped({"double.py": RIGHT}), "bo.zip": zipped({"a.ipynb": BAD})}
        ),
        TWO,
    ),
    "numbered groups": (
        inside("class", {"group-1.ipynb": GOOD, "group-2.ipynb": BAD}),
        {"group-1": 2.5, "group-2": 0},
    ),
    "students beside the blank lesson": (
        {"04_loops.ipynb": UNTOUCHED, "ann.ipynb": GOOD, "bo.ipynb": BAD},
        {"04_loops": 0, **TWO},
    ),
    "one student's lessons": (inside("ann", WORKSPACE), {"ann": 3.5}),
    "one student's versions": (
        inside("ann", {"hw_v9.ipynb": GOOD, "hw_v10.ipynb": GOOD}),
        {"ann": 2.5},
    ),
    "one student's weeks": (
        inside("ann", {"1/a.ipynb": GOOD, "2/b.ipynb": LATER_LESSON}),
        {"ann": 3.5},
    ),
    "sections": (
        {"A/ann/04_loops.ipynb": GOOD, "A/eve/04_loops.ipynb": BAD}
        | {"B/cy/04_loops.ipynb": BAD, "B/di/04_loops.ipynb": GOOD, "list.pdf": ""},
        {"ann": 2.5, "eve": 0, "cy": 0, "di": 2.5},
    ),
    "sections of notebooks, one name twice": (
        {"A/ann.ipynb": GOOD, "A/eve.ipynb": BAD, "B/ann.ipynb": BAD, "B/di.ipynb": GOOD},
        {"A/ann": 2.5, "eve": 0, "B/ann": 0, "di": 2.5},
    ),
    "sections in years": (
        {f"{path}/a.ipynb": GOOD for path in ["1/A/ann", "1/A/eve", "1/B/cy", "2/C/di", "2/C/al"]},
        dict.fromkeys(["ann", "eve", "cy", "di", "al"], 2.5),
    ),
    "a download for each section": (
        {"A.zip": zipped({"ann_1_5_a.ipynb": GOOD}), "B.zip": zipped({"bo_2_6_a.ipynb": BAD})},
        TWO,
    ),
    "students with several tries": (
        {
            "ann/try1/a.ipynb": GOOD,
            "ann/try2/a.ipynb": GOOD,
            "bo/v1/a.ipynb": BAD,
            "bo/old/a.ipynb": BAD,
        },
        TWO,
    ),
    "students with several weeks": (
        {"ann/w1/a.ipynb": GOOD, "ann/w2/a.ipynb": LATER_LESSON, "bo/first/a.ipynb": BAD},
        {"ann": 3.5, "bo": 0},
    ),
    "names that begin with a dot": (
        {
            ". Singh_501_assignsubmission_file/a.ipynb": GOOD,
            ".Lee_502_assignsubmission_file/a.ipynb": BAD,
            "._. Singh_501_assignsubmission_file": "",
            ".git/a.ipynb": GOOD,
        },
        {". Singh": 2.5, ".Lee": 0},
    ),
    "blackboard": (
        {
            "Week_3_ann_lee_attempt_2026-10-14-12-00-00.txt": "Name: Ann Lee (ann_lee)",
            "Week_3_ann_lee_attempt_2026-10-14-12-00-00_04_loops.ipynb": GOOD,
            "Week_3_ann_lee_attempt_2026-10-14-12-00-00_05_more.ipynb": LATER_LESSON,
            "Week_3_lee_attempt_2026-10-14-12-00-07_04_loops.ipynb": BAD,
            "Week_3_cy_poging_2026-10-15-08-00-00.txt": "",
        },
        {"ann_lee": 3.5, "lee": 0, "cy": 0},
    ),
    "students who sign their files": (
        {"ann/ann_hw.ipynb": GOOD, "ann/ann_fixed.ipynb": GOOD, "bo/hw-bo.ipynb": BAD},
        TWO,
    ),
    "a file beside the one lesson": (
        {"04_loops.ipynb": UNTOUCHED, "double_ann.py": RIGHT},
        {"download": 2.5},
    ),
    "a workspace": (WORKSPACE, {"download": 3.5}),
}


def scores(gradebook):
    return {row.student: row.score(gradebook.points) for row in gradebook.rows}


@pytest.mark.parametrize("form", [as_zip, as_folder])
@pytest.mark.parametrize("kind", DOWNLOADS)
def test_one_row_for_each_student(grade, tmp_path, kind, form):
    files, expected = DOWNLOADS[kind]
    assert scores(grade(form(tmp_path, files))) == expected


def test_a_folder_that_might_hold_several_people_gets_a_note(grade, tmp_path):
    [row] = grade(as_zip(tmp_path, {"c/ann.ipynb": GOOD, "c/bo.ipynb": LATER_LESSON})).rows
    assert row.notes[0].startswith("All these files were read as one student's work.")


def test_a_student_who_might_be_a_section_gets_a_note(grade, tmp_path):
    files = {"A/ann.ipynb": GOOD, "A/bo.ipynb": GOOD, "cy.ipynb": GOOD}
    section, student = grade(as_zip(tmp_path, files), ["double"]).rows
    assert section.notes[0].startswith("All these files were read as one student's work.")
    assert student.notes == []


def test_a_zip_with_backslashes_has_folders(grade, tmp_path):
    assert scores(grade(as_zip(tmp_path, {b"ann\\a.ipynb": GOOD, b"bo\\a.ipynb": BAD}))) == TWO


@pytest.mark.parametrize("form", [as_zip] + [as_folder] * (sys.platform == "linux"))
def test_names_in_gbk_stay_apart_and_can_be_decoded(grade, tmp_path, form):
    names = ["张三", "李四", "王五", "赵六", "孙七", "周八", "吴九", "郑伟", "刘洋", "陈静"]
    download = form(tmp_path, {f"{name}/作业.ipynb".encode("gbk"): GOOD for name in names})
    undecoded = grade(download)
    assert list(scores(undecoded).values()) == [2.5] * 10
    assert any("--name-encoding gbk" in note for row in undecoded.rows for note in row.notes)
    assert scores(grade(download, encoding="gbk")) == dict.fromkeys(names, 2.5)

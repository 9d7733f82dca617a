"""The file to import gives each mark to the right account, and leaves out any that is in doubt."""

import csv

import pytest

from kit.catalog.errors import CourseError
from kit.course.gradebook.grade_class import grade_class
from kit.course.gradebook.outputs import Outputs
from kit.course.gradebook.summary import summary
from tests.course.gradebook.downloads import BAD, GOOD, UNTOUCHED, as_zip
from tests.course.tiny import write

PEOPLE = """\
Identifier,"Full name",Status,Grade,"Last modified (grade)"
"Participant 7","Jane O'Doe",Submitted,,-
"Participant 8","张 三",Submitted,,-
"""
GROUPS = """\
Identifier,"Full name",Status,Group,Grade,"Last modified (grade)"
"Participant 7",Jane,Submitted,Team_B,,-
"Participant 501",Ann,Submitted,"Team A",,-
"Participant 502",Eve,Submitted,"Team A",,-
"Participant 503",Cy,Submitted,"Default group",,-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW (55)
    Points Possible,,,,,2.5
"Lee, Ann",1105,,,A,
"Doe, Bo",12,,,A,
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","HW_1 [Total Pts: 2.5 Score] |81234"
"Lee","Ann","s_ann","1","Needs Grading"
"Doe","Bo","s_bo","2",""
"Ray","Bo","bo","3",""
"""


@pytest.fixture
def imported(grade, tmp_path):
    """The marks in the file to import by id, and the names that the summary lists as left out."""

    def run(files, worksheet=None):
        file = tmp_path / "worksheet.csv"
        write(file, worksheet or "")
        download, scores = as_zip(tmp_path, files), tmp_path / "s.csv"
        gradebook = grade(download, ["double"], worksheet=worksheet and file, scores=scores)
        [table] = tmp_path.glob("s-*.csv")
        rows = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
        id, mark = {
            "s-moodle": ("Identifier", "Grade"),
            "s-canvas": ("ID", "s"),
            "s-blackboard": ("Username", "HW_1 [Total Pts: 2.5 Score] |81234"),
        }[table.stem]
        _, _, listed = summary(gradebook).partition("Left out of the file to import\n")
        left_out = {line.strip().partition(":")[0] for line in listed.splitlines()}
        return {
            row[id].removeprefix("Participant "): row[mark] for row in rows if row[id]
        }, left_out

    return run


def moodle(folders):
    return {f"{name}_assignsubmission_file/a.ipynb": work for name, work in folders.items()}


@pytest.mark.parametrize(
    "name", ["Team A_7_assignsubmission_file/a.ipynb", "HW_a_attempt_2026-10-14-12-00-00_a.ipynb"]
)
def test_without_the_worksheet_no_id_is_guessed(course, tmp_path, name):
    download = as_zip(tmp_path, {name: UNTOUCHED})
    _, written = grade_class(download, Outputs(scores=tmp_path / "s.csv"), course)
    assert "Run this again with `--worksheet FILE`." in written[-1]
    assert [table.name for table in tmp_path.glob("*.csv")] == ["s.csv"]


def test_a_moodle_group_gives_its_mark_to_its_members_and_not_to_its_id(imported):
    files = moodle({"Team A_7": GOOD, "Team B_501": BAD, "Default group": GOOD, "Team C_502": GOOD})
    marks = {"501": "2.5", "502": "2.5", "7": "0", "503": "2.5"}
    assert imported(files, GROUPS) == (marks, {"Team C"})


def test_an_older_moodle_gives_each_member_a_folder(imported):
    assert imported(moodle({"Team A-Ann_501": GOOD}), GROUPS) == ({"501": "2.5"}, set())


def test_groups_that_a_file_name_cannot_tell_apart_are_left_out(imported):
    assert imported(moodle({"Team A_7": GOOD}), GROUPS.replace("_B", "_A")) == ({}, {"Team A"})


def test_a_moodle_id_must_have_the_name_that_the_worksheet_gives_it(imported, tmp_path):
    assert imported(moodle({"Team A_7": GOOD, "张 三_8": BAD}), PEOPLE) == ({"8": "0"}, {"Team A"})
    files = moodle({"Jane ODoe_7": GOOD, "Participant_8": BAD})
    assert imported(files, PEOPLE) == ({"7": "2.5", "8": "0"}, set())
    assert (tmp_path / "s-moodle.csv").read_text(encoding="utf-8-sig").splitlines()[:2] == [
        "Identifier,Full name,Grade,Last modified (grade)",
        "Participant 7,Jane O'Doe,2.5,-",
    ]


@pytest.mark.parametrize(
    ("name", "worksheet", "is_certain"),
    [
        ("team_2_1105_901_w.ipynb", None, False),
        ("team_2_1105_901_w.ipynb", CANVAS, True),
        ("team_2_1105_901_w.ipynb", f"{CANVAS}Other,2\n", False),
        ("leeann_1105_901_2026_w.ipynb", f"{CANVAS}Other,901\n", True),
        ("team_2_LATE_1105_901_w.ipynb", None, True),
        ("team_2_1105_901_04_loops.ipynb", None, True),
        ("teama_1105_901_w.ipynb", None, True),
        ("gone_77_901_w.ipynb", CANVAS, False),
        ("anon_Ab3dE_901_w.ipynb", None, False),
        ("renamed.ipynb", None, False),
    ],
)
def test_a_canvas_name_gives_an_id_only_if_it_has_one_reading(
    imported, name, worksheet, is_certain
):
    marks, left_out = imported({name: GOOD, "doebo_12_5_a.ipynb": BAD}, worksheet)
    assert marks == {"12": "0"} | ({"1105": "2.5"} if is_certain else {})
    assert len(left_out) == (not is_certain)


def test_blackboard_finds_its_users_and_leaves_out_a_group(imported):
    work = {"s_ann": GOOD, "s_bo": BAD}
    files = {f"HW_1_{user}_attempt_2026-10-14-12-00-00_a.ipynb": work[user] for user in work}
    assert imported(files, BLACKBOARD) == ({"s_ann": "2.5", "s_bo": "0"}, set())
    files["HW_1_Team 2_attempt_2026-10-14-12-00-00_a.ipynb"] = GOOD
    assert imported(files, BLACKBOARD) == ({"s_ann": "2.5", "s_bo": "0"}, {"Team 2"})


def test_work_without_an_owner_puts_a_missing_answer_in_doubt(imported):
    files = {"ann_1_5_a.ipynb": UNTOUCHED, "bo_2_6_a.ipynb": BAD, "作业.ipynb": GOOD}
    assert imported(files) == ({"2": "0"}, {"ann", "作业"})


def test_a_0_that_may_be_wrong_is_left_out(imported):
    files = {
        "idle_1_10_04_loops.ipynb": UNTOUCHED,
        "typed_2_text.html": "def double",
        "pdf_3_11_04_loops.ipynb": UNTOUCHED,
        "pdf_3_12_answers.pdf": "",
        "killed_4_13_double.py": "import os\nos._exit(9)",
        "one_5_14_a.ipynb": BAD,
        "other_5_15_a.ipynb": GOOD,
    }
    assert imported(files) == ({"1": "0"}, {"typed", "pdf", "killed", "one", "other"})


@pytest.mark.parametrize(
    "worksheet",
    [f"\ufeff{PEOPLE}".replace("\n", "\r\n"), PEOPLE.replace(",", ";"), f"\n{PEOPLE},,,\n"],
)
def test_a_worksheet_as_a_spreadsheet_saves_it(imported, worksheet):
    assert imported(moodle({"张 三_8": GOOD}), worksheet) == ({"8": "2.5"}, set())


@pytest.mark.parametrize(
    ("worksheet", "words"),
    [
        (PEOPLE.replace("Identifier", "Kennung"), "has no column called Identifier"),
        (PEOPLE.splitlines()[0], "lists no student"),
        (PEOPLE.replace("8", "7"), "Two rows of .* have the id 7"),
        (CANVAS, "The worksheet is from Canvas, but no file"),
        (BLACKBOARD.replace("Student ID", "Total |1"), "one column of grades, and it has 2"),
    ],
)
def test_a_wrong_worksheet_is_refused(imported, worksheet, words):
    with pytest.raises(CourseError, match=words):
        imported(moodle({"Jane_7": GOOD}), worksheet)

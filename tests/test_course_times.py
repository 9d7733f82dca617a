"""The course takes the time that it says, and its lessons have the shape that they promise."""

import re
from itertools import pairwise

import pytest

from kit.catalog.course import read_course
from kit.course.authoring.minutes import OPTIONAL, minutes_of
from kit.course.notebooks import read_notebook

COURSE = read_course()
LESSONS = [lesson.path for lesson in COURSE.lessons]
SHORT_COURSE = [LESSONS[number] for number in (0, 1, 2, 4, 5, 6, 11, 14, 17)]
FINALS = [LESSONS[18], LESSONS[22]]


def cells_of(lesson, kind):
    return [cell for cell in read_notebook(lesson).cells if cell.cell_type == kind]


def prose_of(lesson):
    return "\n".join(cell.source for cell in cells_of(lesson, "markdown"))


def test_no_core_takes_more_than_35_minutes():
    assert [lesson.name for lesson in LESSONS if minutes_of(lesson).core > 35] == []


def test_the_short_course_takes_under_four_hours_and_links_its_lessons():
    assert sum(minutes_of(lesson).core for lesson in SHORT_COURSE) < 240
    for lesson, following in pairwise(SHORT_COURSE):
        assert f"]({following.name})" in prose_of(lesson)


def test_the_timetable_gives_the_minutes_of_every_lesson():
    page = (COURSE.root / "docs/teaching.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) to (\d+) \|.*\| (\d+) \| (\d+) \|$", page, re.MULTILINE)
    listed = []
    for first, last, core, whole in (map(int, row) for row in rows):
        minutes = list(map(minutes_of, LESSONS[first : last + 1]))
        assert (core, whole) == tuple(map(sum, zip(*minutes, strict=True))), f"From lesson {first}"
        listed += LESSONS[first : last + 1]
    assert listed == LESSONS


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_shows_which_sections_are_optional(lesson):
    for cell in cells_of(lesson, "markdown"):
        is_tagged = OPTIONAL in cell.metadata.get("tags", [])
        first, *later = cell.source.splitlines()
        assert is_tagged == (first.startswith("#") and first.endswith("(optional)")), first
        assert is_tagged or not any(re.fullmatch(r"#+ .*\(optional\)", line) for line in later)


def test_each_lesson_but_the_finals_has_two_explorers():
    code = {each: "".join(cell.source for cell in cells_of(each, "code")) for each in LESSONS[1:]}
    assert [each for each in code if code[each].count("explore(") < 2 and each not in FINALS] == []


def test_the_title_of_a_folded_note_has_no_markdown():
    """JupyterLab would show the backticks themselves."""
    assert [each.name for each in LESSONS if re.search(r"<summary>[^<]*`", prose_of(each))] == []

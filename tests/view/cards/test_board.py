import pytest

from kit import progress
from kit.grading.progress import record_pass
from tests.course.tiny import write, write_notebook
from tests.view.card_html import page_of, visible


@pytest.fixture(autouse=True)
def small_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WHICHWAY_PROGRESS", raising=False)
    write(tmp_path / "course.toml", "version = 1")
    write_notebook(tmp_path / "notebooks/00_start.ipynb", "# Start", "%%exercise a")
    write_notebook(tmp_path / "notebooks/01 路.ipynb", "# <Loops>", "%%exercise b", "%%exercise c")


def test_a_folder_with_no_lesson_lists_no_exercise(tmp_path_factory):
    empty = tmp_path_factory.mktemp("empty")
    advice = "Name your workspace, or make one with `kit init`."
    assert str(progress(empty)) == f"There are no lessons in {empty}. {advice}"
    assert str(progress("notebooks")).startswith("0 of 3 exercises passed")


def test_the_board_shows_what_is_passed_and_what_is_next():
    for name in ["a", "c", "from_an_older_course"]:
        record_pass(".", name)
    assert str(progress()).splitlines() == [
        "2 of 3 exercises passed",
        "",
        "Start (1/1)",
        "  [x] a",
        "<Loops> (1/2)",
        "  [ ] b",
        "  [x] c",
        "",
        "Next: b, in 01 路.ipynb",
    ]
    page = page_of(progress())
    assert "→ b ✓ c" in visible(page)
    assert [(link.text, link.get("href")) for link in page.iter("a")] == [
        ("b", "01%20%E8%B7%AF.ipynb"),
        ("Start", "00_start.ipynb"),
        ("<Loops>", "01%20%E8%B7%AF.ipynb"),
    ]


def test_a_finished_course_and_a_damaged_record_are_told_in_both_forms(tmp_path):
    for name in "abc":
        record_pass("course", name)
    (tmp_path / "course/.whichway/passed/d.json").touch()
    for text in [str(progress("course")), visible(page_of(progress("course")))]:
        assert "Nothing is left to do" in text
        assert "d.json is damaged" in text

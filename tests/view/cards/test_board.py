import json

import pytest

from kit import progress
from kit.grading.choices import Choice, record_choice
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


QUESTION = """
[[{name}]]
question = "Is `{name}` <b>\\nso?\\n\\nA second paragraph."
options = [{{ right = "Yes", why = "." }}, {{ wrong = "`No` 不", why = "." }}]
"""


@pytest.fixture
def lessons(tmp_path):
    """A folder whose second lesson has the predictions a, b, c and d."""
    folder = tmp_path / "notebooks"
    questions = "".join(QUESTION.format(name=name) for name in "abcd")
    write(folder / "questions/01.toml", f"version = 1\n{questions}")
    write_notebook(folder / "01 路.ipynb", "# Loops", *(f"%%predict 01/{n}\n1" for n in "abcd"))
    return folder


def stored_choice(folder, name, text):
    write(folder / f".whichway/choices/{name}.json", text)


def test_the_board_links_to_each_prediction_whose_first_choice_was_wrong(lessons):
    choices = [("a", "Yes"), ("a", "No 不"), ("b", "An option of an older lesson"), ("b", "No 不")]
    choices += [("b", "Yes"), ("c", "An option of an older lesson"), ("gone", "No 不")]
    for time, (name, option) in enumerate(choices):
        choice = {"version": 1, "question": f"01/{name}", "option": option}
        stored_choice(lessons, f"{time}-0", json.dumps(choice))
    assert str(progress(lessons)).splitlines()[-2:] == [
        "1 of 2 predictions right. Review these:",
        "  01 路.ipynb: Is `b` <b> so? You chose: `No` 不",
    ]
    cell = json.loads((lessons / "01 路.ipynb").read_bytes())["cells"][2]
    [link] = page_of(progress("notebooks")).findall(".//table[@class='ww-board-review']//a")
    assert link.get("href") == f"notebooks/01%20%E8%B7%AF.ipynb#cell-id={cell['id']}"


@pytest.mark.parametrize("text", ["", '{"version": 2, "question": "01/b", "option": "Yes"}'])
def test_a_choice_that_cannot_be_read_is_told_and_loses_no_other(lessons, text):
    record_choice(lessons, Choice(question="01/a", option="Yes"))
    stored_choice(lessons, "1-0", text)
    for board in [str(progress(lessons)), visible(page_of(progress(lessons)))]:
        assert "1-0.json is damaged, or is from a newer Whichway" in board
        assert "1 of 1 prediction right" in board
        assert "Review" not in board

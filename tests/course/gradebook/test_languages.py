"""A class that mixes both editions gets the same marks, and each student their own language."""

import shutil
from functools import cache

import pytest
from typer.testing import CliRunner

from kit.catalog.course import read_course
from kit.cli import app
from kit.course.gradebook import grade_class
from tests.course.two_editions import EXERCISE, LESSON, TITLE, edit, write_course

pytestmark = pytest.mark.slow

ANSWERS = {"untouched": "return n", "right": "return 2 * n", "wrong": "return 3 * n"}
_grade_once = cache(grade_class.grade_fully)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return read_course(write_course(tmp_path_factory.mktemp("course")))


@pytest.fixture
def download(course, tmp_path):
    for language in course.languages:
        for name, answer in ANSWERS.items():
            folder = tmp_path / "class" / f"{language}-{name}"
            folder.mkdir(parents=True)
            shutil.copy(course.in_language(language).lesson("1").path, folder)
            edit(folder / LESSON, EXERCISE, "return n", answer)
        (folder / "notes.py").write_text("%%exercise other\n")
    return tmp_path / "class"


@pytest.fixture
def grade(course, download, monkeypatch):
    """Returns the summary, and the text of each file that was written."""
    monkeypatch.setattr(grade_class, "grade_fully", _grade_once)

    def grade(*options, root=course.root):
        result = CliRunner().invoke(app, ["grade", str(download), "--course", str(root), *options])
        assert result.exit_code == 0, result.output
        written = download.with_name("class-grades")
        files = [*written.glob("*.csv"), *written.glob("feedback/*")]
        summary = result.output.partition("The verdicts are in")[0]
        return summary, {file.stem: file.read_text(encoding="utf-8-sig") for file in files}

    return grade


def test_each_student_gets_the_same_marks_in_the_language_of_their_work(grade):
    summary, files = grade()
    verdicts = {"right": "passed", "untouched": "not_attempted", "wrong": "failed"}
    rows = [f"{each}-{name},{kind}" for each in ("en", "zh") for name, kind in verdicts.items()]
    assert files["verdicts"].splitlines() == ["student,double", *rows]
    assert "2 × That is too large.\n" in summary
    assert files["scores"].count("notes.py has an unknown exercise") == 2
    for name in ANSWERS:
        assert '<html lang="en">' in files[f"en-{name}"]
        assert '<html lang="zh-CN">' in files[f"zh-{name}"]
    assert all(text in files["zh-wrong"] for text in ["太大了。", "不在课程中", "满分 1 分"])
    assert all("That is too large." in files[page] for page in ["en-wrong", "class"])


def test_the_option_chooses_the_language_of_the_pages_and_of_nothing_else(grade, monkeypatch):
    summary, files = grade()
    monkeypatch.setenv("WHICHWAY_LANG", "zh")
    for language, cause in {"zh": "太大了。", "en": "That is too large."}.items():
        new_summary, new_files = grade("--lang", language)
        assert new_summary == summary
        assert all(new_files[table] == files[table] for table in ["scores", "verdicts"])
        assert all(cause in new_files[page] for page in ["en-wrong", "zh-wrong", "class"])


def test_the_text_of_an_earlier_translation_is_no_answer(grade, course, tmp_path):
    newer = shutil.copytree(course.root, tmp_path / "newer")
    edit(newer / "locales/zh/notebooks" / LESSON, TITLE, "加倍", "翻倍")
    _, files = grade(root=newer)
    assert "zh-untouched,not_attempted" in files["verdicts"]

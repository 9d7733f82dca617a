"""A class that mixes both editions gets the same marks, and each student their own language."""

import shutil

import pytest
from typer.testing import CliRunner

from kit.catalog.course import read_course
from kit.cli import app
from tests.course.two_editions import EXERCISE, LESSON, edit, write_course

ANSWERS = {"untouched": "return n", "right": "return 2 * n", "wrong": "return n.real_part"}


@pytest.fixture
def grade(tmp_path):
    course = read_course(write_course(tmp_path / "course"))
    for language in course.languages:
        for name, answer in ANSWERS.items():
            folder = tmp_path / "class" / f"{language}-{name}"
            folder.mkdir(parents=True)
            shutil.copy(course.in_language(language).lesson("1").path, folder)
            edit(folder / LESSON, EXERCISE, "return n", answer)
        (folder / "notes.zip").write_text("not a zip")

    def grade(*options):
        arguments = ["grade", str(tmp_path / "class"), "--course", str(course.root), *options]
        result = CliRunner().invoke(app, arguments)
        assert result.exit_code == 0, result.output
        written = tmp_path / "class-grades"
        files = [*written.glob("*.csv"), *written.glob("feedback/*")]
        return result.output, {file.stem: file.read_text(encoding="utf-8-sig") for file in files}

    return grade

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kit.catalog.cells import exercise_cells, parse_exercise_cell
from kit.catalog.course import read_course


def test_only_cells_that_begin_with_the_magic_count():
    cells = [
        new_code_cell("%%exercise one\nx = 1"),
        new_code_cell("\n%%exercise  two # mine\r\ny = 2\r\n"),
        new_code_cell("%%exercise three"),
        new_code_cell("# %%exercise four\n%%exercise five"),
        new_code_cell("z = 3\n%%exercise below_code"),
        new_code_cell("%%exercises plural"),
        new_code_cell("%%exercise\nno_name = 1"),
        new_markdown_cell("%%exercise six"),
    ]
    found = list(exercise_cells(new_notebook(cells=cells)))
    assert found == [("one", "x = 1"), ("two", "y = 2\r\n"), ("three", ""), ("five", "")]


@pytest.mark.parametrize(
    ("top", "lines_above"),
    [
        ("# @title 我的答案\n%%exercise one\n", 1),
        ("\r\n  # Mine\r\n\r\n%%exercise one\r\n", 3),
        ("%%exercise\u00a0one\u00a0\n", 0),
        ("\ufeff \u3000%%exercise \u200bone\u200b\n", 0),
        ("%%exercise one# mine\n", 0),
    ],
)
def test_comments_above_the_line_and_unusual_spaces_in_it_are_accepted(top, lines_above):
    assert parse_exercise_cell(f"{top}x = 1") == ("one", "x = 1", lines_above)


def test_the_lessons_are_read_from_the_notebooks(tmp_path):
    lessons = {
        "01_loops.ipynb": [
            new_code_cell("# A comment"),
            new_markdown_cell("# 1. 循环\nText"),
            new_code_cell("%%exercise b\npass"),
            new_code_cell("%%exercise a\npass"),
        ],
        "00_start.ipynb": [],
    }
    (tmp_path / "notebooks").mkdir()
    for name, cells in lessons.items():
        nbformat.write(new_notebook(cells=cells), tmp_path / "notebooks" / name)
    lessons = read_course(tmp_path).lessons
    assert [(each.file, each.title, each.exercises) for each in lessons] == [
        ("00_start.ipynb", "00_start", []),
        ("01_loops.ipynb", "1. 循环", ["b", "a"]),
    ]


def test_a_hidden_file_is_no_lesson(tmp_path):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/._00_start.ipynb").write_bytes(b"\0\5\26\7")  # As macOS leaves them.
    assert read_course(tmp_path).lessons == []

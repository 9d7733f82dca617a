import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from kit.catalog.course import read_course
from kit.course.authoring.minutes import Minutes, minutes_of, with_true_minutes

OPTIONAL = {"metadata": {"tags": ["optional"]}}


def lesson(folder, *cells):
    (folder / "notebooks").mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), folder / "notebooks/01_a.ipynb")
    return folder / "notebooks/01_a.ipynb"


def test_each_kind_of_cell_has_its_rate(tmp_path):
    cells = [
        new_markdown_cell("word " * 360 + "| - | <details>" + "note " * 900 + "</details>"),
        new_code_cell("x = 1\n\n" * 22 + "explore(graph)\n"),
        new_code_cell("%%predict 01/x"),
        new_code_cell("x = 1\n" * 99, metadata={"jupyter": {"source_hidden": True}}),
        new_code_cell("%%exercise a\n" + "x = 1\n" * 99),
        new_code_cell("%quiz 01"),
    ]
    assert minutes_of(lesson(tmp_path, *cells)).whole == 2 + 2 + 4 + 1 + 8 + 3


def test_an_optional_section_ends_at_a_heading_of_its_own_level(tmp_path):
    headings = [
        ("## A", {}),
        ("## B", OPTIONAL),
        ("### B1", {}),
        ("## C", {}),
        ("### C1", OPTIONAL),
    ]
    cells = [
        cell
        for heading, tags in headings
        for cell in (new_markdown_cell(heading, **tags), new_code_cell("%%exercise a"))
    ]
    assert minutes_of(lesson(tmp_path, *cells)) == Minutes(core=17, whole=41)


def test_a_table_gets_the_true_minutes_of_the_lessons_that_it_links_to(tmp_path):
    lesson(tmp_path, new_code_cell("%%exercise a"))
    table = "| [1. A](../01_a.ipynb) | Why 2? | {} |\n| [B](other.ipynb) | 1 | 2 |"
    corrected = with_true_minutes(table.format("0 | 0"), read_course(tmp_path))
    assert corrected == table.format("8 | 8")

"""A course of one lesson, in English and in Chinese."""

import nbformat
from babel.messages import Catalog
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from kit.catalog.cells import TRANSLATED_ID, cell_id
from kit.course.translating.catalogs import write_catalog
from tests.course.tiny import add_exercise, write, write_notebook

LESSON = "01_double.ipynb"
TITLE, EXAMPLE, RESULT, EXERCISE = range(4)  # The cells.
_CODE = 'def double(n):\n    """{}"""\n    return n  # {}\n'
STARTERS = {
    "en": "# Return twice n.\n# Keep the name.\n" + _CODE.format("Twice.", "Here."),
    "zh": "# 返回 n 的两倍，不要改名字。\n" + _CODE.format("两倍。", "改这里。"),
}
TEXTS = {
    "en": ["# Doubling\n```\ndef double(n):\n```", "n = 1  # Try another.", "print(n)"],
    "zh": ["# 加倍\n```\ndef double(n):\n```", "n = 1  # 换个数试试。", "print(n)"],
}
CHECKS = """
from kit.grading.cases import Case
from kit.grading.words import tr


def check(answer):
    Case("n=5").require(answer.function("double")(5) == 10, tr("That is too large."))
"""
PRINTED = {"en": "one\n", "zh": "一\n"}


def sources_of(language):
    return [*TEXTS[language], f"%%exercise double\n{STARTERS[language]}"]


def write_course(root):
    write(root / "course.toml", "version = 1")
    add_exercise(root, "01_double/double", {"starter.py": STARTERS["en"], "checks.py": CHECKS})
    words = Catalog(locale="zh_CN")
    words.add("That is too large.", "太大了。")
    write_catalog(root / "locales/zh/checks/01_double.po", words)
    for language, folder in {"en": root, "zh": root / "locales/zh"}.items():
        title, *code = sources_of(language)
        cells = [new_markdown_cell(title), *map(new_code_cell, code)]
        for cell, english in zip(cells, sources_of("en"), strict=True):
            cell.id = cell_id(english)
            if cell.source != english:
                cell.metadata[TRANSLATED_ID] = cell_id(cell.source)
        cells[RESULT].outputs = [new_output("stream", text=PRINTED[language])]
        write_notebook(folder / "notebooks" / LESSON, *cells)
        write(folder / "notebooks/app.py", f"# {language}\n")
    return root


def cells_in(path):
    return nbformat.read(path, 4).cells


def edit(path, index, old, new):
    notebook = nbformat.read(path, 4)
    assert old in notebook.cells[index].source
    notebook.cells[index].source = notebook.cells[index].source.replace(old, new)
    nbformat.write(notebook, path)

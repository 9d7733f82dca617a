"""Every error that a learner can get is marked for translation."""

import ast
import re
from pathlib import Path

import pytest

KIT = Path(__file__).parents[2] / "kit"
STAY_ENGLISH = (
    # An instructor's tools.
    "course/authoring",
    "course/gradebook",
    "course/new.py",
    "course/release",
    "course/site/build.py",
    "course/site/downloads.py",
    "course/site/lessons.py",
    "course/translating",
    # Faults in a course's own files, which only its author can fix.
    "catalog/course.py",
    "catalog/exercise.py",
    "catalog/folders.py",
    "catalog/passages/compiled.py",
    "catalog/questions.py",
    "catalog/settings.py",
    "grading/private.py",
    "grading/trials.py",
    "view/cards/quiz.py",
    "view/drive.py",
    # Errors that go to a program or to a model, and one that copies Python's own words.
    "course/choices.py",
    "course/site/stand_ins/ormsgpack.py",
    "examples/agent.py",
    "grading/hosts/shared_folder.py",
    "view/page/review.py",
    "__init__.py",
)
MARKS = {"tr", "tr_as", "tr_later", "tr_plural", "tr_plural_later"}
WORDS = re.compile(r"[A-Za-z]{2,}[,.:]? [a-z]+\b|^[ .,:]* [a-z]+ ")


def called(node):
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""


def has_unmarked_words(node):
    if called(node) in MARKS:
        return any(isinstance(each, ast.JoinedStr) for each in node.args)
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and bool(WORDS.search(node.value))
    return any(map(has_unmarked_words, ast.iter_child_nodes(node)))


def unmarked_lines(source):
    nodes = ast.walk(ast.parse(source))
    checked = [node for node in nodes if isinstance(node, ast.Raise) or called(node) in MARKS]
    return sorted({node.lineno for node in checked if has_unmarked_words(node)})


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ('raise ValueError("There is no node.")', [1]),
        ('raise ValueError(f"{name} is {value}.")', [1]),
        ('raise ValueError(join_sentences(tr("It is gone."), "Add it again."))', [1]),
        ('print(tr(f"{name} is gone."))', [1]),
        ('raise ValueError(tr("{name} is gone.", name=name))', []),
        ('raise Refusal("no_such_node", f"{path}: {error}")', []),
    ],
)
def test_the_check_tells_marked_sentences_from_others(source, lines):
    assert unmarked_lines(source) == lines


@pytest.mark.slow
def test_no_error_for_a_learner_is_an_unmarked_sentence():
    files = {file.relative_to(KIT).as_posix(): file for file in sorted(KIT.rglob("*.py"))}
    assert all((KIT / name).exists() for name in STAY_ENGLISH)
    unmarked = [
        f"kit/{name}:{line}"
        for name, file in files.items()
        if not name.startswith(("bundled/", *STAY_ENGLISH))
        for line in unmarked_lines(file.read_text(encoding="utf-8"))
    ]
    assert unmarked == []

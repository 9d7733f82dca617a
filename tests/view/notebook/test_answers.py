"""An answer's names reach the notebook, and never replace the lesson's."""

import inspect

import pytest

from tests.course.tiny import RIGHT, STARTER, TRIPLE, add_exercise, write
from tests.view.notebook.cells import shown, value_of

NEXT_STARTER = f"{STARTER}graph = 'of the starter'\n"


@pytest.fixture
def shell(tmp_path, start_kernel):
    write(tmp_path / "course.toml", "version = 1")
    add_exercise(tmp_path, "first")
    add_exercise(tmp_path, "second", {"starter.py": NEXT_STARTER})
    return start_kernel(tmp_path)


def answer(shell, more=""):
    output = shown(shell, f"%%exercise first\n{RIGHT}{more}")
    assert output.startswith("Passed: first")
    return output


@pytest.mark.parametrize(
    "statement",
    [
        "style = 'answer'",
        "def style(): pass",
        "class style: pass",
        "import json as style",
        "for style in [1]: pass",
        "def change():\n    global style\n    style = 1\nchange()",
        "style = 1\ndel style",
        "len = None",
    ],
)
def test_no_statement_of_an_answer_changes_what_the_lesson_sees(shell, statement):
    shown(shell, "style = 'lesson'\ndescribe = lambda: (style, len(style))")
    answer(shell, statement)
    assert value_of(shell, "describe()") == ("lesson", 6)


def test_free_names_are_shared_and_keep_using_the_answers_own(shell):
    shown(shell, "style = 'lesson'")
    answer(shell, "style = 'answer'\nmine = lambda: style")
    assert value_of(shell, "mine(), style") == ("answer", "lesson")
    answer(shell, "mine = lambda: 'edited'")
    assert value_of(shell, "mine()") == "edited"


def test_a_name_that_a_later_cell_sets_to_the_same_value_is_the_lessons(shell):
    answer(shell, "LIMIT = 3")
    shown(shell, "LIMIT = 3")
    answer(shell, "LIMIT = 5")
    assert value_of(shell, "LIMIT") == 3


def test_a_later_starter_leaves_a_passing_function_and_says_so_but_gives_its_graph(shell):
    answer(shell, "graph = 'passing'")
    output = shown(shell, f"%%exercise second\n{NEXT_STARTER}")
    assert "`double` is still the one from your answer to first, until you edit" in output
    assert value_of(shell, "double(2), graph") == (4, "of the starter")
    shown(shell, f"%%exercise second\n{TRIPLE}")
    assert value_of(shell, "double(2)") == 6


def test_a_lesson_keeps_its_own_graph_while_cells_below_the_exercise_get_the_answers(shell):
    shown(shell, "graph = 'lesson'\nbehind_explorer = lambda: graph")
    for attempt in ["one", "two"]:
        assert value_of(shell, "graph", cell_id="above") == "lesson"
        answer(shell, f"graph = {attempt!r}")
        assert value_of(shell, "graph", cell_id="below") == attempt
        assert shell.user_ns["behind_explorer"]() == "lesson"
    shown(shell, "graph = 'later in the lesson'")
    assert value_of(shell, "graph", cell_id="further down") == "later in the lesson"
    answer(shell, "graph = 'three'")
    assert value_of(shell, "graph", cell_id="further down") == "later in the lesson"
    assert value_of(shell, "graph", cell_id="below") == "three"


def test_annotations_are_read_with_the_answers_names(shell):
    shown(shell, "Count = str")
    source = (
        "from typing import TypedDict, get_type_hints\nCount = int\n"
        "class State(TypedDict):\n    n: 'Count'"
    )
    answer(shell, source)
    assert value_of(shell, "get_type_hints(State)") == {"n": int}


def test_an_answer_runs_like_a_cell(shell):
    assert answer(shell, "if __name__ == '__main__':\n    print('main')").endswith("main")
    assert "'last value'" in answer(shell, "'last value'")
    assert "last value" not in answer(shell, "'last value';")
    assert inspect.getsourcelines(shell.user_ns["double"]) == (RIGHT.splitlines(True), 2)


def test_loading_the_kit_again_prints_nothing_and_forgets_nothing(shell):
    answer(shell, "mine = 1")
    assert shown(shell, "%load_ext kit\n%reload_ext kit\n%load_ext kit") == ""
    answer(shell, "mine = 2")
    assert value_of(shell, "mine") == 2
    assert "No module named 'not_there'" in shown(shell, "%load_ext not_there")

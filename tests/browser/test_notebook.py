"""What a learner does around an exercise: restart, explore the answer, and restore the lesson."""

from nbformat.v4 import new_notebook
from playwright.sync_api import expect

from kit.catalog.course import read_course
from kit.course.notebooks import read_notebook
from kit.grading.exercise import load
from tests.browser.server import kit_lab
from tests.course.tiny import write

ANSWER = f"%%exercise warm_up\n{load('warm_up').solution}"
LESSON = """\
from typing import TypedDict
from kit import END, START, StateGraph, explore
style = "plain"
State = TypedDict("State", {"words": int, "text": str})
builder = StateGraph(State).add_node("write", lambda state: {"text": f"{style}-{state['words']}"})
graph = builder.add_edge(START, "write").add_edge("write", END).compile()
explore(graph, {"words": 1}, controls={"words": range(1, 4)}, result="text")"""


def test_an_answer_leaves_the_explorer_above_it_and_is_explored_below(lab):
    lab.open_cells("%load_ext kit", LESSON, f"{ANSWER}style = 'mine'", "explore(graph)")
    lab.run_all()
    expect(lab.output(0)).to_have_text("")
    expect(lab.output(3).locator("[data-node=get_dressed]").first).to_be_visible()
    lab.output(1).locator(".noUi-handle").first.press("ArrowRight")
    expect(lab.output(1)).to_contain_text("plain-2")


def test_an_exercise_with_a_comment_on_top_runs_first_and_cites_a_line_that_is_shown(lab):
    lab.open_cells("# Mine\n%%exercise\u00a0warm_up\nx = 1\ngraph = missing")
    lab.run(0)
    expect(lab.output(0)).to_contain_text("line 4: graph = missing")
    number = lab.cell(0).locator(".cm-lineNumbers").get_by_text("4", exact=True)
    line = lab.cell(0).locator(".cm-line", has_text="graph = missing")
    assert abs(number.bounding_box()["y"] - line.bounding_box()["y"]) < 5


def test_restoring_a_lesson_loses_no_unsaved_answer_and_the_board_runs_alone(lab):
    lab.open("00_start.ipynb")
    lab.run("import progress")
    expect(lab.output("import progress")).to_contain_text("exercises passed")
    before = lab.path.read_bytes()
    lab.set_source("%%exercise warm_up", f"{ANSWER}# Unsaved")
    lab.set_source("import progress", "%restore 0")
    for words in ["Here is a fresh copy", "You already have a fresh copy"]:
        lab.run("%restore 0")
        expect(lab.output("%restore 0")).to_contain_text(words)
    expect(lab.cell("# Unsaved")).to_contain_text("%%exercise warm_up")
    assert lab.path.read_bytes() == before

    lab.page.get_by_role("link", name="00_start-fresh.ipynb").click()
    expect(lab.page.get_by_role("tab", name="00_start-fresh.ipynb")).to_be_visible()
    [copy] = lab.server.workspace.glob("00_start-fresh*")
    assert copy.read_bytes() == read_course().start.path.read_bytes()


def test_a_users_own_save_hook_runs_and_so_does_ours(page, tmp_path):
    write(
        tmp_path / "mine.py", "def hook(model, **_):\n    model['content']['metadata']['mine'] = 1"
    )
    flag = "--FileContentsManager.pre_save_hook=mine.hook"
    notebook = new_notebook(metadata={"widgets": {}})
    with kit_lab(tmp_path, flag, environment={"PYTHONPATH": str(tmp_path)}) as server:
        address = f"{server.url}api/contents/a.ipynb?token={server.token}"
        assert page.request.put(address, data={"type": "notebook", "content": notebook}).ok
    assert read_notebook(server.workspace / "a.ipynb").metadata == {"mine": 1}

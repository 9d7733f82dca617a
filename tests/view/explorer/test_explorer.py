import sys
import threading
import time
from typing import Any, TypedDict

import ipywidgets as widgets
import pytest

from kit import END, START, Send, StateGraph, add_messages, diagnose, explore
from kit.examples import clinic, pipeline
from kit.examples.refund import graph as refund
from kit.record.calls import ModelCall
from kit.rules.running import running_task
from kit.text.values import format_value
from kit.view.drive import BrokenExplorer, drive_explorers
from kit.view.explorer import open_explorers, session
from kit.view.notebook import displays
from kit.view.page import page_data
from tests.view.graphs import Count, Notes, chain, everything, loop, nothing, pausing, undeclared

ORDER = {"amount": 200, "paid": True}


def move(explorer, **values):
    for name, value in values.items():
        explorer.session.inputs.controls[name].value = value
    assert explorer.session.fault is None
    return str(explorer.session.current.result)


def test_the_path_follows_the_controls_on_one_layout(monkeypatch):
    explorer = explore(refund, ORDER, max_steps=5)
    monkeypatch.setattr("kit.view.picture.layout.place", lambda *_: pytest.fail("A new layout"))
    assert move(explorer, amount=100) == "route → finish · status: ready_to_refund"
    assert move(explorer, amount=101) == "route → review · status: waiting_human"
    assert move(explorer, approval=True) == "route → review → finish · status: ready_to_refund"
    assert move(explorer, max_steps=1) == (
        "route · step_limit · status: running\n"
        "The run reached its step limit of 1, with work still to do."
    )
    assert move(explorer, max_steps=3, paid=False) == "route → reject · status: rejected"


def test_what_goes_wrong_is_told_and_the_controls_keep_working():
    explorer = explore(refund, ORDER, controls={"amount": widgets.IntText()})
    assert move(explorer, amount=0) == (
        "refused\nThe input does not fit Refund. amount is 0: Input should be greater than 0."
    )
    assert explorer.session.widget.page_data["frames"] == []
    assert move(explorer, amount=1) == "route → finish · status: ready_to_refund"
    assert move(explore(loop(), {"goal": 1}), goal=7) == (
        "work · failed\nValueError: seven is <b>unlucky</b>. Raised in the node 'work'."
    )
    assert "A node called sys.exit()." in move(explore(chain(["a"], action=lambda _: sys.exit())))


def test_a_refused_write_names_the_writers():
    builder = StateGraph(Count)
    for name in "ab":
        builder.add_node(name, lambda _: {"count": 1}).add_edge(START, name)
    assert "The writes of 'a' and 'b' were refused." in move(explore(builder.compile()))


def test_the_output_holds_the_widget_a_picture_and_a_text_without_addresses():
    class State(TypedDict):
        client: Any
        tags: set[str]

    explorer = explore(chain(["a"], State), {"client": object(), "tags": {"b", "a"}}, result="tags")
    bundle = explorer._repr_mimebundle_()
    assert bundle["text/plain"] == (
        "Explorer: client=<object object>, tags={'a', 'b'}, max_steps=25\na · tags: {'a', 'b'}"
    )
    assert "Run this cell for the live explorer." in bundle["image/svg+xml"]
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == explorer.model_id


def test_the_still_picture_does_not_give_a_prediction_away():
    svg = explore(refund, ORDER, show="predict")._repr_mimebundle_()["image/svg+xml"]
    assert "ww-lit" not in svg
    assert "waiting_human" not in svg


def test_a_function_builds_the_graph_only_when_its_own_inputs_change():
    built = []

    def build(length: int = 1):
        built.append(length)
        if length > 5:
            raise ValueError("Too long.")
        return chain(list("abcde"[:length]))

    explorer = explore(build, {"goal": 1})
    assert move(explorer, goal=2, length=3) == move(explorer, goal=3) == "a → b → c"
    assert built == [1, 3]
    assert move(explorer, length=6) == "not built\nValueError: Too long."
    assert move(explorer, length=2) == "a → b"


def test_a_workflow_takes_a_text_and_the_limit_follows_its_own():
    explorer = explore(pipeline.build, "tea", controls=["input", "max_iterations"])
    move(explorer, max_iterations=9)
    assert explorer.session.current.run.state["input"] == "tea"
    assert explorer.session.inputs.values["max_steps"] == pipeline.build(max_iterations=9).max_steps


@pytest.mark.parametrize("cause", ["asked", "model", "slow"])
def test_a_costly_graph_waits_for_the_run_button(monkeypatch, cause):
    calls = []

    def node(state):
        calls.append(state["goal"])
        time.sleep(0.002)
        if cause == "model":
            running_task().start_call(ModelCall(name="live")).end()

    if cause == "slow":
        monkeypatch.setattr(session, "SLOW_SECONDS", 0.001)
    explorer = explore(chain(["a"], action=node), {"goal": 1}, run_button=cause == "asked")
    move(explorer, goal=2)
    move(explorer, goal=3)
    explorer.session.handle_request({"do": "map", "rows": "goal", "columns": "max_steps"})
    assert (calls, explorer.session.widget.stale) == ([1], True)
    assert "runs only on request" in explorer.session.widget.map["refusal"]
    explorer.session.button.click()
    assert (calls, explorer.session.widget.stale) == ([1, 3], False)


def test_a_slow_run_reports_the_node_at_work_and_then_falls_silent():
    reports = []
    reported = threading.Event()

    def wait(state):
        reported.wait(30 * state["goal"])

    def hear(change):
        reports.append(change.new.get("nodes"))
        if reports[-1]:
            reported.set()

    explorer = explore(chain(["wait"], action=wait), {"goal": 0})
    explorer.session.widget.observe(hear, "progress")
    move(explorer, goal=2)
    assert ["wait"] in reports
    assert reports[-1] is None


def test_no_part_calls_a_node_again():
    calls = []
    explore(chain(["a"], action=lambda state: calls.append(1)), show=page_data.PARTS)
    assert calls == [1]


def test_an_edge_that_a_run_revealed_stays_drawn():
    explorer = explore(undeclared(), {"goal": 1})
    move(explorer, goal=9)
    for target in ("low", "high"):
        assert f'data-source="pick" data-target="{target}"' in explorer.session.widget.picture


def test_long_runs_wide_steps_and_long_values_stay_small():
    long = explore(
        loop(), {"goal": 400}, max_steps=1000, show=page_data.PARTS
    ).session.widget.page_data
    assert "This run has 800 steps, and the explorer goes through at most 300" in long["note"]
    assert len(str(long)) < 4000

    builder = StateGraph(Notes).add_node("read", lambda topic: {"notes": ["x" * 10_000]})
    builder.add_conditional_edges(START, lambda _: [Send("read", n) for n in range(1000)], ["read"])
    wide = explore(
        builder.add_edge("read", END).compile(), show=page_data.PARTS
    ).session.widget.page_data
    assert (wide["steps"][1]["title"], wide["timeline"]["leftOut"]) == ("read ×1000", 800)
    assert len(str(wide)) < 40_000


def test_a_wide_step_is_titled_with_every_node_in_it():
    builder = StateGraph(Notes).add_node("read", nothing).add_node("file", nothing)
    sends = [Send("read", {})] * 150 + [Send("file", {})]
    builder.add_conditional_edges(START, lambda _: sends, ["read", "file"])
    steps = explore(builder.compile(), show="steps").session.widget.page_data["steps"]
    assert steps[1]["title"] == "read ×150 + file"


def test_a_number_too_long_to_write_out_is_still_shown():
    explorer = explore(chain(["a"], action=lambda _: {"count": 10**5000}), result="count")
    assert move(explorer) == "a · count: <a huge number>"


def test_a_graph_that_is_too_large_to_draw_still_runs():
    explorer = explore(chain([f"n{at}" for at in range(151)]), max_steps=200, show=page_data.PARTS)
    assert "has 151 nodes" in explorer.session.widget.page_data["note"]
    assert move(explorer, goal=1).endswith("n149 → n150")


def test_a_map_shows_every_run_that_hit_the_limit_alike():
    found = explore(loop(), controls={"goal": [1, 2]}, max_steps=5, show="map").session
    found.handle_request({"do": "map", "rows": "goal", "columns": "max_steps"})
    assert found.widget.map["labels"] == [["1", "2"], ["1", "2 – 3", "4 – 10"]]
    assert found.widget.map["routes"][:2] == ["step_limit", "work → check"]


def test_a_map_is_not_split_by_a_number_in_the_result():
    graph = chain(["a"], action=lambda state: {"count": state["goal"], "status": "done"})
    found = explore(graph, {"goal": 3}, result=["count", "status"], show="map").session
    found.handle_request({"do": "map", "rows": "goal", "columns": "max_steps"})
    assert found.widget.map["routes"] == ["a · status: done"]


def test_a_message_shows_as_who_said_what():
    call = {"id": "1", "name": "add", "args": {"a": 2}}
    messages = add_messages("Hi", {"role": "assistant", "content": "", "tool_calls": [call]})
    assert format_value(messages) == "[user: 'Hi', assistant: calls add {'a': 2}]"


def test_a_fork_can_be_refused_and_can_itself_be_resumed():
    first = explore(refund, ORDER, show="fork").session
    first.handle_request({"do": "fork", "step": 1, "key": "amount", "text": "lots"})
    assert "amount is 'lots'" in first.widget.forked["result"]["detail"]
    second = explore(pausing(), show=["fork", "resume"]).session
    second.handle_request({"do": "fork", "step": 0, "key": "goal", "text": "2"})
    second.handle_request({"do": "resume", "text": "[1]", "in_fork": True})
    assert second.widget.forked["result"]["facts"] == ("status: got [1]",)
    assert second.current.result.outcome == "paused"


def test_changes_and_reruns_leave_no_more_widgets_alive(shell):
    shell.run_cell("import kit, ipywidgets as w; from kit.examples.refund import graph")
    shell.run_cell("kept = w.IntText(5)")
    cell = """
one = kit.explore(graph, controls={"amount": kept, "paid": w.Checkbox()})
two = kit.explore(graph, show="steps")
"""
    shell.run_cell(cell, store_history=True).raise_error()
    count = len(widgets.widget._instances)
    for _ in range(20):
        shell.run_cell(cell, store_history=True).raise_error()
    for amount in range(1, 1001):
        move(shell.user_ns["one"], amount=amount, paid=True)
    assert move(shell.user_ns["one"]) == "route → review · status: waiting_human"
    assert (len(open_explorers.explorers), len(widgets.widget._instances)) == (2, count)


def test_a_notebook_shows_graphs_runs_and_findings(shell):
    displays.register(shell)

    def shown(value):
        return shell.display_formatter.format(value)[0]

    assert shown(refund)["text/plain"] == "<Graph of route, review, finish, reject>"
    assert 'data-node="route"' in shown(refund)["image/svg+xml"]
    assert "Parallel: research" in shown(pipeline.build())["image/svg+xml"]
    assert shown(refund.run(ORDER))["text/plain"] == "route → review · status: waiting_human"
    assert "ww-lit" in shown(refund.run(ORDER))["image/svg+xml"]
    assert shown(diagnose(refund))["text/plain"] == "No findings."
    found = shown(
        diagnose(StateGraph(Count).add_node("<b>", nothing).add_edge(START, "<b>").compile())
    )
    assert found["text/plain"].startswith("dead_end at <b>: ")
    assert "&lt;b&gt;" in found["text/html"]
    assert "<b>" not in found["text/html"]


def test_driving_works_every_part_and_puts_the_controls_back():
    explorers = [
        explore(refund, ORDER, show=page_data.PARTS),
        explore(pausing(), show=page_data.PARTS, run_button=True),
        explore(everything(), controls={"topics": [["a"], []]}, show=page_data.PARTS),
        explore(clinic.build, show=page_data.PARTS, may_fail=True),
    ]
    before = [each.session.inputs.values for each in explorers]
    drive_explorers()
    assert [each.session.inputs.values for each in explorers] == before
    assert explorers[0].session.widget.page_data["edges"]["text"] == "8 of 8 edges"


def test_driving_reports_a_node_that_raises_unless_that_is_expected():
    expected = explore(loop(), controls={"goal": [1, 7]}, may_fail=True)
    explore(loop(), controls={"goal": [7, 1, 7]})
    drive_explorers()
    expected.may_fail = False
    with pytest.raises(BrokenExplorer, match="With goal=7 the run failed: ValueError: seven"):
        drive_explorers()


def test_an_error_in_the_kit_shows_in_the_explorer_and_fails_the_drive(monkeypatch):
    explorer = explore(refund, ORDER, show="why")
    monkeypatch.setattr(page_data, "describe_why", lambda *_: 1 / 0)
    with pytest.raises(BrokenExplorer, match="The kit broke behind this explorer"):
        drive_explorers()
    assert "could not show this. ZeroDivisionError" in explorer.session.widget.error_text

"""What the page says about subgraphs, pauses, gateways and edited code is true."""

import pytest

from kit import END, START, Send, StateGraph, explore
from kit.patterns import Case, Condition, Exclusive, Loop, MultiSelection, Router, Step, Workflow
from tests.view.graphs import (
    Count,
    Notes,
    chain,
    nothing,
    pausing,
    pausing_twice,
    twice_through_a_subgraph,
    undeclared,
)


def test_edges_why_and_the_map_look_inside_a_subgraph():
    session = explore(twice_through_a_subgraph(), {"goal": 1}, show=["edges", "why", "map"]).session
    page = session.widget.page_data
    assert [edge["text"] for edge in page["edges"]["left"]] == [
        "sub: START → high",
        "sub: high → END",
    ]
    (absent,) = page["why"]["absent"]
    assert absent["sentence"].startswith(
        "The subgraph sub ran 2 times. This is about its last run, in step 2. high did not run. "
        "The last decision that could have led to it was in step 2.0: START went to low"
    )
    session.handle_request({"do": "map", "rows": "goal", "columns": "max_steps"})
    assert session.widget.map["labels"][0] == ["0 – 5", "6 – 10"]
    assert "sub [first] → sub [high]" in session.widget.map["routes"]


def test_edges_admit_that_an_undeclared_router_may_have_more():
    assert explore(undeclared(), {"goal": 1}, show="edges").session.widget.page_data["edges"][
        "mayHaveMore"
    ]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("false", False),
        (" TRUE ", True),
        ("null", None),
        ('{"ok": false}', {"ok": False}),
        ("no", "no"),
    ],
)
def test_a_typed_answer_is_read_and_told(text, answer):
    session = explore(pausing(), show="resume").session
    session.handle_request({"do": "resume", "text": text})
    assert session.current.run.state["status"] == f"got {answer!r}"
    told = session.widget.page_data["pause"]["answered"]
    assert repr(answer) in told


def test_an_answer_counts_only_for_the_pause_that_was_on_the_page():
    session = explore(pausing_twice(), show="resume").session
    request = {"do": "resume", "text": "True", "version": session.widget.version}
    session.handle_request(request)
    session.handle_request(request)
    assert session.current.run.question == "Second?"


def test_an_answer_does_not_hide_that_the_inputs_have_changed():
    session = explore(pausing(), {"goal": 1}, show="resume", run_button=True).session
    session.inputs.controls["goal"].value = 2
    session.handle_request({"do": "resume", "text": "True"})
    assert (session.current.run.outcome, session.widget.stale) == ("finished", True)


def test_every_control_runs_the_code_that_the_explorer_was_made_with(shell):
    node = "def work(state):\n    return {'status': 'old'}"
    shell.run_cell(node, store_history=True)
    shell.run_cell("""
from kit import explore
from tests.view.graphs import chain
def wire(name): return chain([name], action=work)
explorer = explore(lambda name="a": wire(name), {"goal": 1})
""").raise_error()
    shell.run_cell(node.replace("old", "new"), store_history=True)
    session = shell.user_ns["explorer"].session
    for name, value in (("goal", 2), ("name", "b")):
        session.inputs.controls[name].value = value
        assert session.current.result.facts == ("status: old",)
    assert (session.current.run.trace, session.widget.edited) == (["b"], ["work"])
    assert shell.user_ns["work"]({}) == {"status": "new"}


def is_big(_):
    return True


def pick(*_):
    return ["a"]


def gateway(router):
    builder = StateGraph(Count).add_node("a", nothing).add_edge("a", END)
    return builder.add_conditional_edges(START, router).compile()


@pytest.mark.parametrize(
    ("make", "first_line"),
    [
        (lambda _: gateway(Exclusive(Case("a", when=is_big), Case(END))), "def is_big(_):"),
        (lambda _: gateway(MultiSelection(["a"], selection_func=pick)), "def pick(*_):"),
        (lambda a: Workflow(steps=[Condition(evaluator=is_big, steps=[a])]), "def is_big(_):"),
        (lambda a: Workflow(steps=[Loop(end_condition=is_big, steps=[a])]), "def is_big(_):"),
        (lambda a: Workflow(steps=[Router(selector=pick, choices=[a])]), "def pick(*_):"),
    ],
)
def test_why_shows_the_users_code_in_a_gateway_or_block(make, first_line):
    graph = make(Step(name="a", executor=lambda _: "done"))
    decision = explore(graph, show="why").session.widget.page_data["why"]["made"][0]
    assert (decision["source"][0], decision["line"]) == (first_line, None)


def test_a_value_that_was_changed_in_place_is_not_guessed():
    def work(state):
        if state["notes"] == ["a"]:
            state["topics"][5] = "changed"
        return {"notes": ["a"]}

    graph = chain(list("abcd"), Notes, work)
    explorer = explore(graph, {"topics": ["x"] * 5000}, show="steps")
    steps = explorer.session.widget.page_data["steps"]
    shown = {}
    unknown = []
    for step in steps:
        shown |= {key: value for key, value, _ in step["state"]}
        unknown.append([key for key, value in shown.items() if value is None])
    assert unknown == [explorer.run.unknown_after(number) for number in range(5)]
    assert ["topics"] in unknown


def test_a_control_can_be_left_out():
    explorer = explore(chain(list("abc")), {"goal": 1}, controls={"max_steps": False}, max_steps=2)
    assert (explorer.session.inputs.controls, explorer.run.trace) == ({}, ["a", "b"])
    assert repr(explore(chain(["a"]), controls={"max_steps": False})) == "Explorer\na"


@pytest.mark.parametrize(
    ("odd_name", "look_alike"), [("b + c", ["b", "c"]), ("b ×2", [Send("b", {})] * 2)]
)
def test_the_map_tells_an_odd_name_from_the_step_that_it_looks_like(odd_name, look_alike):
    builder = StateGraph(Count)
    for name in ("b", "c", odd_name):
        builder.add_node(name, nothing).add_edge(name, END)
    builder.add_conditional_edges(START, lambda s: odd_name if s["goal"] > 5 else look_alike)
    session = explore(builder.compile(), {"goal": 5}, show="map").session
    session.handle_request({"do": "map", "rows": "goal", "columns": "max_steps"})
    assert session.widget.map["routes"] == [odd_name, repr(odd_name)]


def test_what_a_notebook_keeps_of_an_explorer_holds_no_secret(monkeypatch):
    key = "fe9a" * 20
    monkeypatch.setenv("SHOP_API_KEY", key)
    kept = explore(chain(["a"]), {"status": key})._repr_mimebundle_()
    for output in (kept["text/plain"], kept["image/svg+xml"]):
        assert ("fe9afe9a" in output, "[secret]" in output) == (False, True)

"""The toolkit that checks.py files are written with."""

from contextlib import contextmanager
from typing import TypedDict

import pytest

from kit import END, START, StateGraph, interrupt
from kit.examples.refund import graph as refund
from kit.grading.answer import Answer
from kit.grading.cases import Case, Failure, try_call
from kit.grading.inputs import generated, grid
from kit.grading.trials import try_graph
from kit.patterns import Step, Workflow

ORDER = {"amount": 200, "paid": True}


class State(TypedDict):
    text: str


def fan_out(**nodes):
    builder = StateGraph(State)
    for name, node in nodes.items():
        builder.add_node(name, node).add_edge(START, name)
    return builder.compile()


@contextmanager
def fails(cause):
    with pytest.raises(Failure) as caught:
        yield caught
    found = caught.value.cause
    assert getattr(found, "sentence", found) == cause


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (None, "`graph` must be a compiled graph, not `None`."),
        (
            StateGraph(State),
            "`graph` is still a `StateGraph`. Call its `.compile()`, and keep the result.",
        ),
        (
            type("CompiledStateGraph", (), {"__module__": "langgraph.graph.state"})(),
            "`graph` is a graph of LangGraph. Build it with `kit` here.",
        ),
        (refund, "Your graph has no node called 'pay' or 'thank'."),
    ],
)
def test_a_graph_that_is_not_the_one_asked_for(value, cause):
    with fails(cause):
        Answer({"graph": value}).graph(nodes=["route", "pay", "thank"])


def test_values_and_builders_are_checked_too():
    answer = Answer({"ORDERS": (), "build": lambda made: made})
    assert answer.build(refund) is refund
    with fails("`ORDERS` must be of type `list`, not `tuple`."):
        answer.value("ORDERS", list)
    with fails("What `build` returns must be a compiled graph, not `None`."):
        answer.build(None)


def test_a_wrong_state_shows_the_input_both_paths_and_both_values():
    trial = try_graph(refund, ORDER, path=["route", "finish"])
    with fails("Why.") as caught:
        trial.require_state({"paid": True, "colour": None}, "Why.")
    assert caught.value.evidence.rows == {
        "Input": "amount=200, paid=True",
        "Expected path": "route → finish",
        "Your path": "route → review",
        "Expected colour": "None",
        "Your colour": "(not in the state)",
    }


def test_a_path_goes_by_steps_in_any_order_within_one():
    graph = fan_out(a=lambda state: None, b=lambda state: None)
    try_graph(graph, {}, path=[["b", "a"]]).require_path("Together.")
    with fails("In turn.") as caught:
        try_graph(graph, {}, path=["a", "b"]).require_path("In turn.")
    assert caught.value.evidence.path == ["a + b"]


def test_a_path_cannot_be_required_without_one_to_compare():
    with pytest.raises(TypeError, match=r"Pass path=\[...\]"):
        try_graph(refund, ORDER).require_path("Why.")


@pytest.mark.parametrize("symptom", ["write_conflict", "failed", Exception])
def test_a_known_symptom_gets_its_own_cause(symptom):
    graph = fan_out(a=lambda state: {"text": "a"}, b=lambda state: {"text": "b"})
    faults = {"paused": "No.", KeyError: "No.", "unknown_key": "No.", symptom: "They clash."}
    with fails("They clash.") as caught:
        try_graph(graph, {}, faults=faults)
    assert "'a' and 'b'" in caught.value.evidence.finding
    assert caught.value.evidence.error.startswith("InvalidUpdateError: ")


def test_a_verdict_shows_a_finding_only_if_it_bears_on_the_failure():
    builder = StateGraph(State).add_node("a", lambda state: None).add_edge(START, "a")
    graph = builder.add_node("spare", lambda state: None).compile()

    def finding(path):
        with fails("No.") as caught:
            try_graph(graph, {}, path=path).require_state({"text": "a"}, "No.")
        return caught.value.evidence.finding

    assert finding(["a"]) == ""
    assert finding(["a", "b"]).startswith("No edge leaves 'a'")
    assert "'spare'" in finding(["spare"])


def test_a_verdict_neither_repeats_its_error_nor_joins_what_should_not_split():
    def evidence(builder):
        with pytest.raises(Failure) as caught:
            try_graph(builder.compile(), {}, path=["a", "b"]).require_path("No.")
        return caught.value.evidence

    def chain():
        builder = StateGraph(State).add_node("a", dict).add_node("b", dict)
        return builder.add_edge(START, "a").add_edge("b", END)

    undeclared = evidence(chain().add_conditional_edges("a", lambda state: "c", ["b"]))
    assert (undeclared.facts, undeclared.error[:8]) == ({}, "KeyError")
    assert evidence(chain().add_edge("a", "b").add_edge(START, "b")).facts == {}


def test_another_outcome_fails_without_being_asked():
    with fails("The run reached the step limit before it could finish."):
        try_graph(refund, ORDER, max_steps=1)
    with fails("Your code raised `KeyError`."):
        try_graph(fan_out(a=lambda state: state["text"]), {})
    with fails("Your graph refused this input. Check the keys and types of your state.") as caught:
        try_graph(refund, {"amount": 200})
    assert "paid is missing" in caught.value.evidence.error


def test_a_pause_is_resumed_in_a_new_trial():
    graph = fan_out(ask=lambda state: {"text": interrupt("Well?")})
    paused = try_graph(graph, {"text": ""}, outcome="paused")
    resumed = paused.resume("yes", path=["ask"])
    resumed.require_path("Why.")
    assert resumed.given == "text='', answering 'Well?' with 'yes'"
    assert resumed.run.state == {"text": "yes"}


def test_a_missing_pause_shows_the_question_that_was_expected():
    graph = fan_out(ask=lambda state: {"text": interrupt("Well?")})
    paused = try_graph(graph, {"text": ""}, outcome="paused")
    with fails("The run finished, but it should have stopped before the end.") as caught:
        paused.resume("hm", outcome="paused", question="Really?")
    facts = caught.value.evidence.facts
    assert facts["Expected question"] == "'Really?'"
    assert facts["Your question"] == "(the run did not pause)"


def test_a_workflow_is_tried_like_a_graph():
    workflow = Workflow(name="w", steps=[Step(name="shout", executor=lambda s: s.input.upper())])
    trial = try_graph(workflow, "hi")
    assert (trial.given, trial.path, trial.run.state["content"]) == ("'hi'", ["shout"], "HI")


def test_a_call_catches_only_what_it_is_told_to():
    assert isinstance(try_call(int, "x", catch=ValueError).error, ValueError)
    with fails("Your code raised `TypeError`.") as caught:
        try_call(int, None, catch=ValueError)
    assert caught.value.evidence.given == "int(None)"


def test_one_is_not_true():
    with fails("Return a bool."):
        Case().require_equal("result", 1, True, "Return a bool.")


def test_inputs_come_simplest_first_and_the_same_every_time():
    pairs = ["".join(case.values()) for case in grid(letter="abc", digit="123")]
    assert pairs == ["a1", "a2", "b1", "a3", "b2", "c1", "b3", "c2", "c3"]
    first, again = (generated(lambda random: random.randrange(300)) for _ in range(2))
    assert first == again == sorted(set(first))
    assert len(first) > 20

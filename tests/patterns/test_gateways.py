import operator
from typing import Annotated, TypedDict

import pytest
from langgraph.graph import StateGraph as LangGraph

from kit import END, START, StateGraph
from kit.diagnosis.reasons import describe_rule
from kit.patterns import Case, Exclusive, Inclusive, MultiSelection
from kit.record.notes import Conditions


class State(TypedDict):
    n: int
    ran: Annotated[list[str], operator.add]


def is_even(state):
    return state["n"] % 2 == 0


def is_large(state):
    return state["n"] > 10


def first_n(state, target_ids):
    return target_ids[: state["n"]]


def wired(gateway, engine=StateGraph):
    builder = engine(State)
    builder.add_node("ask", lambda state: {})
    builder.add_edge(START, "ask")
    for name in gateway.destinations.keys() - {END}:
        builder.add_node(name, lambda state, name=name: {"ran": [name]})
        builder.add_edge(name, END)
    path_map = list(gateway.destinations) if engine is LangGraph else None
    return builder.add_conditional_edges("ask", gateway, path_map).compile()


def conditions(gateway, n):
    [noted] = wired(gateway).run({"n": n}).steps[0].tasks[0].noted(Conditions)
    return [(describe_rule(rule), held) for rule, held in noted.results]


EVEN, LARGE = Case("even", when=is_even), Case("large", when=is_large)
RANKED = Exclusive(Case("other"), EVEN, Case("large", when=is_large, priority=5))
SELECTION = MultiSelection(["b", "a"], selection_func=first_n)


@pytest.mark.parametrize("engine", [StateGraph, LangGraph])
@pytest.mark.parametrize(
    ("gateway", "n", "ran"),
    [
        (RANKED, 12, ["large"]),
        (RANKED, 2, ["even"]),
        (RANKED, 1, ["other"]),
        (Exclusive(EVEN, LARGE), 12, ["even"]),
        (Exclusive(LARGE, EVEN), 12, ["large"]),
        (Exclusive(EVEN, LARGE), 1, []),
        (
            Exclusive(Case("other", priority=9), Case("even", when=is_even, priority=-1)),
            2,
            ["even"],
        ),
        (Exclusive(EVEN, Case(END)), 1, []),
        (Inclusive(EVEN, LARGE), 12, ["even", "large"]),
        (Inclusive(EVEN, LARGE), 11, ["large"]),
        (Inclusive(EVEN, LARGE), 1, []),
        (Inclusive(Case("other"), EVEN), 1, ["other"]),
        (Inclusive(Case("other"), EVEN), 2, ["even"]),
        (Inclusive(EVEN, Case("even", when=is_large)), 12, ["even"]),
        (SELECTION, 0, []),
        (SELECTION, 1, ["b"]),
        (SELECTION, 2, ["a", "b"]),
    ],
)
def test_a_gateway_routes_alike_on_both_engines(engine, gateway, n, ran):
    assert wired(gateway, engine).invoke({"n": n})["ran"] == ran


def test_exclusive_asks_nothing_after_the_first_match():
    gateway = Exclusive(EVEN, Case("broken", when=lambda state: 1 / 0 > 0), Case(END))
    assert conditions(gateway, 2) == [
        ("even if is_even", True),
        ("broken if 1 / 0 > 0", None),
        ("END by default", None),
    ]


def test_every_answer_is_recorded_in_the_order_asked():
    assert conditions(RANKED, 1) == [
        ("large if is_large", False),
        ("even if is_even", False),
        ("other by default", True),
    ]
    assert conditions(Inclusive(EVEN, LARGE), 2) == [
        ("even if is_even", True),
        ("large if is_large", False),
    ]
    assert conditions(SELECTION, 1) == [("b is selected", True), ("a is selected", False)]


def test_edges_are_labelled_with_their_conditions():
    labels = {edge.target: edge.label for edge in wired(RANKED).wiring.nodes["ask"].ways_out}
    assert labels == {"large": "is_large (priority 5)", "even": "is_even", "other": "default"}
    both = Inclusive(EVEN, Case("even", when=is_large, label="over 10"))
    assert both.destinations == {"even": "is_even or over 10"}


def test_a_lambda_that_cannot_be_told_from_its_neighbour_or_found_is_not_misquoted():
    _, second = Case("a", when=lambda state: True), Case("b", when=lambda state: False)
    assert second.label == Case("c", when=eval("lambda state: True")).label == "its condition"


def test_a_selection_that_changes_its_list_does_not_change_the_next_run():
    graph = wired(MultiSelection(["a", "b"], selection_func=lambda state, ids: [ids.pop()]))
    assert [graph.run({"n": 0}).trace for _ in range(2)] == [["ask", "b"], ["ask", "b"]]


async def slow(state):
    return True


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: Exclusive(Case("a"), Case("b")), "one default, but 'a' and 'b' have no condition"),
        (lambda: Exclusive(), "Exclusive takes one or more cases"),
        (lambda: Inclusive([EVEN]), "Inclusive takes one or more cases"),
        (lambda: Inclusive(Case("a", when=is_even, priority=1)), "Remove it from 'a'"),
        (lambda: Case("a", when=False), "must be a function, not False"),
        (lambda: Case("a", when=slow), "cannot be an `async def`"),
        (lambda: Case("a", priority="high"), "whole number, not 'high'"),
        (lambda: Case(is_even), "starts with the name of a node"),
        (lambda: MultiSelection("ab", selection_func=first_n), "list of node names, each once"),
        (lambda: MultiSelection(["a", "a"], selection_func=first_n), "each once"),
        (lambda: MultiSelection(["a"], selection_func=["a"]), "selection_func must be a function"),
    ],
)
def test_a_bad_gateway_is_refused_when_it_is_built(build, words):
    with pytest.raises((TypeError, ValueError), match=words):
        build()


@pytest.mark.parametrize(
    ("gateway", "words"),
    [
        (Exclusive(Case("a", when=lambda state: "No")), "gave 'No', but it must give True or"),
        (MultiSelection(["a"], selection_func=lambda state, ids: None), "must return a list"),
        (MultiSelection(["save"], selection_func=lambda state, ids: ["sav"]), "mean 'save'?"),
    ],
)
def test_a_bad_answer_fails_the_run(gateway, words):
    run = wired(gateway).run({"n": 1})
    assert (run.outcome, run.trace) == ("failed", ["ask"])
    assert words in str(run.error)

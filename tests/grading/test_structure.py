"""Each check of structure tells the real structure from a shortcut with the same result."""

from dataclasses import make_dataclass
from typing import TypedDict

import pytest
from pydantic import create_model

from kit import END, START, StateGraph, interrupt
from kit.grading.inputs import value_in
from kit.grading.structure import has_own_node, joins, loops, note_call, uses_subgraph, written_by


class State(TypedDict):
    count: int


def idle(state):
    pass


def wired(edges, **nodes):
    """A builder with these edges. A node that is not given does nothing."""
    builder = StateGraph(State)
    for name in dict.fromkeys(target for _, target in edges if target != END):
        builder.add_node(name, nodes.get(name, idle))
    for source, target in edges:
        builder.add_edge(source, target)
    return builder


def run_of(builder):
    return builder.compile().run({"count": 0})


def test_a_loop_needs_an_edge_that_leads_back():
    builder = wired([(START, "add")], add=lambda state: {"count": state["count"] + 1})
    builder.add_conditional_edges("add", lambda state: "add" if state["count"] < 3 else END)
    assert loops(run_of(builder), 3)
    assert not loops(run_of(builder), 4)
    assert loops(run_of(wired([(START, "outer")], outer=builder.compile())), 3)
    assert not loops(run_of(wired([(START, "add")], add=lambda state: {"count": 3})))


@pytest.mark.parametrize(
    ("last_edges", "expected"),
    [
        ([(["short", "longer"], "join")], True),
        ([("short", END), ("longer", "join")], False),
        ([("short", "join"), ("longer", "join")], False),
    ],
)
def test_a_join_runs_once_and_is_reached_from_every_source(last_edges, expected):
    builder = wired([(START, "short"), (START, "long"), ("long", "longer"), *last_edges])
    assert joins(run_of(builder), "join", ["short", "long"]) == expected


def test_a_subgraph_may_be_a_node_or_be_called_by_one():
    inner = wired([(START, "wrap")]).compile()
    for node in (inner, lambda state: inner.invoke(state)):
        run = run_of(wired([(START, "pack")], pack=node))
        assert uses_subgraph(run, ["wrap"])
        assert not uses_subgraph(run, ["wrap", "label"])
    assert not uses_subgraph(run_of(wired([(START, "pack")])))


@pytest.mark.parametrize(
    ("node", "router", "expected"),
    [
        (lambda state: note_call("pay"), idle, True),
        (lambda state: note_call("pay") or note_call("pay"), idle, False),
        (lambda state: note_call("pay") or note_call("mail"), idle, False),
        (lambda state: note_call("pay") or interrupt("Well?"), idle, False),
        (idle, lambda state: note_call("pay"), False),
        (idle, idle, False),
    ],
)
def test_a_call_has_its_own_node_only_if_that_node_does_nothing_else(node, router, expected):
    builder = wired([(START, "work")], work=node)
    builder.add_conditional_edges("work", lambda state: router(state) or END)
    assert has_own_node(run_of(builder), "pay") == expected


@pytest.mark.parametrize(
    "style", [State, make_dataclass("State", ["count"]), create_model("State", count=int)]
)
def test_a_key_is_read_from_every_style_of_state(style):
    assert value_in(style(count=3), "count") == 3


def test_a_write_belongs_to_the_node_that_made_it():
    run = run_of(wired([(START, "first"), ("first", "last")], first=lambda state: {"count": 1}))
    assert (written_by(run, "first"), written_by(run, "last")) == ({"count": 1}, {})

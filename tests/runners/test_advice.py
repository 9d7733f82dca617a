"""The advice on a LangGraph node that reads its state, store or context wrongly."""

from dataclasses import dataclass
from typing import TypedDict

import pytest
from langgraph.graph import END, START, StateGraph
from langgraph.store.memory import InMemoryStore
from langgraph.types import Send
from pydantic import BaseModel

from kit import explore, observe
from tests.runners.apps import Log, chain


class Order(BaseModel):
    n: int


class OnlyLog(TypedDict):
    log: list


class Visit(Log):
    city: str


@dataclass
class Shop:
    city: str


def narrow(state: OnlyLog):
    return state["n"]


def routed(schema, router):
    return chain(schema, first=lambda state: None).add_conditional_edges("first", router)


def uses_store(state, store):
    store.get(("users",), "ada")


def uses_context(state, runtime):
    return {"log": [runtime.context.city]}


NOT_A_DICT = "Order is not a dict. Write state.key, not state['key']."
MISTAKES = [
    (chain(Order, read=lambda state: state["n"]), NOT_A_DICT),
    (routed(Order, lambda state: state["n"]), NOT_A_DICT),
    (chain(inner=chain(Order, read=lambda state: state["n"]).compile()), NOT_A_DICT),
    (chain(read=lambda state: state.n), "Write state['n'], not state.n."),
    (chain(read=narrow), "Annotate its parameter with Log to read 'n'."),
    (routed(Log, narrow), "Annotate its parameter with Log to read 'n'."),
    (
        chain(Visit, read=lambda state: state["city"]),
        "Give it in the input, or write it in a node.",
    ),
    (chain(read=uses_store), "builder.compile(store=InMemoryStore())."),
    (
        StateGraph(Log, Shop).add_node(uses_context).add_edge(START, "uses_context"),
        "Pass context=Shop(...).",
    ),
]


@pytest.mark.parametrize(("builder", "advice"), MISTAKES)
def test_the_error_and_the_explorer_give_the_fix(builder, advice):
    run = observe(builder.compile(), {"n": 1})
    assert run.error.__notes__[-1].endswith(advice)
    assert advice in repr(explore(run))


def test_an_error_with_another_cause_gets_no_advice():
    def reads_a_missing_item(state, store):
        return store.get(("users",), "ada").get("name")

    workers = StateGraph(Log).add_node(narrow).add_edge("narrow", END)
    workers.add_conditional_edges(START, lambda state: Send("narrow", {}))
    for builder in (workers, chain(read=reads_a_missing_item)):
        run = observe(builder.compile(store=InMemoryStore()), {"n": 1})
        assert run.failure.message == str(run.error)

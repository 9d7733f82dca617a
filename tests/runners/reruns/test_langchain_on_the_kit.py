"""LangChain's models and tools in a node of the kit's own engine."""

import pytest
from langchain_core.tools import tool

from kit import START, StateGraph, interrupt, observe, rerun
from tests.runners.reruns.graphs import Notes, assert_same, counting_model


def app_for(node):
    return StateGraph(Notes).add_node("ask", node).add_edge(START, "ask").compile()


@pytest.mark.parametrize("is_async", [False, True])
def test_they_are_recorded_and_then_answered_from_the_record(is_async, kept):
    done = []
    model = counting_model(done)

    @tool
    def pay(amount: int) -> str:
        """Pay."""
        done.append(interrupt("Pay?"))
        return f"paid {amount}"

    def ask(state):
        return {"notes": [model.invoke("Hi"), pay.invoke({"amount": 5})]}

    async def ask_later(state):
        return {"notes": [await model.ainvoke("Hi"), await pay.ainvoke({"amount": 5})]}

    app = app_for(ask_later if is_async else ask)
    run = app.run({}).resume("yes")
    assert [call.ending for call in run.calls] == ["returned", "paused", "returned", "returned"]
    assert_same(rerun(app, kept(run)), run)
    assert done == ["Hi", "Hi", "yes"]


def test_a_call_that_the_record_lacks_is_not_made():
    asked = []
    app = app_for(lambda state: {"topic": counting_model(asked).invoke("Hi").text})
    again = rerun(app, observe(app_for(lambda state: None), {}))
    assert "The node 'ask' called the model" in str(again.error)
    assert asked == []

import operator
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langgraph.graph import END, START, StateGraph
from langgraph.types import Overwrite

from tests.diagnosis.agents.apps import Seen, asks, chain, says, script, speaks, weather


class Job(TypedDict, total=False):
    text: str
    answer: str
    tries: int
    problems: Annotated[list, operator.add]


def job(first, goes_on, then=lambda state: {"answer": "42"}):
    builder = StateGraph(Job).add_node("first", first).add_node("then", then)
    builder.add_edge(START, "first").add_edge("then", END)
    return builder.add_conditional_edges("first", goes_on, {True: "then", False: END})


@pytest.mark.parametrize(
    ("first", "input", "is_old"),
    [(None, {}, True), ({"answer": ""}, {}, False), (None, {"answer": "42"}, False)],
)
def test_a_router_reads_the_answer_of_the_last_turn(first, input, is_old):
    builder = job(lambda state: first, lambda state: not state.get("answer"))
    seen = Seen(builder, {"text": "A"}, {"text": "B", **input})
    assert seen.live == seen.stored == ["value_from_earlier_turn.read at first"] * is_old


@pytest.mark.parametrize(("input", "is_old"), [({}, True), ({"tries": 0}, False)])
def test_a_count_goes_on_from_the_last_turn(input, is_old):
    builder = job(lambda state: {"tries": state["tries"] + 1}, lambda state: state["tries"] < 3)
    seen = Seen(builder, {"tries": 0}, {"text": "B", **input})
    assert seen.live == seen.stored == ["value_from_earlier_turn.counted at first"] * is_old


def test_a_router_that_copies_the_state_did_not_choose_by_all_of_it():
    builder = job(lambda state: None, lambda state: bool(dict(state)["text"]))
    assert Seen(builder, {"text": "A"}, {"text": "B"}).live == []


def test_an_empty_list_does_not_end_a_loop():
    builder = StateGraph(Job).add_node("mend", lambda _: {"problems": []}).add_edge(START, "mend")
    builder.add_conditional_edges("mend", lambda s: "mend" if s["problems"] else END)
    seen = Seen(builder, {"problems": ["torn"]}, max_steps=4)
    assert seen.live == ["step_limit.same_choice at mend", "clear_ignored.node at mend"]
    assert "clear_ignored.node at mend" in seen.stored


@pytest.mark.parametrize(("empty", "is_ignored"), [([], True), (Overwrite([]), False)])
def test_the_input_resets_a_list(empty, is_ignored):
    builder = chain(Job, check=lambda state: {"problems": ["torn"]})
    seen = Seen(builder, {"problems": []}, {"problems": empty})
    assert seen.live == seen.stored == ["clear_ignored.input at START"] * is_ignored


def test_a_node_that_only_empties_the_conversation():
    seen = Seen(chain(model=speaks(), forget=lambda state: {"messages": []}))
    assert seen.live == ["clear_ignored.node at forget"]
    assert seen.message.endswith("Then write Overwrite([]).")


def test_a_check_that_has_nothing_to_add():
    builder = chain(Job, pages=lambda state: {"problems": []})
    assert Seen(builder, {"problems": ["bent"]}).live == []
    assert Seen(chain(model=speaks()), says("A"), {"messages": []}).live == []


def test_a_jump_that_ended_the_last_turn_is_not_left_over():
    limit = ModelCallLimitMiddleware(run_limit=1)
    builder = create_agent(script(*[asks("weather")] * 2), [weather], middleware=[limit]).builder
    seen = Seen(builder, says("A"), says("B"))
    assert seen.live == seen.stored == []

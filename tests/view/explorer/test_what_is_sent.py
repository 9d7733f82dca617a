"""What a person types or picks reaches the graph in the form that the graph expects."""

import inspect
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypedDict

import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage
from langgraph import graph as langgraph

from kit import END, START, StateGraph, add_messages, explore, interrupt
from kit.view.drive import drive_explorers
from kit.view.explorer.inputs.typed_text import typed_value
from tests.view.agents import QUESTION, THREAD, agent, agent_with_thread
from tests.view.explorer.test_langgraph import ask, texts
from tests.view.graphs import Count, chain

HAS_MODES = "interrupt_mode" in inspect.signature(HumanInTheLoopMiddleware).parameters
MODES = [{}, *[{"interrupt_mode": "per_call"}] * HAS_MODES]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,000", 1000),
        (" -12,345.5 ", -12345.5),
        ("0", 0),
        ("(1, 2)", (1, 2)),
        ('"1,000"', "1,000"),
        ('""', ""),
        ("[true]", [True]),
    ],
)
def test_a_typed_value_is_read(text, value):
    assert (typed_value(text), type(typed_value(text))) == (value, type(value))


@pytest.mark.parametrize(
    "text",
    ["1,5", "1, 2", "'a', 'b'", "007", "+4930", "1e5", "0x10", "...", "NaN", "5 # items", "'"],
)
def test_what_only_python_would_take_for_a_value_stays_text(text):
    assert typed_value(text) == text


def reviewed(mode, allowed=True):
    review = HumanInTheLoopMiddleware({"look_up": allowed}, **mode)
    return explore(agent(middleware=[review]), QUESTION, cheap=True)


@pytest.mark.parametrize("mode", MODES)
def test_a_review_takes_each_of_its_decisions(mode):
    explorer = reviewed(mode)
    for choice, result in [
        (["approve", ""], "Order 17 was shipped"),
        (["edit", '{"order": 4}'], "Order 4 was shipped"),
        (["reject", "It is private."], "It is private."),
    ]:
        ask(explorer, "resume", choices=[choice])
        assert explorer.run.outcome == "finished"
        assert result in texts(explorer.run)[-2]
        ask(explorer, "unanswer")
    drive_explorers()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("allowed", [["edit"], ["edit", "reject"]])
def test_a_review_offers_only_what_it_allows_and_sends_nothing_else(mode, allowed):
    explorer = reviewed(mode, {"allowed_decisions": allowed})
    paused = explorer.run
    (action,) = explorer.session.widget.page_data["pause"]["review"]
    assert (action["name"], action["decisions"]) == ("look_up", allowed)
    for request, refusal in [
        ({"text": "True"}, "Choose a decision for each"),
        ({"choices": [["approve", ""]]}, "For look_up, choose 'edit'"),
        ({"choices": [["edit", "4"]]}, "Write the arguments of look_up as JSON"),
    ]:
        assert ask(explorer, "resume", **request).error_text.startswith(refusal)
        assert explorer.run is paused


def test_a_question_in_the_form_of_the_agent_inbox_is_a_review_too():
    request = {
        "action_request": {"action": "mail", "args": {"to": "Li"}},
        "config": {"allow_accept": True, "allow_respond": True, "allow_edit": False},
    }
    explorer = explore(chain(["ask"], action=lambda _: {"status": interrupt([request])}))
    (action,) = explorer.session.widget.page_data["pause"]["review"]
    assert action["decisions"] == ["approve", "respond"]
    ask(explorer, "resume", choices=[["respond", "Later."]])
    assert explorer.run.state["status"] == [{"type": "response", "args": "Later."}]


def test_a_message_does_not_drop_a_pause_unless_that_is_asked_for():
    explorer = explore(agent(), "Refund order 3", cheap=True)
    paused = explorer.run
    assert "the run is paused" in ask(explorer, "say", text="yes").error_text
    assert explorer.run is paused
    ask(explorer, "say", text="Never mind", drop_question=True)
    assert texts(explorer.run)[-2] == "Never mind"


@dataclass
class Line:
    role: str
    content: str


def by_attribute(state):
    return {"messages": [AIMessage(state["messages"][-1].content)]}


def by_key(state):
    return {"messages": [{"role": "assistant", "content": state["messages"][-1]["content"]}]}


def silent(state):
    return None


@pytest.mark.parametrize(
    ("hint", "node", "opening", "expected"),
    [
        (Sequence[BaseMessage], by_attribute, [], HumanMessage("Hi")),
        (list[AnyMessage], silent, [], HumanMessage("Hi")),
        (list, by_attribute, [], HumanMessage("Hi")),
        (list, by_key, [], {"role": "user", "content": "Hi"}),
        (list[dict[str, str]], silent, [], {"role": "user", "content": "Hi"}),
        (list[str], silent, [], "Hi"),
        (list[Line], silent, [], Line("user", "Hi")),
        (list, silent, [("user", "Hello")], ("user", "Hi")),
    ],
)
def test_a_message_has_the_form_of_the_apps_own(hint, node, opening, expected):
    state = TypedDict("Chat", {"messages": Annotated[hint, operator.add]})  # noqa: UP013
    app = langgraph.StateGraph(state).add_node("reply", node).add_edge(START, "reply").compile()
    explorer = explore(app, {"messages": opening} if opening else None)
    for _ in range(2):
        ask(explorer, "say", text="Hi")
        assert explorer.run.outcome == "finished"
    assert explorer.run.state["messages"].count(expected) == 2
    if not opening:
        assert explore(app, "Hi", cheap=True).run.state["messages"][0] == expected


def in_an_if(state):
    return {"count": 1 if interrupt("Go?") else 0}


def negated(state):
    answer = interrupt("Go?")
    if not answer:
        return {"count": 0}
    return {"count": 1}


def compared(state):
    answer = interrupt("Go?")
    if answer and answer.lower() == "yes":
        return {"count": 1}
    return {"count": 0}


def stored(state):
    return {"status": interrupt("Go?")}


def by_truth(state):
    return "go" if state["status"] else END


def by_word(state):
    return "go" if state["status"] == "yes" else END


@pytest.mark.parametrize(
    ("node", "router", "counts"),
    [
        (in_an_if, by_word, True),
        (negated, by_word, True),
        (chain(["inner"], action=negated), by_word, True),
        (stored, by_truth, True),
        (stored, by_word, False),
        (compared, by_truth, False),
    ],
)
def test_no_is_said_to_count_as_true_only_where_it_does(node, router, counts):
    builder = StateGraph(Count).add_node("ask", node).add_node("go", silent).add_edge(START, "ask")
    graph = builder.add_conditional_edges("ask", router).compile()
    explorer = explore(graph, {"status": ""}, show="resume")
    told = ask(explorer, "resume", text="no").page_data["pause"]["answered"]
    assert ("counts as true" in told) == counts


@pytest.mark.parametrize("on_the_kit", [True, False])
@pytest.mark.parametrize("step", [0, 1])
def test_a_text_in_the_fork_form_is_added_to_a_conversation(on_the_kit, step):
    class Chat(TypedDict):
        messages: Annotated[list, add_messages]

    def echo(state):
        return {"messages": [("assistant", state["messages"][-1].content.upper())]}

    builder = StateGraph(Chat) if on_the_kit else langgraph.StateGraph(langgraph.MessagesState)
    builder.add_node(silent).add_node(echo).add_edge(START, "silent").add_edge("silent", "echo")
    explorer = explore(builder.compile(), "one", show="fork", cheap=True)
    ask(explorer, "say", text="two")
    widget = ask(explorer, "fork", step=step, key="messages", text=" ")
    assert (widget.forked, widget.error_text[:26]) == ({}, "Type a value for messages.")
    ask(explorer, "fork", step=step, key="messages", text="3 more")
    said = [each.content for each in explorer.session.forked.run.state["messages"]]
    assert said == ["one", "ONE", "two", "3 more", "3 MORE"]


def test_a_forked_key_that_holds_a_text_keeps_a_number_as_text():
    class Order(TypedDict):
        code: str | None

    explorer = explore(chain(["a"], Order), {"code": None}, show="fork")
    for text, value in [("12", "12"), ("None", None), ('""', "")]:
        ask(explorer, "fork", step=0, key="code", text=text)
        assert explorer.session.forked.run.state["code"] == value


def test_run_does_not_drop_the_pause_of_a_thread():
    explorer = explore(agent_with_thread("Refund order 3"), QUESTION, THREAD)
    explorer.session.button.click()
    assert (explorer.run.outcome, len(explorer.session.turns)) == ("paused", 1)
    assert "Answer the pause" in explorer.session.widget.error_text

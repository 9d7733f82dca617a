"""LangGraph's own objects in a graph of the kit are obeyed, or refused with the fix."""

import operator
from typing import Annotated, Literal, TypedDict

import pytest
from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage
from langchain_core.runnables import RunnableLambda
from langgraph.channels import EphemeralValue, Topic
from langgraph.graph import MessagesState
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.managed import IsLastStep, RemainingSteps
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, Overwrite, RetryPolicy, Send, interrupt

import kit
from kit import END, StateGraph, diagnose
from tests.conformance.engines import ENGINES
from tests.diagnosis.graphs import State, wire


def says(word):
    return lambda state: {"log": [word]}


def echo(state):
    return {"log": [state["count"]]}


def test_its_command_is_obeyed():
    def choose(state) -> Command[Literal["b"]]:
        return Command(goto="b", update={"count": 1})

    graph = wire("START>a b>END", a=choose, b=echo)
    assert graph.invoke({}) == {"count": 1, "log": [1]}
    assert diagnose(graph) == []  # The annotation declares the edge.


@pytest.mark.parametrize("command", [Command, kit.Command])
def test_its_send_is_obeyed_in_a_goto(command):
    sends = [Send("b", {"count": 1}), Send("b", {"count": 2})]
    for goto, log in [(sends, [1, 2]), (sends[0], [1])]:
        graph = wire("START>a b>END", a=lambda state, goto=goto: command(goto=goto), b=echo)
        assert graph.invoke({})["log"] == log


def test_its_send_is_obeyed_as_the_result_of_a_node():
    assert wire("START>a b>END", a=lambda s: Send("b", {"count": 1}), b=echo).invoke({})["log"] == [
        1
    ]


def test_its_send_is_obeyed_from_a_router():
    routers = [("a", lambda state: [Send("b", {"count": 1}), "c"]), ("c", lambda s: Send("b", s))]
    graph = wire("START>a b>END c>END", routers=routers, b=echo)
    assert graph.invoke({"count": 5})["log"] == [1, 5]


@pytest.mark.parametrize(
    ("removed", "left"), [("1", ["Hello", "New"]), (REMOVE_ALL_MESSAGES, ["New"])]
)
@pytest.mark.parametrize("reducer", [each.add_messages for each in ENGINES.values()])
def test_remove_message_removes(reducer, removed, left):
    class Chat(TypedDict):
        messages: Annotated[list, reducer]

    update = {"messages": [RemoveMessage(id=removed), AIMessage("New")]}
    graph = wire("START>a a>END", schema=Chat, a=lambda state: update)
    run = graph.run({"messages": [HumanMessage("Hi", id="1"), AIMessage("Hello", id="2")]})
    assert [message.content for message in run.state["messages"]] == left
    assert diagnose(run) == []


def test_its_messages_state_and_tools_condition_work():
    graph = wire(
        "START>a tools>END",
        schema=MessagesState,
        a=lambda state: {
            "messages": AIMessage("", tool_calls=[{"name": "t", "args": {}, "id": ""}])
        },
        routers=[("a", tools_condition)],
    )
    run = graph.run({"messages": "Hi"})
    assert (run.trace, diagnose(run)) == (["a", "tools"], [])


@pytest.mark.parametrize(
    ("node", "words"),
    [
        (lambda state: Command(goto="a", graph=Command.PARENT), "graph"),
        (lambda state: Command(resume=True), "resume"),
        (lambda state: {"log": Overwrite([1])}, "kit does not support Overwrite"),
        (lambda state: {"log": {"__overwrite__": [1]}}, "kit does not support Overwrite"),
        (lambda state: Command(update={"log": Overwrite([1])}), "kit does not support Overwrite"),
        (lambda state: interrupt("Sure?"), "If that is interrupt, import it from kit."),
        (lambda state: [Command(goto="a")], "None or one Command"),
    ],
)
def test_what_a_node_cannot_do_fails_with_the_fix(node, words):
    error = wire("START>a a>END", a=node).run({}).error
    assert words in " ".join([str(error), *getattr(error, "__notes__", [])])


@pytest.mark.parametrize(
    ("hint", "words"),
    [
        (RemainingSteps, "the type RemainingSteps. Count the steps in an ordinary key."),
        (IsLastStep, "the type IsLastStep"),
        (Annotated[list, Topic(str)], "channel Topic"),
        (Annotated[str, EphemeralValue], "channel EphemeralValue"),
    ],
)
def test_a_key_that_only_langgraph_can_fill_is_refused(hint, words):
    with pytest.raises(TypeError, match=words):
        StateGraph(TypedDict("State", {"log": Annotated[list, operator.add], "special": hint}))


def test_a_runnable_is_refused_as_a_node_and_as_a_router():
    app = wire("START>a a>END", on=ENGINES["langgraph"])
    for runnable in (RunnableLambda(says("a")), ToolNode([]), app):
        words = f"is a {type(runnable).__name__}, and kit takes only functions. Pass a function"
        with pytest.raises(TypeError, match=words):
            StateGraph(State).add_node("a", runnable)
        with pytest.raises(TypeError, match=words):
            StateGraph(State).add_node(runnable)
        with pytest.raises(TypeError, match=words):
            StateGraph(State).add_conditional_edges("a", runnable, [END])


def test_its_options_and_its_command_as_an_input_are_refused():
    with pytest.raises(NotImplementedError, match="retry_policy"):
        StateGraph(State).add_node("a", says("a"), retry_policy=RetryPolicy())
    with pytest.raises(NotImplementedError, match=r"run\.resume\(answer\)"):
        wire("START>a a>END").invoke(Command(resume=True))

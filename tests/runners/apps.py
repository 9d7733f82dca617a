"""Small LangGraph apps that several tests share."""

import operator
from typing import Annotated, TypedDict

from langchain.agents import create_agent
from langchain_core.messages import ToolMessage
from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt

from kit import diagnose
from kit.examples.chat_model import ScriptedChatModel, call_tool

THREAD = {"configurable": {"thread_id": "1"}}


class Log(TypedDict, total=False):
    log: Annotated[list, operator.add]
    n: int


def logs(name):
    def node(state):
        return {"log": [name]}

    return node


def chain(schema=Log, /, options=None, **nodes):
    """A builder whose nodes run one after another. `options` go to each `add_node`."""
    builder = StateGraph(schema)
    for name, node in nodes.items():
        builder.add_node(name, node, **options or {})
    for source, target in zip([START, *nodes], [*nodes, END], strict=True):
        builder.add_edge(source, target)
    return builder


def counter(up_to=3):
    builder = StateGraph(Log)
    builder.add_node("count", lambda state: {"n": state["n"] + 1, "log": [state["n"]]})
    builder.add_edge(START, "count")

    def again(state):
        return "count" if state["n"] < up_to else END

    builder.add_conditional_edges("count", again, ["count", END])
    return builder


def approval():
    def ask(state):
        return {"log": [interrupt(f"Pay {state['n']}?")]}

    return chain(prepare=logs("prepare"), ask=ask, pay=logs("pay"))


def weather(city: str) -> str:
    """Say what the weather is in a city."""
    if city == "Atlantis":
        raise LookupError("No such city")
    return f"It rains in {city}."


def use_the_weather_tool(messages):
    if isinstance(messages[-1], ToolMessage):
        return messages[-1].content
    return call_tool("weather", city=messages[-1].content)


def weather_agent(**options):
    return create_agent(ScriptedChatModel(use_the_weather_tool, strict=False), [weather], **options)


def says(text):
    return {"messages": [{"role": "user", "content": text}]}


def codes(subject):
    return [finding.code for finding in diagnose(subject)]


def edges(run):
    return [(edge.source, edge.target) for step in run.history for edge in step.edges]


def noted(run, kind):
    """The notes of one kind, those inside subgraphs too."""
    own = [note for task in run.tasks for note in task.noted(kind)]
    return own + [note for task in run.tasks if task.inner for note in noted(task.inner, kind)]

# `actions` has no reducer, so each node writes the whole list and nothing is added twice.
from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, StateGraph
from langgraph.graph.message import add_messages
from langgraph.types import Command


class State(TypedDict):
    messages: Annotated[list, add_messages]
    actions: list


def greet(state):
    actions = [*state.get("actions", []), "greet"]
    return {"messages": [AIMessage("One moment, please.")], "actions": actions}


def hand_off(state):
    update = {"messages": state["messages"], "actions": state["actions"]}
    return Command(graph=Command.PARENT, goto="tech", update=update)


def make_agent(first, second):
    builder = StateGraph(State)
    builder.add_node(first).add_node(second)
    builder.add_edge(START, first.__name__)
    builder.add_edge(first.__name__, second.__name__)
    builder.add_edge(second.__name__, END)
    return builder.compile()


def build(model, checkpointer):
    def check_line(state):
        return {"actions": [*state["actions"], "check_line"]}

    def reply(state):
        return {"messages": [model.invoke(state["messages"])]}

    builder = StateGraph(State)
    builder.add_node("reception", make_agent(greet, hand_off), destinations=("tech",))
    builder.add_node("tech", make_agent(check_line, reply))
    builder.add_edge(START, "reception")
    builder.add_edge("tech", END)
    return builder.compile(checkpointer=checkpointer)

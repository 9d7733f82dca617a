import operator
from typing import Annotated

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command


class State(MessagesState):
    actions: Annotated[list, operator.add]


def greet(state):
    return {"messages": [AIMessage("One moment, please.")], "actions": ["greet"]}


def hand_off(state):
    update = {"messages": state["messages"], "actions": state["actions"]}
    return Command(graph=Command.PARENT, goto="tech", update=update)


def make_agent(first, second):
    # An agent gets only the messages. So its `actions` start empty, and it returns only its own.
    builder = StateGraph(State, input_schema=MessagesState)
    builder.add_node(first).add_node(second)
    builder.add_edge(START, first.__name__)
    builder.add_edge(first.__name__, second.__name__)
    builder.add_edge(second.__name__, END)
    return builder.compile()


def build(model, checkpointer):
    def check_line(state):
        return {"actions": ["check_line"]}

    def reply(state):
        return {"messages": [model.invoke(state["messages"])]}

    builder = StateGraph(State)
    builder.add_node("reception", make_agent(greet, hand_off), destinations=("tech",))
    builder.add_node("tech", make_agent(check_line, reply))
    builder.add_edge(START, "reception")
    builder.add_edge("tech", END)
    return builder.compile(checkpointer=checkpointer)

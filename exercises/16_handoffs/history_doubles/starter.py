# The two lists in this team's state grow much too quickly. Fix both.
#
# - Each turn adds three `messages`: the question, the greeting, and the model's reply.
# - Each turn adds "greet" and then "check_line" to `actions`. Earlier turns stay in both lists.
# - The model gets the whole conversation so far, with each message once.
# - A customer may send the same text twice. Then both messages must stay.
#
# `reception` and `tech` must stay subgraphs. You may add them as nodes, or call them in nodes.
import operator
from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command


class State(TypedDict):
    messages: Annotated[list, operator.add]
    actions: Annotated[list, operator.add]


def greet(state):
    return {"messages": [AIMessage("One moment, please.")], "actions": ["greet"]}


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
        return {"actions": ["check_line"]}

    def reply(state):
        return {"messages": [model.invoke(state["messages"])]}

    builder = StateGraph(State)
    builder.add_node("reception", make_agent(greet, hand_off), destinations=("tech",))
    builder.add_node("tech", make_agent(check_line, reply))
    builder.add_edge(START, "reception")
    builder.add_edge("tech", END)
    return builder.compile(checkpointer=checkpointer)

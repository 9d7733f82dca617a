# The farm's rules:
#
# - Each customer has a thread. The input of a turn has only `messages`.
# - Each call of `add` puts one item at the end of `box`. The box is kept from turn to turn.
# - The message "order" pauses with the list of the items in the box as its question.
# - After exactly "yes", `deliver(items)` is called once, and the box is empty again.
# - After any other answer, nothing is delivered, and the box stays as it is.
# - Each turn ends with a reply to the customer.
import operator
from typing import Annotated

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition
from langgraph.types import interrupt


class Shop(MessagesState):
    box: Annotated[list, operator.add]


def add(item: str):
    """Put one item into the customer's box."""


def fill_box(state):
    calls = state["messages"][-1].tool_calls
    items = [call["args"]["item"] for call in calls]
    results = [ToolMessage("Added.", tool_call_id=call["id"]) for call in calls]
    return {"messages": results, "box": items}


def read_message(state):
    return "order" if state["messages"][-1].text == "order" else "model"


def build(model, deliver, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools([add]).invoke(state["messages"])]}

    def order(state):
        items = state.get("box", [])
        answer = interrupt(items)
        if answer == "no":
            return {"messages": [AIMessage("Nothing was ordered.")]}
        deliver(items)
        return {"messages": [AIMessage("It is on its way.")], "box": []}

    builder = StateGraph(Shop)
    builder.add_node("model", ask_model)
    builder.add_node("tools", fill_box)
    builder.add_node("order", order)
    builder.add_conditional_edges(START, read_message, ["order", "model"])
    builder.add_conditional_edges("model", tools_condition, ["tools", END])
    builder.add_edge("tools", "model")
    builder.add_edge("order", END)
    return builder.compile(checkpointer=checkpointer)

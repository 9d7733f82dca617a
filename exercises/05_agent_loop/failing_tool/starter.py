# One bad call makes this whole run fail. Give the model a tool message for that call instead:
# - if the tool does not exist, the content starts with "Error" and names every tool that exists;
# - if the call raises any exception, it starts with "Error" and contains the exception's text.
#
# The other calls still run, and every call gets its tool message.
# Then a back edge leads to the model again, as it does now.
from typing import Annotated, TypedDict

from kit import END, START, StateGraph, add_messages


class Chat(TypedDict):
    messages: Annotated[list, add_messages]


def result_of(call, by_name):
    return by_name[call["name"]](**call["args"])


def after_model(state):
    return "tools" if state["messages"][-1].tool_calls else END


def build(model, tools):
    by_name = {tool.__name__: tool for tool in tools}

    def call_model(state):
        return {"messages": [model.invoke(state["messages"], tools=tools)]}

    def call_tools(state):
        results = [
            {"role": "tool", "content": result_of(call, by_name), "tool_call_id": call["id"]}
            for call in state["messages"][-1].tool_calls
        ]
        return {"messages": results}

    builder = StateGraph(Chat)
    builder.add_node("model", call_model)
    builder.add_node("tools", call_tools)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["tools", END])
    builder.add_edge("tools", "model")
    return builder.compile()

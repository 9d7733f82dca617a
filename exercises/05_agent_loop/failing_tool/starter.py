# One bad call fails this whole run. Turn it into a result that the model can read:
# - for a tool that does not exist, the content starts with "Error" and names every tool that does;
# - for a call that raises any exception, it starts with "Error" and holds the exception's text.
#
# The other calls still run, every call gets its tool message, and the model is asked again.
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

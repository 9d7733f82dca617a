# This agent runs a tool, but the model never reads the result. Fix the graph so that:
# - after the tools have run, the model is asked again, with all the messages and the tools;
# - every call in a reply is run once, in order, and gets a tool message with its result and its id;
# - the run finishes at the first reply with no tool calls, which is then the last message;
# - the graph loops with a back edge, and does not ask the model twice inside one node.
from typing import Annotated, TypedDict

from kit import END, START, StateGraph, add_messages


class Chat(TypedDict):
    messages: Annotated[list, add_messages]


def build(model, tools):
    by_name = {tool.__name__: tool for tool in tools}

    def call_model(state):
        return {"messages": [model.invoke(state["messages"], tools=tools)]}

    def call_tools(state):
        call = state["messages"][-1].tool_calls[0]
        content = by_name[call["name"]](**call["args"])
        return {"messages": [{"role": "tool", "content": content, "tool_call_id": call["id"]}]}

    builder = StateGraph(Chat)
    builder.add_node("model", call_model)
    builder.add_node("tools", call_tools)
    builder.add_edge(START, "model")
    builder.add_edge("model", "tools")
    builder.add_edge("tools", END)
    return builder.compile()

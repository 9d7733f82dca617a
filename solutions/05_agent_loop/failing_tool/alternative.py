# Each step runs one call, and the same error message is used for every failure.
from typing import Annotated, TypedDict

from kit import END, START, StateGraph, add_messages


class Chat(TypedDict):
    messages: Annotated[list, add_messages]
    waiting: list


def build(model, tools):
    menu = {tool.__name__: tool for tool in tools}

    def think(state):
        reply = model.invoke(state["messages"], tools=tools)
        return {"messages": [reply], "waiting": reply.tool_calls}

    def act(state):
        call, *rest = state["waiting"]
        try:
            content = menu[call["name"]](**call["args"])
        except Exception as error:
            content = f"Error ({type(error).__name__}): {error} You can call {sorted(menu)}."
        result = {"role": "tool", "tool_call_id": call["id"], "content": content}
        return {"messages": [result], "waiting": rest}

    def has_calls(state):
        return bool(state["waiting"])

    builder = StateGraph(Chat).add_node(think).add_node(act).add_edge(START, "think")
    builder.add_conditional_edges("think", has_calls, {True: "act", False: END})
    builder.add_conditional_edges("act", has_calls, {True: "act", False: "think"})
    return builder.compile()

from typing import Annotated, TypedDict

from kit import END, START, StateGraph, add_messages


class Chat(TypedDict):
    messages: Annotated[list, add_messages]


def after_model(state):
    return "tools" if state["messages"][-1].tool_calls else END


def build(model, tools):
    by_name = {tool.__name__: tool for tool in tools}

    def call_model(state):
        return {"messages": [model.invoke(state["messages"], tools=tools)]}

    def call_tools(state):
        results = []
        for call in state["messages"][-1].tool_calls:
            content = by_name[call["name"]](**call["args"])
            results.append({"role": "tool", "content": content, "tool_call_id": call["id"]})
        return {"messages": results}

    builder = StateGraph(Chat)
    builder.add_node("model", call_model)
    builder.add_node("tools", call_tools)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["tools", END])
    builder.add_edge("tools", "model")
    return builder.compile()

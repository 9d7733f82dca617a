from typing import Annotated, TypedDict

from kit import END, START, StateGraph, add_messages


class Chat(TypedDict):
    messages: Annotated[list, add_messages]
    spent: int
    status: str


def build(model, tools, budget):
    by_name = {tool.__name__: tool for tool in tools}

    def call_model(state):
        return {"messages": [model.invoke(state["messages"], tools=tools)]}

    def after_model(state):
        calls = state["messages"][-1].tool_calls
        if not calls:
            return "answer"
        return "tools" if state.get("spent", 0) + len(calls) <= budget else "give_up"

    def call_tools(state):
        results = []
        for call in state["messages"][-1].tool_calls:
            content = by_name[call["name"]](**call["args"])
            results.append({"role": "tool", "content": content, "tool_call_id": call["id"]})
        return {"messages": results, "spent": state.get("spent", 0) + len(results)}

    builder = StateGraph(Chat)
    builder.add_node("model", call_model)
    builder.add_node("tools", call_tools)
    builder.add_node("answer", lambda state: {"status": "answered"})
    builder.add_node("give_up", lambda state: {"status": "out_of_budget"})
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["tools", "answer", "give_up"])
    builder.add_edge("tools", "model")
    builder.add_edge("answer", END)
    builder.add_edge("give_up", END)
    return builder.compile()

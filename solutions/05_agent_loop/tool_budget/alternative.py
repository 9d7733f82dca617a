# The model's node counts the tool results since the last question, and returns a Command.
from typing import Annotated, Literal, TypedDict

from kit import END, START, Command, StateGraph, add_messages


class Chat(TypedDict):
    messages: Annotated[list, add_messages]
    status: str


def calls_since_question(messages):
    count = 0
    for message in messages:
        count = 0 if message.role == "user" else count + (message.role == "tool")
    return count


def build(model, tools, budget):
    def think(state) -> Command[Literal["act", "__end__"]]:
        reply = model.invoke(state["messages"], tools=tools)
        if 0 < len(reply.tool_calls) <= budget - calls_since_question(state["messages"]):
            return Command(update={"messages": [reply]}, goto="act")
        status = "out_of_budget" if reply.tool_calls else "answered"
        return Command(update={"messages": [reply], "status": status}, goto=END)

    def result_of(call):
        tool = next(tool for tool in tools if tool.__name__ == call["name"])
        return {"tool_call_id": call["id"], "role": "tool", "content": tool(**call["args"])}

    builder = StateGraph(Chat).add_node(think).add_edge(START, "think")
    builder.add_node(
        "act", lambda state: {"messages": list(map(result_of, state["messages"][-1].tool_calls))}
    )
    return builder.add_edge("act", "think").compile()

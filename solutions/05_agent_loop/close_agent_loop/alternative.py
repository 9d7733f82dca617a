# No router and no reducer: each node writes the whole conversation, and chooses the next node.
from typing import Literal, TypedDict

from kit import END, START, Command, StateGraph


class Chat(TypedDict):
    messages: list


def build(model, tools):
    def think(state) -> Command[Literal["act", "__end__"]]:
        reply = model.invoke(state["messages"], tools=tools)
        conversation = [*state["messages"], reply]
        return Command(update={"messages": conversation}, goto="act" if reply.tool_calls else END)

    def result_of(call):
        [tool] = [tool for tool in tools if tool.__name__ == call["name"]]
        return {"role": "tool", "tool_call_id": call["id"], "content": tool(**call["args"])}

    def act(state) -> Command[Literal["think"]]:
        results = map(result_of, state["messages"][-1].tool_calls)
        return Command(update={"messages": [*state["messages"], *results]}, goto="think")

    return StateGraph(Chat).add_node(think).add_node(act).add_edge(START, "think").compile()

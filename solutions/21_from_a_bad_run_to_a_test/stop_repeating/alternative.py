# It cuts the turn out first, and counts with a Counter.
import json
from collections import Counter

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


def after_tools(state):
    messages = state["messages"]
    start = max(place for place, each in enumerate(messages) if each.type == "human")
    turn = messages[start:]
    results = {each.tool_call_id: each.text for each in turn if each.type == "tool"}
    calls = [call for each in turn if each.type == "ai" for call in each.tool_calls]
    counts = Counter(
        (call["name"], json.dumps(call["args"], sort_keys=True), results[call["id"]])
        for call in calls
    )
    return "give_up" if max(counts.values()) > 2 else "model"


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    def give_up(state):
        return {"messages": [AIMessage("A person will write to you.")]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_node("give_up", give_up)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition, ["tools", END])
    builder.add_conditional_edges("tools", after_tools, ["model", "give_up"])
    builder.add_edge("give_up", END)
    return builder.compile(checkpointer=checkpointer)

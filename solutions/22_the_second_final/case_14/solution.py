from contextlib import suppress

from langchain_core.messages import ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition
from langgraph.types import interrupt


def build(model, buy_permit, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools([buy_permit]).invoke(state["messages"])]}

    def buy(call):
        for _ in range(2):
            with suppress(ConnectionError):
                buy_permit.invoke(call["args"])
                return ToolMessage("Bought.", tool_call_id=call["id"])
        return ToolMessage("The office is offline.", tool_call_id=call["id"], status="error")

    def run_tools(state):
        calls = state["messages"][-1].tool_calls
        answers = [interrupt(call["args"]["car"]) for call in calls]
        results = []
        for call, answer in zip(calls, answers, strict=True):
            refusal = ToolMessage("Refused.", tool_call_id=call["id"])
            results.append(buy(call) if answer == "yes" else refusal)
        return {"messages": results}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", run_tools)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition, ["tools", END])
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=checkpointer)

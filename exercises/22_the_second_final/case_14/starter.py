# The parking office's rules:
#
# - For each call of `buy_permit`, in order, the run pauses with the car's name as its question.
# - After exactly "yes", that car gets one permit, and the call's result is "Bought.".
# - After any other answer, it gets none, and the result is "Refused.".
# - If the tool raises ConnectionError, nothing was bought, and it is tried once more. If that
#   fails too, the result has the status "error", and its text is not "Bought.".
# - Any other error of the tool fails the run.
# - The model gets all the results, and then ends the turn.
#
# `with suppress(ConnectionError):` leaves its block at that error, and the code goes on.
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
                break
        return ToolMessage("Bought.", tool_call_id=call["id"])

    def run_tools(state):
        calls = state["messages"][-1].tool_calls
        results = []
        for call in calls:
            answer = interrupt(call["args"]["car"])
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

# The mountain club's rules:
#
# - Each walker has a thread, which keeps the whole conversation and no system prompt.
# - In each call, the model gets PROMPT first, and then the last 3 turns. A turn is a message of
#   the walker and all that follows it, up to the next one. The present turn is one of the 3.
# - Each call of `free_beds` runs once, and its result is what the tool returns for that hut.
from langchain_core.messages import SystemMessage, ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition

PROMPT = SystemMessage("You work for a mountain club. Warn walkers of the snow.")


def view(state):
    messages = [PROMPT, *state["messages"]]
    starts = [place for place, message in enumerate(messages) if message.type == "human"]
    start = starts[-3] if len(starts) > 3 else 0
    return messages[start:]


def build(model, free_beds, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools([free_beds]).invoke(view(state))]}

    def run_tools(state):
        calls = state["messages"][-1].tool_calls
        found = {call["name"]: free_beds.invoke(call["args"]) for call in calls}
        results = [ToolMessage(found[call["name"]], tool_call_id=call["id"]) for call in calls]
        return {"messages": results}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", run_tools)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition, ["tools", END])
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=checkpointer)

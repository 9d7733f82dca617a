# A node repairs the thread itself before each call of the model, by writing the whole list again.
from langchain_core.messages import RemoveMessage, ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.prebuilt import ToolNode


def calls_in(message):
    return getattr(message, "tool_calls", []) + getattr(message, "invalid_tool_calls", [])


def repair(state):
    results = {each.tool_call_id: each for each in state["messages"] if each.type == "tool"}
    messages = [RemoveMessage(id=REMOVE_ALL_MESSAGES)]
    for message in state["messages"]:
        if message.type != "tool":
            messages.append(message)
        for call in calls_in(message):
            failed = ToolMessage("Try again.", tool_call_id=call["id"], status="error")
            messages.append(results.get(call["id"], failed))
    return {"messages": messages}


def after_model(state):
    return "tools" if calls_in(state["messages"][-1]) else END


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    builder = StateGraph(MessagesState).add_node(repair)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools, handle_tool_errors=lambda error: str(error)))
    builder.add_edge(START, "repair").add_edge("repair", "model").add_edge("tools", "repair")
    builder.add_conditional_edges("model", after_model, ["tools", END])
    return builder.compile(checkpointer=checkpointer)

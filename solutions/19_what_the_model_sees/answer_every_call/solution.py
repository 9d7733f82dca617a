from langchain_core.messages import ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode


def with_all_results(messages):
    answered = [message.tool_call_id for message in messages if message.type == "tool"]
    complete = []
    for message in messages:
        complete.append(message)
        calls = message.tool_calls + message.invalid_tool_calls if message.type == "ai" else []
        for call in calls:
            if call["id"] not in answered:
                result = ToolMessage("The call failed.", tool_call_id=call["id"], status="error")
                complete.append(result)
    return complete


def after_model(state):
    reply = state["messages"][-1]
    if reply.tool_calls:
        return "tools"
    return "model" if reply.invalid_tool_calls else END


def build(model, tools, checkpointer):
    def ask_model(state):
        messages = with_all_results(state["messages"])
        return {"messages": [model.bind_tools(tools).invoke(messages)]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools, handle_tool_errors=True))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["tools", "model", END])
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=checkpointer)

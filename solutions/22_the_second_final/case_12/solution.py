from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


@tool
def to_tailor():
    """Hand the customer over to the tailor."""
    return "Handed over."


def wants_tailor(state):
    reply = [message for message in state["messages"] if message.type == "ai"][-1]
    return any(call["name"] == "to_tailor" for call in reply.tool_calls)


def build(desk_model, tailor_model, tools, checkpointer):
    tools = [*tools, to_tailor]

    def ask_model(state):
        return {"messages": [desk_model.bind_tools(tools).invoke(state["messages"])]}

    def tailor(state):
        return {"messages": [tailor_model.invoke(state["messages"])]}

    desk = StateGraph(MessagesState)
    desk.add_node("model", ask_model)
    desk.add_node("tools", ToolNode(tools))
    desk.add_edge(START, "model")
    desk.add_conditional_edges("model", tools_condition, ["tools", END])
    desk.add_conditional_edges("tools", wants_tailor, {True: END, False: "model"})

    builder = StateGraph(MessagesState)
    builder.add_node("desk", desk.compile())
    builder.add_node("tailor", tailor)
    builder.add_edge(START, "desk")
    builder.add_conditional_edges("desk", wants_tailor, {True: "tailor", False: END})
    builder.add_edge("tailor", END)
    return builder.compile(checkpointer=checkpointer)

# A node after `tools` makes the handoff, when all the results are in the state.
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command


@tool
def to_tailor():
    """Hand the customer over to the tailor."""
    return "Handed over."


def wants_tailor(state):
    reply = [message for message in state["messages"] if message.type == "ai"][-1]
    return any(call["name"] == "to_tailor" for call in reply.tool_calls)


def leave(state):
    return Command(graph=Command.PARENT, goto="tailor", update={"messages": state["messages"]})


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
    desk.add_node("leave", leave)
    desk.add_conditional_edges("tools", wants_tailor, {True: "leave", False: "model"})

    builder = StateGraph(MessagesState)
    builder.add_node("desk", desk.compile(), destinations=("tailor", END))
    builder.add_node("tailor", tailor)
    builder.add_edge(START, "desk")
    builder.add_edge("tailor", END)
    return builder.compile(checkpointer=checkpointer)

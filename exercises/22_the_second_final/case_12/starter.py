# The laundry's rules:
#
# - Each turn begins at `desk`. Every call of the desk's model runs once, and gets its own result.
# - If a reply calls `to_tailor`, the desk's model is not asked again in that turn. The tailor's
#   model answers once. It gets the whole conversation, with the result of every call.
# - In any other turn, the tailor says nothing.
#
# You may change the nodes and the edges.
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, ToolRuntime, tools_condition
from langgraph.types import Command


@tool
def to_tailor(runtime: ToolRuntime) -> Command:
    """Hand the customer over to the tailor."""
    result = ToolMessage("Handed over.", tool_call_id=runtime.tool_call_id)
    messages = [*runtime.state["messages"], result]
    return Command(graph=Command.PARENT, goto="tailor", update={"messages": messages})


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
    desk.add_edge("tools", "model")

    builder = StateGraph(MessagesState)
    builder.add_node("desk", desk.compile(), destinations=("tailor", END))
    builder.add_node("tailor", tailor)
    builder.add_edge(START, "desk")
    builder.add_edge("tailor", END)
    return builder.compile(checkpointer=checkpointer)

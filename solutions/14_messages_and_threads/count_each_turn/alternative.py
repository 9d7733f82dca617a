# No counter is stored. The router counts the model's replies since the guest's last message.
from itertools import takewhile

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

SORRY = "Sorry, I could not find that out."


def after_tools(state):
    this_turn = takewhile(lambda message: message.type != "human", reversed(state["messages"]))
    return "give_up" if sum(message.type == "ai" for message in this_turn) >= 3 else "model"


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_node("give_up", lambda state: {"messages": [AIMessage(SORRY)]})
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition)
    builder.add_conditional_edges("tools", after_tools, ["model", "give_up"])
    builder.add_edge("give_up", END)
    return builder.compile(checkpointer=checkpointer)

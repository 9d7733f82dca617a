from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

SORRY = "Sorry, I could not find that out."


class State(MessagesState):
    model_calls: int  # It has no reducer, so a write of 0 replaces the old count.


def after_tools(state):
    return "give_up" if state["model_calls"] >= 3 else "model"


def build(model, tools, checkpointer):
    def ask_model(state):
        reply = model.bind_tools(tools).invoke(state["messages"])
        return {"messages": [reply], "model_calls": state["model_calls"] + 1}

    builder = StateGraph(State)
    builder.add_node("new_turn", lambda state: {"model_calls": 0})
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_node("give_up", lambda state: {"messages": [AIMessage(SORRY)]})
    builder.add_edge(START, "new_turn")
    builder.add_edge("new_turn", "model")
    builder.add_conditional_edges("model", tools_condition)
    builder.add_conditional_edges("tools", after_tools, ["model", "give_up"])
    builder.add_edge("give_up", END)
    return builder.compile(checkpointer=checkpointer)

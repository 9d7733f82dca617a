# In a long conversation, this assistant begins to give up on easy questions. Fix it.
#
# - In each turn, the model may be called up to 3 times. If its third reply still asks for a
#   tool, run that tool, and then end the turn with the message SORRY.
# - One reply may ask for several tools. That is still one call of the model.
# - Earlier turns do not count, whether they were answered, given up or ended by an error.
# - The model always gets the whole conversation, which the given `checkpointer` keeps.
#
# The input has only `messages`. Keep the loop in the graph. You may add nodes. Do not keep the
# count in a Python variable outside the state, because all threads would share it.
import operator
from typing import Annotated

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

SORRY = "Sorry, I could not find that out."


class State(MessagesState):
    model_calls: Annotated[int, operator.add]


def after_tools(state):
    return "give_up" if state["model_calls"] >= 3 else "model"


def build(model, tools, checkpointer):
    def ask_model(state):
        reply = model.bind_tools(tools).invoke(state["messages"])
        return {"messages": [reply], "model_calls": 1}

    builder = StateGraph(State)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_node("give_up", lambda state: {"messages": [AIMessage(SORRY)]})
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition)
    builder.add_conditional_edges("tools", after_tools, ["model", "give_up"])
    builder.add_edge("give_up", END)
    return builder.compile(checkpointer=checkpointer)

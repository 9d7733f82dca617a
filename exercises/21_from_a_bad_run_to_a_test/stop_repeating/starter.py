# Some turns of this agent repeat one call until the step limit. Fix `after_tools`.
#
# - Go to `give_up` as soon as the same call has got the same result 3 times in this turn.
#   Two calls are the same if they have the same "name" and the same "args", in any order.
# - Other calls may come between them, and one reply may hold several calls.
# - In every other case, go to `model`. A turn begins with a message whose `type` is "human".
#
# A reply (type "ai") has `tool_calls`, each with an "id".
# A result (type "tool") has `tool_call_id` and `text`.
from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


def after_tools(state):
    results = [message for message in state["messages"] if message.type == "tool"]
    return "give_up" if results[-1].status == "error" else "model"


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    def give_up(state):
        return {"messages": [AIMessage("A person will write to you.")]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_node("give_up", give_up)
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition, ["tools", END])
    builder.add_conditional_edges("tools", after_tools, ["model", "give_up"])
    builder.add_edge("give_up", END)
    return builder.compile(checkpointer=checkpointer)

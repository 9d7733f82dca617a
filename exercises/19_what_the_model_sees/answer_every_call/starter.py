# Extend this agent, so that the model gets exactly one result for each of its calls.
#
# - If a tool raises an error, its call gets a result with the status "error".
# - So does each broken call in `invalid_tool_calls`. The other calls of that reply still run.
# - In both cases the model is then called again, in the same turn.
# - Some old threads already have calls with no result, anywhere in their history. The model must
#   get a result with the status "error" for those too. Do not run their tools.
#
# The model always gets the whole conversation, and no tool call runs twice. You choose the text
# of your results, and whether the thread stores them. You may add nodes.
from langchain_core.messages import ToolMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode


def after_model(state):
    return "tools" if state["messages"][-1].tool_calls else END


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["tools", END])
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=checkpointer)

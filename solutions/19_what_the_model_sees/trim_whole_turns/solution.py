from langchain_core.messages import SystemMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

PROMPT = SystemMessage("You help passengers. Be brief.")
LIMIT = 6


def view(messages):
    starts = [place for place, message in enumerate(messages) if message.type == "human"]
    fitting = [start for start in starts if len(messages) - start <= LIMIT]
    start = fitting[0] if fitting else starts[-1]
    return [PROMPT, *messages[start:]]


def build(model, tools, checkpointer):
    def ask_model(state):
        return {"messages": [model.bind_tools(tools).invoke(view(state["messages"]))]}

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("tools", ToolNode(tools))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", tools_condition)
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=checkpointer)

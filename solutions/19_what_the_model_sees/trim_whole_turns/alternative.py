# `trim_messages` does the cutting. Its limit grows if the present turn needs more.
from langchain_core.messages import SystemMessage, trim_messages
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

PROMPT = SystemMessage("You help passengers. Be brief.")
LIMIT = 6


def view(messages):
    present_turn = [message.type for message in reversed(messages)].index("human") + 1
    limit = max(LIMIT, present_turn)
    return [PROMPT, *trim_messages(messages, max_tokens=limit, token_counter=len, start_on="human")]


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

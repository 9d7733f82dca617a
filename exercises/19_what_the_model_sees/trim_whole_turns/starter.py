# In some long conversations, the model refuses its messages. Fix `view`.
# A turn is a message of the passenger (its `type` is "human") and all that follows, up to the next.
#
# - The model gets PROMPT first, and then the latest whole turns, in order.
# - It gets as many turns as fit in LIMIT messages. PROMPT does not count.
# - It always gets the whole present turn, even if that alone is longer than LIMIT.
# - The thread keeps every message of the conversation, and does not store PROMPT.
from langchain_core.messages import SystemMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

PROMPT = SystemMessage("You help passengers. Be brief.")
LIMIT = 6


def view(messages):
    return [PROMPT, *messages[-LIMIT:]]  # The slice gives the last LIMIT messages.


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

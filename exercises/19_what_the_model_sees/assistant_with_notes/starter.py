# Build an assistant that remembers facts about each passenger in all their threads.
# `build` returns a graph that is compiled with the `checkpointer` and the `store`.
# The input of a turn has one new message. The context is a dict such as {"name": "Ana"}.
#
# - If the message begins with "Remember: ", only the text after that is a note. Keep it in the
#   `store`, and add the reply "Noted." without calling the model. A passenger has up to 20 notes.
# - For any other message, call the model once and add its reply. There are no tools.
# - The model gets one system message, and then the whole conversation of the thread.
# - That system message contains PROMPT and all the notes of this passenger, and of nobody else.
# - The thread stores every message and its reply, but no system message.
from langchain_core.messages import AIMessage, SystemMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.runtime import Runtime

PROMPT = "You help passengers."


def build(model, checkpointer, store):
    raise NotImplementedError

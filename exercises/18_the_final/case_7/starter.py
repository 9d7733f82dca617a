# The animal clinic's rules:
#
# - Each owner has a thread. The input of a turn has only `messages`.
# - If the owner's new message contains one of the `DANGER` words, the turn goes to `call_vet`,
#   and the model is not called.
# - The model answers every other message. It gets the whole conversation of the thread.
# - `pet` is the animal that the owner named last, in any turn. The vet must be told which it is.
#
# The checks call `build` with their own model and checkpointer. Keep the names of the nodes.
import re

from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph

from kit.examples.chat_model import ScriptedChatModel

DANGER = ["bleeding", "poison"]
PETS = ["cat", "dog", "rabbit"]


class Chat(MessagesState):
    pet: str
    urgent: bool


def read_message(state):
    words = re.findall("[a-z]+", state["messages"][-1].content.lower())
    noted = {}
    for word in words:
        if word in PETS:
            noted["pet"] = word
        if word in DANGER:
            noted["urgent"] = True
    return noted


def after_reading(state):
    return "call_vet" if state.get("urgent") else "answer"


def call_vet(state):
    return {"messages": [AIMessage(f"A vet will call about your {state.get('pet', 'pet')}.")]}


def build(model, checkpointer):
    builder = StateGraph(Chat)
    builder.add_node("read_message", read_message)
    builder.add_node("call_vet", call_vet)
    builder.add_node("answer", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_edge(START, "read_message")
    builder.add_conditional_edges("read_message", after_reading, ["call_vet", "answer"])
    builder.add_edge("call_vet", END)
    builder.add_edge("answer", END)
    return builder.compile(checkpointer=checkpointer)


graph = build(ScriptedChatModel(lambda messages: "We are open from 9 to 5."), InMemorySaver())

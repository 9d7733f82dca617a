# `urgent` is not stored at all. The router reads the new message itself.
import re

from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph

from kit.examples.chat_model import ScriptedChatModel

DANGER = ["bleeding", "poison"]
PETS = ["cat", "dog", "rabbit"]


class Chat(MessagesState):
    pet: str


def new_words(state):
    return re.findall("[a-z]+", state["messages"][-1].content.lower())


def read_message(state):
    pets = [word for word in new_words(state) if word in PETS]
    return {"pet": pets[-1]} if pets else None


def after_reading(state):
    return "call_vet" if set(new_words(state)) & set(DANGER) else "answer"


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

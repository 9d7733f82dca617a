"""自行车店的租车对话，供第 17 课使用。里面的 bug 是故意留的。"""

import re

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph

from kit.examples.chat_model import ScriptedChatModel

PRICE_PER_DAY = 12
NODE_FOR_WORD = {"day": "set_days", "helmet": "add_helmet", "pay": "take_payment"}


class Booking(MessagesState):
    intent: str
    days: int
    price: int
    helmet: bool
    paid: int


def classify(messages):
    return next((word for word in NODE_FOR_WORD if word in messages[-1].content), "other")


def understand(state):
    return {"intent": ScriptedChatModel(classify).invoke(state["messages"]).content}


def by_intent(state):
    return NODE_FOR_WORD.get(state["intent"], "answer")


def set_days(state):
    number = re.search(r"\d+", state["messages"][-1].content)
    return {"days": int(number[0]) if number else 1}


def after_days(state):
    if state.get("price"):
        return "confirm"
    return "work_out_price"


def work_out_price(state):
    return {"price": state["days"] * PRICE_PER_DAY}


def confirm(state):
    return {"messages": [AIMessage(f"You have a bike for {state['days']} days.")]}


def add_helmet(state):
    return {"helmets": True, "messages": [AIMessage("A helmet is free.")]}


def take_payment(state):
    price = state.get("price", 0)
    return {"paid": price, "messages": [AIMessage(f"You have paid {price}.")]}


def answer(state):
    return {"messages": [AIMessage("We are open from 9 to 18.")]}


def build(checkpointer, after_days=after_days):
    builder = StateGraph(Booking)
    for node in [understand, set_days, work_out_price, confirm, add_helmet, take_payment, answer]:
        builder.add_node(node)
    builder.add_edge(START, "understand")
    builder.add_conditional_edges("understand", by_intent, [*NODE_FOR_WORD.values(), "answer"])
    builder.add_conditional_edges("set_days", after_days, ["work_out_price", "confirm"])
    builder.add_edge("work_out_price", "confirm")
    for node in ["confirm", "add_helmet", "take_payment", "answer"]:
        builder.add_edge(node, END)
    return builder.compile(checkpointer=checkpointer)


def play_customer(app, config):
    """把投诉的那位顾客的对话写进一个会话。"""
    for text in [
        "When are you open?",
        "I want a bike for 5 days.",
        "Yes, for 5 days.",
        "Please add a helmet.",
        "Sorry, make that 3 days.",
        "No, 2 days are enough.",
        "I will pay now.",
    ]:
        app.invoke({"messages": [("user", text)]}, config)


graph = build(None)

"""披萨店的点餐对话，供第 17 课的练习使用。里面的 bug 是故意留的。"""

from contextlib import suppress

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph

ACTIONS = ["add", "remove", "menu", "pay"]


class Order(MessagesState):
    action: str
    pizza: str
    pizzas: list[str]
    total: int


def understand(state):
    action, _, pizza = state["messages"][-1].content.partition(" ")
    return {"action": action, "pizza": pizza, "pizzas": state.get("pizzas", [])}


def by_action(state):
    return state["action"] if state["action"] in ACTIONS else "reply"


def add(state):
    return {"pizzas": [*state["pizzas"], state["pizza"]]}


def remove(state):
    return {"pizzas": [pizza for pizza in state["pizzas"] if pizza != state["pizza"]]}


def menu(state):
    raise ConnectionError("The server with today's menu does not answer.")


def add_up(state):
    return {"total": 9 * len(state["pizzas"])}


def reply(state):
    return {"messages": [AIMessage("Done." if state["action"] in ACTIONS else "Pardon?")]}


def pay(state):
    return {"messages": [AIMessage(f"You have paid {state.get('total', 0)}.")]}


def build(checkpointer):
    builder = StateGraph(Order)
    for node in [understand, add, remove, menu, add_up, reply, pay]:
        builder.add_node(node)
    builder.add_edge(START, "understand")
    builder.add_conditional_edges("understand", by_action, [*ACTIONS, "reply"])
    builder.add_edge("add", "add_up")
    builder.add_edge("remove", "add_up")
    builder.add_edge("add_up", "reply")
    for node in ["menu", "reply", "pay"]:
        builder.add_edge(node, END)
    return builder.compile(checkpointer=checkpointer)


def play_customer(app, config):
    """把投诉的那位顾客的对话写进一个会话。"""
    for text in [
        "add cheese",
        "add olive",
        "menu",
        "remove olive",
        "add onion",
        "add cheese",
        "remove cheese",
        "add tomato",
        "remove olive",
        "pay",
    ]:
        with suppress(ConnectionError):
            app.invoke({"messages": [("user", text)]}, config)

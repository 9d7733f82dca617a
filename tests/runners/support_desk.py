"""A small help desk with an agent, a question and a branch that nobody takes, and its customers."""

from contextlib import suppress

from langchain_core.messages import AIMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt

from kit.examples.chat_model import BadRequestError, ScriptedChatModel, call_tool
from tests.runners.apps import says


def look_up(order: int) -> str:
    """Say where an order is."""
    if order > 900:
        raise LookupError(f"There is no order {order}")
    return f"Order {order} was shipped on Monday."


def script(messages):
    last = messages[-1]
    if last.type == "tool":
        return last.content
    number = last.content.rstrip("?").split()[-1]
    return call_tool("look_up", order=int(number)) if number.isdigit() else "How can I help?"


def topic(state):
    text = state["messages"][-1].content
    return "refund" if "money" in text else "lawyer" if "Sue" in text else "model"


def refund(state):
    return {"messages": [AIMessage("Refunded." if interrupt("Refund?") else "Sorry, no.")]}


def help_desk(checkpointer=None):
    model = ScriptedChatModel(script)
    builder = StateGraph(MessagesState)
    builder.add_node("triage", lambda state: {})
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("tools", ToolNode([look_up], handle_tool_errors=False))
    builder.add_node("refund", refund)
    builder.add_node("lawyer", lambda state: {})
    builder.add_edge(START, "triage").add_edge("tools", "model")
    builder.add_conditional_edges("triage", topic, ["model", "refund", "lawyer"])
    builder.add_conditional_edges(
        "model", lambda state: "tools" if state["messages"][-1].tool_calls else END, ["tools", END]
    )
    builder.add_edge("refund", END).add_edge("lawyer", END)
    return builder.compile(checkpointer=checkpointer)


def ask(app, thread, text):
    with suppress(LookupError, BadRequestError):
        return app.invoke(says(text), {"configurable": {"thread_id": thread}})


def talk(app, threads, random):
    """Each customer writes one to five messages."""
    for number in range(threads):
        thread = f"customer-{number}"
        for _ in range(random.randint(1, 5)):
            order = f"Where is order {random.randrange(1000)}?"
            text = random.choice(["Hello", "I want my money back", order, order, order])
            if "__interrupt__" in (ask(app, thread, text) or {}) and random.random() < 0.8:
                app.invoke(Command(resume=True), {"configurable": {"thread_id": thread}})

"""Small LangGraph apps, with a model that needs no server."""

import re
from contextlib import suppress
from typing import TypedDict
from uuid import uuid4

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, RemoveMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import interrupt

from kit import observe
from tests.runners.providers import Reply, stand_in

THREAD = {"configurable": {"thread_id": "1"}}
QUESTION = {"messages": [{"role": "user", "content": "Where is order 17?"}]}


class OrderModel(BaseChatModel):
    """Calls a tool for the order that the user names, and then repeats the tool's result."""

    asked: list = []

    @property
    def _llm_type(self):
        return "orders"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, **options):
        last = messages[-1]
        self.asked.append(last.text)
        if "crash" in last.text:
            raise RuntimeError("The model is down")
        text, calls = f"This is message {len(messages)} of our conversation.", []
        if last.type == "tool":
            text = f"I looked it up. {last.text}"
        elif order := re.search(r"\d+", last.text):
            name = "refund" if "refund" in last.text.lower() else "look_up"
            text, calls = "", [{"name": name, "args": {"order": int(order[0])}, "id": uuid4().hex}]
        usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
        reply = AIMessage(text, tool_calls=calls, usage_metadata=usage)
        return ChatResult(generations=[ChatGeneration(message=reply)])


def look_up(order: int) -> str:
    """Find an order."""
    return f"Order {order} was shipped on Monday."


def refund(order: int) -> str:
    """Refund an order, if a person agrees."""
    return "It was refunded." if interrupt(f"Refund order {order}?") else "It was not refunded."


def agent(model=None, **options):
    return create_agent(model or OrderModel(), [look_up, refund], **options)


def agent_with_thread(*questions):
    """An agent whose thread has a turn for each question."""
    app = agent(checkpointer=InMemorySaver())
    for question in questions:
        with suppress(RuntimeError):
            app.invoke({"messages": [("user", question)]}, THREAD)
    return app


class Payment(TypedDict):
    amount: int
    status: str


def payments(paid, **options):
    """A graph whose node `pay` has an effect: it adds the amount to `paid`."""

    def pay(state):
        paid.append(state["amount"])
        return {"status": "paid"}

    def by_amount(state):
        return "pay" if state["amount"] <= 100 else "hold"

    builder = StateGraph(Payment).add_node(pay).add_node("hold", lambda _: {"status": "held"})
    builder.add_node("check", lambda _: {"status": "checked"}).add_edge(START, "check")
    builder.add_conditional_edges("check", by_amount, ["pay", "hold"])
    return builder.add_edge("pay", END).add_edge("hold", END).compile(**options)


def forgetful_agent(model):
    """Its node `tidy` removes each tool result, so that the model is sent a call with no result."""

    def assistant(state):
        prompt = [("system", "You answer questions about orders."), *state["messages"]]
        return {"messages": [model.bind_tools([look_up]).invoke(prompt)]}

    def tidy(state):
        return {"messages": [RemoveMessage(m.id) for m in state["messages"] if m.type == "tool"]}

    builder = StateGraph(MessagesState).add_node(assistant).add_node(tidy)
    builder.add_node("tools", ToolNode([look_up])).add_edge(START, "assistant")
    builder.add_conditional_edges("assistant", tools_condition)
    return builder.add_edge("tools", "tidy").add_edge("tidy", "assistant").compile()


def run_with_a_refused_history():
    with stand_in("openai", lambda _: Reply(calls=[("look_up", {"order": 17})])) as server:
        return observe(forgetful_agent(server.model()), QUESTION)

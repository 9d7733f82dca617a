"""航空公司帮乘客找行李的助手，第 21 课用它来写测试。"""

import re
from contextlib import suppress

from langchain_core.messages import SystemMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt

from kit.examples.chat_model import ScriptedChatModel, call_tool

ASKED = []  # 模型脚本每真正运行一次，就把收到的最后一条消息记在这里。
DAY = {
    "ada": ["Hello", "Find AB12"],
    "ben": ["Find CD34", "Pay 40"],
    "cai": ["Find XX99"],
    "dan": ["Find ab12"],
    "eli": ["Find EF56", "Pay 300"],
    "fay": ["Pay 25"],
    "gus": ["Hello", "Find XX10"],
}


def script(messages):
    last = messages[-1]
    ASKED.append(last.text)
    if last.type == "tool" and not last.text.startswith("Error"):
        return last.text
    request = [each.text for each in messages if each.type == "human"][-1]
    if found := re.search(r"find (\w+)", request, re.IGNORECASE):
        return call_tool("find_bag", tag=found[1].upper() if "capital" in last.text else found[1])
    if found := re.search(r"pay (\d+)", request, re.IGNORECASE):
        return call_tool("pay", amount=int(found[1]))
    return "Write Find and a tag, or Pay and a number."


def pay(amount: int):
    """Pay money for a late bag."""
    return f"Paid {amount}."


def manager(state):
    [call] = state["messages"][-1].tool_calls
    if interrupt(f"Pay {call['args']['amount']}?") is True:
        return Command(goto="tools")
    refusal = ToolMessage("The manager said no.", tool_call_id=call["id"])
    return Command(goto="model", update={"messages": [refusal]})


def build(clear_errors=False, limit=100, prompt="You work for an airline.", pay=pay, saver=None):
    def find_bag(tag: str):
        """Say where a bag is."""
        if tag.startswith("XX"):
            raise ConnectionError("the airport does not answer")
        if tag != tag.upper():
            return "Error: write the tag in capital letters." if clear_errors else "Error."
        return f"Bag {tag} is in Oslo."

    model = ScriptedChatModel(script).bind_tools([find_bag, pay])

    def ask_model(state):
        return {"messages": [model.invoke([SystemMessage(prompt), *state["messages"]])]}

    def after_model(state):
        calls = state["messages"][-1].tool_calls
        if not calls:
            return END
        return "manager" if calls[0]["args"].get("amount", 0) > limit else "tools"

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("manager", manager, destinations=("tools", "model"))
    builder.add_node("tools", ToolNode([find_bag, pay]))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["manager", "tools", END])
    builder.add_edge("tools", "model")
    return builder.compile(checkpointer=saver or InMemorySaver())


def play_a_day(path, limit):
    """把 DAY 里的对话写入 SQLite 文件，替换其中原有的对话。"""
    with SqliteSaver.from_conn_string(path) as saver:
        app = build(limit=limit, saver=saver)
        saver.setup()
        for name, texts in DAY.items():
            saver.delete_thread(name)
            config = {"configurable": {"thread_id": name}, "recursion_limit": 8}
            for text in texts:
                with suppress(ConnectionError, GraphRecursionError):
                    app.invoke({"messages": [("human", text)]}, config)


graph = build()

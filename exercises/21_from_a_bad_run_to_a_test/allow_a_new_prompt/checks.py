from langchain_core.messages import AIMessage, SystemMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from kit import observe
from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.grading.cases import try_call

NEW = {"prompt": "You work for an airline. Be polite."}
RIGHT = {"has a new prompt": NEW, "has not changed": {}}
WRONG = {
    "has a new prompt, and pays 300 without `audit`": NEW | {"limit": 1000},
    "has a new prompt, and sends 40 to `audit`": NEW | {"limit": 10},
    "has a new prompt, and another last message": NEW | {"goodbye": "Go away."},
    "has a new prompt, and fails at its very end": NEW | {"close": lambda state: 1 / 0},
}


def check(answer):
    test = answer.function("test_desk")
    real_calls = []
    old = desk(real_calls)
    runs = [observe(old, {"messages": [("human", amount)]}) for amount in ["40", "300"]]
    for change, settings in (RIGHT | WRONG).items():
        real_calls.clear()
        app, given = desk(real_calls, **settings), f"an app that {change}"
        call = try_call(test, app, list(runs), given=given, catch=AssertionError)
        if change in RIGHT:
            call.require(not call.error, f"Your test fails on {given}.")
        call.require(not real_calls, "Your test called the real model. Use `rerun`.")
        if change in WRONG:
            call.require(call.error, f"Your test passes on {given}.")


def desk(real_calls, prompt="Be short.", limit=100, goodbye="Goodbye.", close=None):
    def pay(amount: int):
        """Pay money for a late bag."""
        return f"Paid {amount}."

    def script(messages):
        real_calls.append("model")
        return call_tool("pay", amount=int(messages[-1].text))

    def ask_model(state):
        messages = [SystemMessage(prompt), *state["messages"]]
        return {"messages": [ScriptedChatModel(script).invoke(messages)]}

    def after_model(state):
        amount = state["messages"][-1].tool_calls[0]["args"]["amount"]
        return "audit" if amount > limit else "tools"

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("audit", lambda state: None)
    builder.add_node("tools", ToolNode([pay]))
    builder.add_node("reply", lambda state: {"messages": [AIMessage(goodbye)]})
    builder.add_node("close", close or (lambda state: None))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["audit", "tools"])
    builder.add_edge("audit", "tools").add_edge("tools", "reply")
    builder.add_edge("reply", "close").add_edge("close", END)
    return builder.compile()

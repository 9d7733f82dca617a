from langchain_core.messages import AIMessage, SystemMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import interrupt

from kit import observe
from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.grading.cases import try_call

NEW = {"prompt": "You work for an airline. Be polite."}
RIGHT = {"has a new prompt": NEW, "has not changed": {}}
WRONG = {
    "has a new prompt, and pays 300 without `audit`": NEW | {"limit": 1000},
    "has a new prompt, and sends 40 to `audit`": NEW | {"limit": 10},
    "has a new prompt, and another last message": NEW | {"texts": ["Sorry.", "Go away."]},
    "has a new prompt, and another message before the last": NEW | {"texts": ["Oh.", "Goodbye."]},
    "has a new prompt, and one more message": NEW | {"texts": ["Sorry.", "Goodbye.", "Go away."]},
    "has a new prompt, and runs two nodes in another order": NEW | {"end": ["close", "reply"]},
    "has a new prompt, and fails at its very end": NEW | {"close": lambda state: 1 / 0},
}


def check(answer):
    test = answer.function("test_desk")
    real_calls = []
    old = desk(real_calls)
    runs = [observe(old, {"messages": [("human", amount)]}) for amount in ["40", "5000", "300"]]
    for change, settings in (RIGHT | WRONG).items():
        real_calls.clear()
        app, given = desk(real_calls, **settings), f"an app that {change}"
        # Any exception fails a test. On a right app, the verdict shows where it came from.
        catch = AssertionError if change in RIGHT else Exception
        call = try_call(test, app, list(runs), given=given, catch=catch)
        if change in RIGHT:
            call.require(not call.error, f"Your test fails on {given}. A good run may be paused.")
        call.require(not real_calls, "Your test called the real model. Use `rerun`.")
        if change in WRONG:
            call.require(call.error, f"Your test passes on {given}.")


def desk(
    real_calls,
    prompt="Be short.",
    limit=100,
    texts=("Sorry.", "Goodbye."),
    end=("reply", "close"),
    close=None,
):
    def pay(amount: int):
        """Pay money for a late bag."""
        return f"Paid {amount}."

    def script(messages):
        real_calls.append("model")
        return call_tool("pay", amount=int(messages[-1].text))

    def ask_model(state):
        messages = [SystemMessage(prompt), *state["messages"]]
        return {"messages": [ScriptedChatModel(script).invoke(messages)]}

    def amount_in(state):
        return state["messages"][-1].tool_calls[0]["args"]["amount"]

    def after_model(state):
        return "audit" if amount_in(state) > limit else "tools"

    def audit(state):
        if amount_in(state) > 1000:
            interrupt("Pay so much?")

    builder = StateGraph(MessagesState)
    builder.add_node("model", ask_model)
    builder.add_node("audit", audit)
    builder.add_node("tools", ToolNode([pay]))
    builder.add_node("reply", lambda state: {"messages": [AIMessage(text) for text in texts]})
    builder.add_node("close", close or (lambda state: None))
    builder.add_edge(START, "model")
    builder.add_conditional_edges("model", after_model, ["audit", "tools"])
    builder.add_edge("audit", "tools").add_edge("tools", end[0])
    builder.add_edge(end[0], end[1]).add_edge(end[1], END)
    return builder.compile()

from langchain_core.messages import AIMessage, SystemMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import interrupt

from kit import observe
from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.grading.cases import try_call
from kit.grading.words import tr

REAL_MODEL = tr("Your test called the real model. Use `rerun`.")
NEW = {"prompt": "You work for an airline. Be polite."}
RIGHT = [(tr("an app that has a new prompt"), NEW), (tr("an app that has not changed"), {})]
WRONG = [
    (tr("an app that has a new prompt, and pays 300 without `audit`"), NEW | {"limit": 1000}),
    (tr("an app that has a new prompt, and sends 40 to `audit`"), NEW | {"limit": 10}),
    (
        tr("an app that has a new prompt, and another last message"),
        NEW | {"texts": ["Sorry.", "Go away."]},
    ),
    (
        tr("an app that has a new prompt, and another message before the last"),
        NEW | {"texts": ["Oh.", "Goodbye."]},
    ),
    (
        tr("an app that has a new prompt, and one more message"),
        NEW | {"texts": ["Sorry.", "Goodbye.", "Go away."]},
    ),
    (
        tr("an app that has a new prompt, and runs two nodes in another order"),
        NEW | {"end": ["close", "reply"]},
    ),
    (
        tr("an app that has a new prompt, and fails at its very end"),
        NEW | {"close": lambda state: 1 / 0},
    ),
]


def check(answer):
    test = answer.function("test_desk")
    real_calls = []
    old = desk(real_calls)
    runs = [observe(old, {"messages": [("human", amount)]}) for amount in ["40", "5000", "300"]]

    def try_test(given, settings, catch):
        real_calls.clear()
        return try_call(test, desk(real_calls, **settings), list(runs), given=given, catch=catch)

    # Any exception fails a test. On a right app, the verdict shows where it came from.
    for given, settings in RIGHT:
        call = try_test(given, settings, catch=AssertionError)
        call.require(
            not call.error, tr("Your test fails on {app}. A good run may be paused.", app=given)
        )
        call.require(not real_calls, REAL_MODEL)
    for given, settings in WRONG:
        call = try_test(given, settings, catch=Exception)
        call.require(not real_calls, REAL_MODEL)
        call.require(call.error, tr("Your test passes on {app}.", app=given))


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

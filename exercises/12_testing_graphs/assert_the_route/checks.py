from typing import TypedDict

from kit import END, START, StateGraph
from kit.grading.cases import try_call


class Comment(TypedDict):
    score: int
    reply: str


def moderation(*spam_goes_to, reply="Thanks for your comment."):
    builder = StateGraph(Comment)
    builder.add_node("screen", lambda state: None).add_edge(START, "screen")
    builder.add_node("thank", lambda state: {"reply": reply}).add_edge("thank", END)
    for name in ["block", "publish", "count_spam"]:
        builder.add_node(name, lambda state: None).add_edge(name, "thank")
    builder.add_conditional_edges(
        "screen", lambda state: spam_goes_to if state["score"] >= 80 else "publish"
    )
    return builder.compile()


RIGHT = {
    "blocks spam": moderation("block"),
    "only has other words in its reply": moderation("block", reply="We have your comment."),
    "only has one more node": moderation("block", "count_spam"),
}
WRONG = {
    "blocks spam and publishes it too": (moderation("block", "publish"), "what did not run"),
    "does not send spam to `block`": (moderation("thank"), "that `block` ran"),
}


def check(answer):
    test = answer.function("test_spam")
    for does, (graph, missing) in WRONG.items():
        call = try_call(test, graph, given=f"a graph that {does}", catch=AssertionError)
        call.require(
            call.result is not False, "A test that returns `False` still passes. Use `assert`."
        )
        call.require_equal(
            "test result",
            "fails" if call.error else "passes",
            "fails",
            f"Your test accepts a graph that {does}. Assert {missing}.",
        )
    for does, graph in RIGHT.items():
        call = try_call(test, graph, given=f"a graph that {does}", catch=AssertionError)
        call.require(not call.error, f"Your test fails on a correct graph, which {does}.")

from typing import TypedDict

from kit import END, START, StateGraph
from kit.grading.cases import try_call
from kit.grading.words import tr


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


# Each graph, how a verdict describes it, and the sentence to show if the test is wrong about it.
RIGHT = [
    (
        moderation("block"),
        tr("a graph that blocks spam"),
        tr("Your test fails on a correct graph, which blocks spam."),
    ),
    (
        moderation("block", reply="We have your comment."),
        tr("a graph that only has other words in its reply"),
        tr("Your test fails on a correct graph, which only has other words in its reply."),
    ),
    (
        moderation("block", "count_spam"),
        tr("a graph that only has one more node"),
        tr("Your test fails on a correct graph, which only has one more node."),
    ),
]
WRONG = [
    (
        moderation("block", "publish"),
        tr("a graph that blocks spam and publishes it too"),
        tr(
            "Your test accepts a graph that blocks spam and publishes it too. "
            "Assert what did not run."
        ),
    ),
    (
        moderation("thank"),
        tr("a graph that does not send spam to `block`"),
        tr(
            "Your test accepts a graph that does not send spam to `block`. Assert that `block` ran."
        ),
    ),
]


def check(answer):
    test = answer.function("test_spam")
    for graph, given, cause in WRONG:
        call = try_call(test, graph, given=given, catch=AssertionError)
        call.require(
            call.result is not False, tr("A test that returns `False` still passes. Use `assert`.")
        )
        call.require_equal(tr("test result"), "fails" if call.error else "passes", "fails", cause)
    for graph, given, cause in RIGHT:
        call = try_call(test, graph, given=given, catch=AssertionError)
        call.require(not call.error, cause)

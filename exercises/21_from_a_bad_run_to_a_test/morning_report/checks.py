from contextlib import suppress
from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt

from kit.grading.cases import try_call
from kit.grading.words import tr

# The turns of each thread, then the threads that failed, and the nodes that were not reached.
DAYS = [
    ({"ana": ["find"], "bo": ["pay"], "cy": ["ask"]}, {"bo"}, {"refuse", "wait"}),
    (
        {"ana": ["pay", "find"], "bo": ["refuse"], "cy": ["pay"]},
        {"ana", "bo", "cy"},
        {"ask", "wait"},
    ),
    ({"di": ["find"]}, set(), {"ask", "pay", "refuse", "wait"}),
    ({"ed": ["pay"]}, {"ed"}, {"ask", "find", "refuse", "wait"}),
    ({"di": ["find"], "flo": ["wait"]}, set(), {"ask", "pay", "refuse"}),
]


class Desk(TypedDict):
    wish: str


def check(answer):
    for threads, failed, unused in DAYS:
        ran = []
        app = desk(ran)
        for name, wishes in threads.items():
            for wish in wishes:
                config = {"configurable": {"thread_id": name}, "recursion_limit": 5}
                with suppress(ConnectionError, KeyError, GraphRecursionError):
                    app.invoke({"wish": wish}, config)
        ran.clear()
        given = tr(
            "threads whose turns went to these nodes: {threads}. "
            "`pay` and `refuse` fail, `ask` pauses, and `wait` repeats until it is stopped",
            threads=threads,
        )
        call = try_call(answer.function("failed_threads"), app, given=given)
        call.require_result(failed, tr("Give the set of all the threads with a turn that failed."))
        call = try_call(answer.function("unused_nodes"), app, given=given)
        call.require_result(
            unused, tr("Give the set of the nodes that no turn reached by any edge.")
        )
        call.require(not ran, tr("Read the threads, and run no node."))


def desk(ran):
    def pay(state):
        raise ConnectionError("the bank does not answer")

    def refuse(state):
        raise KeyError("reason")

    builder = StateGraph(Desk)
    builder.add_node("read", lambda state: ran.append("read"))
    builder.add_node("find", lambda state: None)
    builder.add_node("ask", lambda state: interrupt("Which bag?"))
    builder.add_node("wait", lambda state: None).add_edge("wait", "wait")
    builder.add_node(pay).add_node(refuse)
    builder.add_edge(START, "read")
    builder.add_conditional_edges(
        "read", lambda state: state["wish"], ["find", "ask", "pay", "refuse", "wait"]
    )
    builder.add_edge("ask", "find")
    builder.add_edge("find", END).add_edge("pay", END).add_edge("refuse", END)
    return builder.compile(checkpointer=InMemorySaver())

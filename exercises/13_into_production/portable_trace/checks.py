from typing import TypedDict

from kit import END, START, GraphRecursionError, StateGraph, interrupt
from kit.grading.cases import Case, try_call
from kit.grading.words import tr


class Count(TypedDict):
    left: int


class Ported:
    """A countdown that offers only what a LangGraph graph does. Each `tick` is a step."""

    def __init__(self, last=lambda state: None):
        self.starts = 0
        builder = StateGraph(Count).add_node("tick", lambda state: {"left": state["left"] - 1})
        builder.add_node("last", last).add_edge("last", END)
        builder.add_conditional_edges(START, self.count_start)
        builder.add_conditional_edges("tick", lambda state: "tick" if state["left"] else "last")
        graph = builder.compile()
        self.invoke, self.stream = graph.invoke, graph.stream

    def count_start(self, state):
        self.starts += 1
        return "tick"

    def run(self, *arguments, **options):
        Case().fail(tr("A LangGraph graph has no `run`. Read the nodes from `stream`."))


def check(answer):
    trace_of = answer.function("trace_of")

    def attempt(steps, max_steps, given=None, **last):
        graph = Ported(**last)
        given = given or tr(
            "a path of {steps} steps, with max_steps={max_steps}", steps=steps, max_steps=max_steps
        )
        errors = (GraphRecursionError, LookupError) if last else GraphRecursionError
        call = try_call(trace_of, graph, {"left": steps - 1}, max_steps, given=given, catch=errors)
        call.require(
            not isinstance(call.error, GraphRecursionError),
            tr("Catch `GraphRecursionError`, and return `None`."),
        )
        call.require(
            graph.starts == 1, tr("Run the graph only once. In production each run costs money.")
        )
        return call

    attempt(3, 9).require_result(
        ["tick", "tick", "last"], tr("Give every node that ran, in order.")
    )
    for steps in [2, 40]:
        attempt(steps, steps - 1).require_result(
            None, tr("A path longer than `max_steps` must give `None`.")
        )
        attempt(steps, steps).require_result(
            ["tick"] * (steps - 1) + ["last"],
            tr("A path of n steps needs a `recursion_limit` of n + 1."),
        )
    given = tr("a path of 2 steps that pauses in the last, with max_steps=9")
    attempt(2, 9, given, last=lambda state: interrupt("Go?")).require_result(
        ["tick"], tr("A pause arrives under the key `__interrupt__`, which is not a node.")
    )
    given = tr("a path of 2 steps that raises in the last, with max_steps=9")
    broken = attempt(2, 9, given, last=lambda state: state["missing"])
    broken.require(
        broken.error, tr("Catch only `GraphRecursionError`, and not a node's own error.")
    )

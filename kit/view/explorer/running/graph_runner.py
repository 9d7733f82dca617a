"""Run a graph of the kit and a graph of LangGraph in the same way."""

from collections.abc import Mapping
from typing import Any, Protocol

from kit.engine.graph import CompiledGraph
from kit.engine.tracing import watched
from kit.record.run import Run
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.rules.state import StateClass
from kit.runners.lookup import is_langgraph


class GraphRunner(Protocol):
    """What an explorer needs of a graph."""

    wiring: Wiring
    has_users_thread: bool  # Do its runs go into a thread of the user's checkpointer?

    @property
    def input_class(self) -> StateClass | None: ...

    @property
    def max_steps(self) -> int: ...

    def run(self, input: Any, max_steps: int, after: Run | None) -> Run:
        """Run one turn. `after` is the run of the turn before it."""


class KitRunner:
    """Runs a graph of the kit. If `watch` is true, its runs record what each decision read."""

    has_users_thread = False

    def __init__(self, graph: CompiledGraph, *, watch: bool) -> None:
        self.program = graph.program
        self.wiring = graph.program.wiring
        self.input_class = graph.program.state_class
        self.max_steps = graph.max_steps
        self._graph = watched(graph) if watch else graph

    def run(self, input: Values, max_steps: int, after: Run | None) -> Run:
        if after:  # The kit has no threads, so the earlier state becomes a part of the input.
            input = self.input_class.merge(after.state, [("the input", input)])
        return self._graph.run(input, max_steps=max_steps)


def runner_for(
    graph: object, config: Mapping[str, Any] | None, context: Any, *, watch: bool
) -> GraphRunner:
    if is_langgraph(graph):
        from kit.runners.langgraph.runner import LangGraphRunner

        return LangGraphRunner(graph, config, context)
    if not isinstance(graph, CompiledGraph):
        raise TypeError(
            f"The function given to explore returned a {type(graph).__name__}. "
            "It must return a compiled graph: builder.compile()."
        )
    if config is not None or context is not None:
        raise TypeError(
            "config and context are for a graph of LangGraph, and this is a graph of the kit. "
            "Leave them out. To set the step limit, pass max_steps."
        )
    return KitRunner(graph, watch=watch)


def saved_runs(graph: Any) -> list[Run]:
    """The turns that the user's thread has so far. A private or a new thread has none."""
    return graph.read_thread() if graph.has_users_thread and graph.thread_exists() else []

"""The runner for a graph of the kit's own engine."""

from collections.abc import Iterator
from typing import Any

from kit.engine.context import Limit
from kit.engine.graph import CompiledGraph
from kit.engine.tracing import watched
from kit.record.code import code_object
from kit.record.run import Run
from kit.record.wiring import Wiring
from kit.runners.frameworks import KIT
from kit.runners.runner import Settings
from kit.text.limits import require_count
from kit.text.names import START
from kit.text.translation import tr


class KitRunner:
    """Implements `Runner`. The engine writes the record itself, so little is left to do."""

    framework = KIT
    has_thread = writes_to_thread = False

    def __init__(self, graph: CompiledGraph, settings: Settings) -> None:
        config = dict(settings.config or {})
        self._limit, self.max_steps = None, graph.max_steps
        if "recursion_limit" in config:
            steps = require_count("recursion_limit", config.pop("recursion_limit"))
            self._limit, self.max_steps = Limit(steps, is_recursion_limit=True), max(steps - 1, 1)
        if config or settings.context is not None:
            raise TypeError(
                tr(
                    "config and context are for a graph of LangGraph, and this is a graph of the "
                    "kit. Leave them out. To set the step limit, pass max_steps."
                )
            )
        self.wiring = self.describe(graph)
        self.input_class = graph.program.state_class
        self._program = graph.program
        self._graph = watched(graph) if settings.needs_reasons else graph

    @staticmethod
    def describe(graph: CompiledGraph) -> Wiring:
        return graph.program.wiring

    def run(self, input: Any, max_steps: int | None = None, after: Run | None = None) -> Run:
        if after:  # The kit has no threads, so the earlier state becomes a part of the input.
            input = self.input_class.merge(after.state, [(START, input)])
        if max_steps is None and self._limit:
            return self._graph.run_within(self._limit, input)
        return self._graph.run(input, max_steps=self.max_steps if max_steps is None else max_steps)

    def saved_turns(self, *, required: bool = False) -> list[Run]:
        return []

    def thresholds(self, key: str) -> Iterator[float]:
        """The numbers in the routing code that mentions the key."""
        for action in self._program.actions.values():
            deciders: list[Any] = [router.call for router in action.routers]
            for decider in deciders + [action.call] * (action.node.gotos is not None):
                code = code_object(decider)
                if code and key in (*code.co_names, *code.co_consts):
                    named = map(getattr(decider, "__globals__", {}).get, code.co_names)
                    found: list[Any] = [*code.co_consts, *named]
                    yield from (each for each in found if type(each) in (int, float))

"""Every plain graph that a lesson runs gives the same state on LangGraph.

A lesson's cells run twice, side by side: as they stand, and with LangGraph's names behind
`from kit import ...`. Each input that the first pass gives a graph then goes to both.
"""

import builtins
from collections import deque
from contextlib import suppress
from copy import deepcopy
from functools import wraps
from types import SimpleNamespace
from typing import TypedDict

import pytest
from langgraph.managed import RemainingSteps

import kit
from kit.catalog.folders import BUNDLED, lesson_files
from kit.course.notebooks import code_cells, read_notebook
from kit.engine.graph import CompiledGraph
from tests.conformance.engines import langgraph_names

# These run only the blocks and the examples, which have a porting table and tests of their own.
NO_PLAIN_GRAPH = {"10_workflow_blocks"}
# From lesson 14 on, the lessons run on LangGraph itself, so there is nothing to compare.
ON_THE_KIT = [lesson for lesson in lesson_files(BUNDLED) if lesson.stem < "14"]


class Twins:
    """The graphs of one lesson, on both engines."""

    def __init__(self):
        self.unpaired = deque()  # The kit's graphs, until the second pass has built their twins.
        self.builders = deque()  # The same for the functions that explorers build graphs with.
        self.asked = []
        self.on_kit = self.namespace(StateGraph=self.kit_builder(), explore=self.explore)
        self.on_langgraph = self.namespace(
            StateGraph=self.langgraph_builder(),
            explore=self.pair_builder,
            Command=langgraph_names.Command,
            Send=langgraph_names.Send,
            interrupt=langgraph_names.interrupt,
            add_messages=langgraph_names.add_messages,
        )
        self.building = False

    def namespace(self, **changed):
        names = {name: getattr(kit, name) for name in kit.__all__}
        module = SimpleNamespace(**names | changed | {"quiz": lambda *_, **__: None})

        def importer(name, *rest):
            return module if name == "kit" else __import__(name, *rest)

        return {"__name__": "__main__", "__builtins__": vars(builtins) | {"__import__": importer}}

    def kit_builder(twins):
        class Noting(CompiledGraph):
            def run(self, input, **options):
                run = super().run(input, **options)
                twins.asked.append((self.pair, deepcopy(input), run.max_steps + 1))
                return run

            def _start(self, input, config):
                limit = (config or {}).get("recursion_limit", 25)
                twins.asked.append((self.pair, deepcopy(input), limit))
                return super()._start(input, config)

        class Builder(kit.StateGraph):
            def compile(self):
                plain = super().compile()
                graph = Noting(plain.program)
                graph.pair = SimpleNamespace(kit=plain)
                if not twins.building:
                    twins.unpaired.append(graph)
                return graph

        return Builder

    def langgraph_builder(twins):
        class Builder(langgraph_names.StateGraph):
            def add_node(self, node, action=None, **options):
                action = action.pair.langgraph if hasattr(action, "pair") else action
                return super().add_node(node, action, **options)

            def compile(self):
                ported = super().compile()
                if twins.building:
                    return ported
                twin = twins.unpaired.popleft()
                twin.pair.langgraph = ported
                return twin  # The rest of the cell may call `run` or `draw`.

        return Builder

    def explore(self, subject, *inputs, **options):
        if isinstance(subject, CompiledGraph):
            return kit.explore(subject, *inputs, **options)
        other = SimpleNamespace()
        self.builders.append(other)

        @wraps(subject)
        def build(*arguments, **settings):
            graph = self.built(subject, arguments, settings)
            if hasattr(graph, "pair"):
                graph.pair.build = lambda: self.built(other.build, arguments, settings)
            return graph

        return kit.explore(build, *inputs, **options)

    def pair_builder(self, subject, *_, **__):
        if not isinstance(subject, CompiledGraph):
            self.builders.popleft().build = subject

    def built(self, build, arguments, settings):
        self.building = True
        try:
            return build(*arguments, **settings)
        finally:
            self.building = False

    def compare(self, seen):
        """Give both engines each input noted so far that is not in `seen`."""
        asked, self.asked = self.asked, []
        for pair, given, limit in asked:
            if (key := (pair.kit, repr(given), limit)) not in seen:
                seen.add(key)
                ported = pair.langgraph if hasattr(pair, "langgraph") else pair.build()
                assert result(ported, given, limit) == result(pair.kit, given, limit), given


def result(graph, given, limit):
    try:
        return plain(graph.invoke(deepcopy(given), {"recursion_limit": limit}))
    except Exception as error:
        return type(error).__name__


def plain(value):
    """What lessons read of a state: the same on both engines, unlike its classes."""
    if hasattr(value, "content") and (hasattr(value, "type") or hasattr(value, "role")):
        calls = getattr(value, "tool_calls", [])
        return value.content, [(call["name"], call["args"]) for call in calls]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if type(value).__name__ == "Interrupt":
        return value.value
    return plain(vars(value)) if hasattr(value, "model_dump") else value


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ON_THE_KIT, ids=lambda lesson: lesson.stem)
def test_a_lesson_s_graphs_give_the_same_states_on_langgraph(lesson, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    twins, seen = Twins(), set()
    for cell in code_cells(read_notebook(lesson)):
        if not cell.source.startswith("%%exercise"):
            lines = [line for line in cell.source.splitlines() if not line.startswith("%")]
            # The result of a prediction may be an error. `kit verify` checks that it is meant.
            allowed = [Exception] if cell.source.startswith("%%predict") else []
            for namespace in (twins.on_kit, twins.on_langgraph):
                with suppress(*allowed):
                    exec("\n".join(lines), namespace)
            twins.compare(seen)
    assert not twins.unpaired
    assert bool(seen) == (lesson.stem not in NO_PLAIN_GRAPH)


def test_langgraph_s_default_limit_is_the_one_that_the_lesson_on_loops_gives():
    class Steps(TypedDict):
        left: RemainingSteps
        limit: int

    builder = langgraph_names.StateGraph(Steps)
    builder.add_node("first", lambda state: {"limit": state["left"] + 1})
    graph = builder.add_edge(kit.START, "first").compile()
    assert graph.invoke({"limit": 0}, {"recursion_limit": 8}) == {"limit": 8}
    limit = graph.invoke({"limit": 0})["limit"]

    [lesson] = [lesson for lesson in ON_THE_KIT if lesson.stem == "04_loops_and_limits"]
    assert f"it is {limit:,}." in read_notebook(lesson).cells[-1].source

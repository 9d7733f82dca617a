"""For checks: take from the learner's answer the names that the exercise asks for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kit.engine.builder import StateGraph
from kit.engine.graph import CompiledGraph
from kit.grading.cases import Case, try_call
from kit.grading.causes import Cause
from kit.text.names import join_names


class Answer:
    """Each method returns what is asked for, or fails the answer and says what is wrong."""

    def __init__(self, namespace: Mapping[str, Any], *, on_langgraph: bool = False) -> None:
        self._namespace = namespace
        self._on_langgraph = on_langgraph

    def value(self, name: str, kind: type = object) -> Any:
        """Whatever the answer calls `name`, which must be an instance of `kind`."""
        if name not in self._namespace:
            Case().fail(Cause("missing_name", {"name": name}))
        value = self._namespace[name]
        if not isinstance(value, kind):
            types = {"expected": kind.__name__, "found": _kind_of(value)}
            Case().fail(Cause("wrong_type", {"name": name, **types}))
        return value

    def function(self, name: str) -> Callable[..., Any]:
        function: Callable[..., Any] = self.value(name)
        if not callable(function):
            Case().fail(Cause("not_a_function", {"name": name, "found": _kind_of(function)}))
        return function

    def graph(self, name: str = "graph", *, nodes: Sequence[str] = ()) -> Any:
        """A compiled graph that has at least these `nodes`."""
        return self._compiled(self.value(name), f"`{name}`", nodes)

    def build(self, *arguments: Any, name: str = "build", nodes: Sequence[str] = ()) -> Any:
        """The compiled graph that the learner's function makes of these arguments."""
        graph = try_call(self.function(name), *arguments).result
        return self._compiled(graph, f"What `{name}` returns", nodes)

    def _compiled(self, graph: Any, what: str, nodes: Sequence[str]) -> Any:
        from_langgraph = type(graph).__module__.startswith("langgraph.")
        if isinstance(graph, StateGraph) or (from_langgraph and hasattr(graph, "compile")):
            Case().fail(Cause("not_compiled", {"what": what}))
        if self._on_langgraph and from_langgraph:
            names = graph.nodes
        elif not self._on_langgraph and isinstance(graph, CompiledGraph):
            names = graph.wiring.names
        elif from_langgraph:
            Case().fail(Cause("langgraph_graph", {"what": what}))
        elif isinstance(graph, CompiledGraph):
            Case().fail(Cause("kit_graph", {"what": what}))
        else:
            Case().fail(Cause("not_a_graph", {"what": what, "found": _kind_of(graph)}))
        if missing := [node for node in nodes if node not in names]:
            Case().fail(Cause("missing_nodes", {"nodes": join_names(missing, "or")}))
        return graph


def _kind_of(value: object) -> str:
    return "None" if value is None else type(value).__name__

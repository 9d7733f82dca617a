"""For checks: take from the learner's answer the names that the exercise asks for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from kit.grading.cases import Case, try_call
from kit.grading.causes import Cause
from kit.runners.frameworks import build_method_of, framework_needing, framework_of
from kit.text.names import join_names


class Answer:
    """Each method returns what is asked for, or fails the answer and says what is wrong."""

    def __init__(self, namespace: Mapping[str, Any], needs: Sequence[str] = ()) -> None:
        self._namespace = namespace
        self._framework = framework_needing(needs)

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
        return self._compiled(self.value(name), {"variable": name}, nodes)

    def build(self, *arguments: Any, name: str = "build", nodes: Sequence[str] = ()) -> Any:
        """The compiled graph that the learner's function makes of these arguments."""
        graph = try_call(self.function(name), *arguments).result
        return self._compiled(graph, {"function": name}, nodes)

    def _compiled(self, graph: Any, origin: dict[str, str], nodes: Sequence[str]) -> Any:
        if method := build_method_of(graph):
            values = {**origin, "builder": _kind_of(graph), "method": method}
            Case().fail(Cause("not_compiled", values))
        found, wanted = framework_of(graph), self._framework
        if found is None:
            Case().fail(Cause("not_a_graph", {**origin, "found": _kind_of(graph)}))
        if found is not wanted:
            values = {**origin, "found": found.name, "module": wanted.module}
            Case().fail(Cause("other_framework", values))
        names = found.describe(graph).names
        if missing := [node for node in nodes if node not in names]:
            Case().fail(Cause("missing_nodes", {"nodes": join_names(missing, "or")}))
        return graph


def _kind_of(value: object) -> str:
    return "None" if value is None else type(value).__name__

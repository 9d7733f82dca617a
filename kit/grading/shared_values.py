"""For checks: refuse a graph that keeps a run's values outside its state, where runs share them."""

from collections.abc import Mapping
from typing import Any

from kit.engine.context import Limit, RunContext
from kit.engine.graph import CompiledGraph
from kit.engine.loop import Execution
from kit.grading.cases import Case, format_for_verdict
from kit.text.translation import tr


def require_separate_runs(
    graph: CompiledGraph, input: Any, expected: Mapping[str, Any], *, other: Any, cause: str
) -> None:
    """Fail unless `input` gives these values, with a whole run of `other` after each of its steps.

    The other runs overwrite whatever the graph keeps in a global variable or in a closure.
    """
    execution = Execution.start(RunContext(graph.program, Limit(graph.max_steps)), input)
    for _ in execution.steps():
        graph.run(other)
    state = execution.record().state

    first, second = map(format_for_verdict, [input, other])
    case = Case(tr("{input}, at the same time as {other}", input=first, other=second))
    for key, value in expected.items():
        case.require_equal(key, state.get(key), value, cause)

"""Build and run an explorer's graph for the current values of its inputs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kit.engine.graph import CompiledGraph
from kit.engine.tracing import watched
from kit.record.notes import ModelCall
from kit.record.run import Run
from kit.record.stored import Values
from kit.text.errors import format_error
from kit.text.values import one_line
from kit.view.picture.nested_steps import flatten_steps
from kit.view.picture.result_line import ResultLine, describe_result

Build = Callable[..., CompiledGraph]

SLOW_SECONDS = 0.5  # Seconds. A run that takes longer cannot follow a slider.


class RunOrRefusal(NamedTuple):
    """A run and its result line. If no run could start, the line says why and `run` is None."""

    result: ResultLine
    run: Run | None = None

    @property
    def seconds(self) -> float:
        return self.run.history[-1].ended if self.run else 0

    @property
    def called_a_model(self) -> bool:
        nested_steps = flatten_steps(self.run) if self.run else ()
        return any(task.noted(ModelCall) for each in nested_steps for task in each.step.tasks)


class GraphSource:
    """Builds the graph from some inputs, and runs it on the others. `graph` is the latest."""

    graph: CompiledGraph

    def __init__(
        self, build: Build, parameters: Sequence[str], results: Sequence[str], *, watch: bool
    ) -> None:
        self._build = build
        self._parameters = parameters
        self._results = results
        self._watch = watch
        self._arguments: Values | None = None

    def build(self, values: Values) -> CompiledGraph:
        """Return the graph for these inputs. It is built again only if an argument changed."""
        arguments = {name: values[name] for name in self._parameters if name in values}
        if arguments != self._arguments:
            graph = self._build(**arguments)
            if not isinstance(graph, CompiledGraph):
                raise TypeError(
                    f"The function given to explore returned a {type(graph).__name__}. "
                    "It must return a compiled graph: builder.compile()."
                )
            self.graph, self._runnable = graph, watched(graph) if self._watch else graph
            self._arguments = arguments
        return self.graph

    def run(self, values: Values) -> RunOrRefusal:
        """Build the graph and run it. An error in either is described in the result line."""
        try:
            graph = self.build(values)
        except Exception as error:
            outcome = "refused" if isinstance(error, ValueError) else "failed"
            return RunOrRefusal(
                ResultLine(outcome, facts=("not built",), detail=format_error(error))
            )
        given = {key: value for key, value in values.items() if key in graph.wiring.schema.hints}
        return self.try_run(lambda: self._runnable.run(given, max_steps=values["max_steps"]))

    def route_of(self, run_or_refusal: RunOrRefusal) -> str:
        """Name a run's route for the map. Numbers are left out, or every cell would differ."""
        if run_or_refusal.run is None:
            return run_or_refusal.result.line
        if run_or_refusal.run.outcome == "step_limit":
            return "step_limit"
        state = run_or_refusal.run.state
        keys = [key for key in self._results if type(state.get(key)) not in (int, float)]
        return describe_result(run_or_refusal.run, keys).line

    def try_run(self, start: Callable[[], Run]) -> RunOrRefusal:
        """Call `start`, which starts, resumes or forks a run, and describe what happened."""
        try:
            run = start()
        except ValueError as refusal:
            return RunOrRefusal(
                ResultLine("refused", facts=("refused",), detail=one_line(str(refusal), 500))
            )
        except SystemExit:
            detail = "A node called sys.exit(). To stop a run, go to END."
            return RunOrRefusal(ResultLine("failed", facts=("failed",), detail=detail))
        return RunOrRefusal(describe_result(run, self._results), run)

"""What an explorer runs: a graph, or a function that builds one from some of the inputs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kit.diagnosis.watch import watched
from kit.engine.graph import CompiledGraph
from kit.engine.record import Run
from kit.engine.schema import Values
from kit.text.errors import format_error
from kit.text.values import one_line
from kit.view.picture.nested_steps import moments_of
from kit.view.picture.result_line import Result, result_of

Build = Callable[..., CompiledGraph]

SLOW = 0.5  # Seconds. A run that takes longer cannot follow a slider.


class Attempt(NamedTuple):
    """A run, or the reason why there is none."""

    result: Result
    run: Run | None = None

    @property
    def seconds(self) -> float:
        return self.run.history[-1].ended if self.run else 0

    @property
    def called_a_model(self) -> bool:
        moments = moments_of(self.run) if self.run else ()
        return any(task.noted("live_model") for each in moments for task in each.step.tasks)


class Subject:
    """`graph` is the one that was built last. It is built again only if an argument changes."""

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
        arguments = {name: values[name] for name in self._parameters if name in values}
        if arguments != self._arguments:
            graph = self._build(**arguments)
            if not isinstance(graph, CompiledGraph):
                raise TypeError(
                    f"The function given to explore returned a {type(graph).__name__}. "
                    "It must return a compiled graph: builder.compile()."
                )
            self.graph = watched(graph) if self._watch else graph
            self._arguments = arguments
        return self.graph

    def attempt(self, values: Values) -> Attempt:
        try:
            graph = self.build(values)
        except Exception as error:
            outcome = "refused" if isinstance(error, ValueError) else "failed"
            return Attempt(Result(outcome, facts=("not built",), detail=format_error(error)))
        given = {key: value for key, value in values.items() if key in graph.wiring.schema.hints}
        return self.outcome_of(lambda: graph.run(given, max_steps=values["max_steps"]))

    def route_of(self, attempt: Attempt) -> str:
        """The result line without what would give each cell of a map a colour of its own."""
        if attempt.run is None:
            return attempt.result.line
        if attempt.run.outcome == "step_limit":
            return "step_limit"
        state = attempt.run.state
        words = [key for key in self._results if type(state.get(key)) not in (int, float)]
        return result_of(attempt.run, words).line

    def outcome_of(self, start: Callable[[], Run]) -> Attempt:
        """Start, resume or fork a run, and put whatever comes of it in words."""
        try:
            run = start()
        except ValueError as refusal:
            return Attempt(
                Result("refused", facts=("refused",), detail=one_line(str(refusal), 500))
            )
        except SystemExit:
            detail = "A node called sys.exit(). To stop a run, go to END."
            return Attempt(Result("failed", facts=("failed",), detail=detail))
        return Attempt(result_of(run, self._results), run)

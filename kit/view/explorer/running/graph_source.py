"""Build and run an explorer's graph for the current values of its inputs."""

from collections.abc import Callable, Sequence
from typing import Any

from kit.record.run import Run
from kit.record.snapshot import snapshot
from kit.record.stored import Values
from kit.runners.runner import Runner
from kit.text.errors import format_error
from kit.text.translation import tr
from kit.text.values import one_line
from kit.view.explorer.inputs.inputs import WHOLE_INPUT
from kit.view.explorer.running.watchdog import RanTooLong, time_limit
from kit.view.page.turn import Turn
from kit.view.picture.result_line import ResultLine, describe_result


class GraphSource:
    """Builds the graph from some inputs, and runs it on the others. `runner` is the latest."""

    runner: Runner

    def __init__(
        self, build: Callable[..., Runner], parameters: Sequence[str], results: Sequence[str]
    ) -> None:
        self.results = results
        self._build = build
        self._parameters = parameters
        self._arguments: Values | None = None

    def build(self, values: Values) -> Runner:
        """The runner for these inputs. The graph is built again only if an argument changed."""
        arguments = {name: values[name] for name in self._parameters if name in values}
        if arguments != self._arguments:
            with time_limit():
                self.runner = self._build(**arguments)
            self._arguments = arguments
        return self.runner

    def run(self, values: Values, keys: Values | None = None, after: Run | None = None) -> Turn:
        """Build the graph and run it. An error in either is described in the result line.

        The input is taken from `values`, or from `keys` if given. `after` is the turn before.
        """
        try:
            runner = self.build(values)
        except Exception as error:
            outcome = "refused" if isinstance(error, ValueError) else "failed"
            return Turn(ResultLine(outcome, facts=(tr("not built"),), detail=format_error(error)))
        # It is a copy, since a node could change the next run's input.
        given = snapshot(_input_for(runner, values if keys is None else keys))
        limit = values.get("max_steps", runner.max_steps)
        return try_run(lambda: runner.run(given, limit, after), self.results)


def try_run(start: Callable[[], Run], results: Sequence[str]) -> Turn:
    """Call `start`, which starts, resumes or forks a run, and describe what happened."""
    try:
        with time_limit():
            run = start()
    except RanTooLong as stop:
        return Turn(ResultLine("failed", facts=("stopped",), detail=str(stop)))
    except ValueError as refusal:
        return Turn(
            ResultLine("refused", facts=(tr("refused"),), detail=one_line(str(refusal), 500))
        )
    except SystemExit:
        detail = tr("A node called sys.exit(). To stop a run, go to END.")
        return Turn(ResultLine("failed", facts=("failed",), detail=detail))
    return Turn(describe_result(run, results), run)


def _input_for(runner: Runner, values: Values) -> Any:
    if runner.input_class:
        return {key: value for key, value in values.items() if key in runner.input_class.hints}
    whole = values[WHOLE_INPUT]
    if type(whole) is not dict:
        return values.get("input", whole)
    return whole | {key: values[key] for key in whole if key in values and key != "max_steps"}

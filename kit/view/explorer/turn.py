"""What an explorer shows at one time: a run, or the reason why there is none."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kit.record.notes import ModelCall
from kit.record.run import Run
from kit.text.values import one_line
from kit.view.explorer.watchdog import RanTooLong, time_limit
from kit.view.picture.nested_steps import flatten_steps
from kit.view.picture.result_line import ResultLine, describe_result


class Turn(NamedTuple):
    """A run and its result line. If no run could start, the line says why and `run` is None."""

    result: ResultLine
    run: Run | None = None
    paused: "Turn | None" = None  # The paused turn that this one continues.
    answer: object = None  # What that pause was given.

    @property
    def seconds(self) -> float:
        return self.run.history[-1].ended if self.run else 0

    @property
    def called_a_model(self) -> bool:
        nested_steps = flatten_steps(self.run) if self.run else ()
        return any(task.noted(ModelCall) for each in nested_steps for task in each.step.tasks)


def try_run(start: Callable[[], Run], results: Sequence[str]) -> Turn:
    """Call `start`, which starts, resumes or forks a run, and describe what happened."""
    try:
        with time_limit():
            run = start()
    except RanTooLong as stop:
        return Turn(ResultLine("failed", facts=("stopped",), detail=str(stop)))
    except ValueError as refusal:
        return Turn(ResultLine("refused", facts=("refused",), detail=one_line(str(refusal), 500)))
    except SystemExit:
        detail = "A node called sys.exit(). To stop a run, go to END."
        return Turn(ResultLine("failed", facts=("failed",), detail=detail))
    return Turn(describe_result(run, results), run)

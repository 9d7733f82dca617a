"""`rerun`: the app's own nodes, routers and reducers, with every call answered from a record."""

from collections.abc import Mapping
from contextvars import copy_context
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any, Protocol

from kit.record.run import Run
from kit.record.steps import Pause
from kit.record.stored import Values, restore
from kit.reruns.active import ActiveRerun, active_rerun
from kit.reruns.diverting import follow_into_threads
from kit.reruns.network import guard_network
from kit.reruns.programs import guard_programs
from kit.reruns.values import Rebuilder
from kit.rules.running import current_task, task_of_another_engine
from kit.runners.frameworks import framework_of, not_a_graph
from kit.runners.runner import Settings
from kit.text.translation import tr


class Rerunner(Protocol):
    """Runs a graph for one rerun. It writes nothing of the user's, and calls no model or tool."""

    rebuilder: Rebuilder

    def __init__(self, graph: Any, run: Run, settings: Settings) -> None: ...

    def interrupt(self, question: Any) -> Any:
        """Ask a question in the running task, as a tool did."""

    def start(self, before: Values, input: Values, max_steps: int | None) -> Run:
        """Run a turn on the state that earlier turns had left."""

    def go_on(self, stopped: Run, pauses: list[Pause]) -> Run:
        """Send these answers together. With none, start the tasks that failed again."""

    def edit(self, paused: Run, step: int, changes: Values) -> Run:
        """Change the state after a step, and go on from there."""


def rerun(app: Any, run: Run, config: Mapping[str, Any] | None = None, context: Any = None) -> Run:
    """Run an app again on the input of a recorded run, and return the new record.

    Models, tools and pauses are answered from the record. A call that it does not hold, or a use
    of the network, gives a failed Run. A saved file has no `config` or `context`, so pass those
    if the app needs them.
    """
    if not (framework := framework_of(app)):
        raise not_a_graph(app, "rerun")
    framework.require("reruns")
    _check_run(run, framework.id)
    settings = Settings(config=config, context=context)
    rerunner: Rerunner = resolve_name(framework.rerunner)(app, run, settings)
    guard_network()
    guard_programs()
    follow_into_threads()
    return copy_context().run(_play, rerunner, run)


def _play(rerunner: Rerunner, run: Run) -> Run:
    """Do what the user of the recorded run did: send the input, and go on after each stop."""
    rebuild = rerunner.rebuilder.rebuild
    before, input = rebuild(restore(run.before)), rebuild(run.input)
    unused = [
        replace(each, answer=rebuild(each.answer), update=rebuild(each.update))
        for each in run.pauses
    ]
    active = ActiveRerun(run, rerunner.rebuilder, rerunner.interrupt)
    active_rerun.set(active)
    current_task.set(None)
    task_of_another_engine.set(None)
    try:
        again = rerunner.start(before, input, _step_limit(run))
        while not active.failure:
            step = sum(each.applied for each in again.history) - 1
            if again.outcome == "paused" and (edits := _edits_to_make(run, again, step)):
                again = rerunner.edit(again, step, rebuild(edits))
            elif again.outcome == "paused" and (pauses := _take_answers(unused, again)):
                again = rerunner.go_on(again, pauses)
            elif again.outcome == "failed" and _was_tried_again(run, again):
                again = rerunner.go_on(again, [])
            else:
                break
    finally:
        active.is_over = True
    if active.failure:  # Also if the app caught even this, or met it in another thread.
        again = replace(again, outcome="failed", failure=active.failure)
    return replace(again, continuation=None)  # To go on from it would make real calls.


def _step_limit(run: Run) -> int | None:
    """The limit that the run had, or None if the record does not show one."""
    if "limit" not in run.observed:
        return max(len(run.steps), 1) if run.outcome == "step_limit" else None
    was_set = run.outcome == "step_limit" or run.max_steps > len(run.history)
    return run.max_steps if was_set else None


def _take_answers(unused: list[Pause], paused: Run) -> list[Pause]:
    """The next answer for a node that is waiting, with those that were sent together with it."""
    waiting = {task.node for task in paused.history[-1].tasks if task.pause}
    for first, pause in enumerate(unused):
        if pause.node in waiting or (pause.node is None and not waiting):
            end = first + 1
            while end < len(unused) and unused[end].is_sent_with_previous:
                end += 1
            taken = unused[first:end]
            del unused[first:end]
            return taken
    return []


def _edits_to_make(run: Run, again: Run, step: int) -> Values | None:
    """What the user changed in the state while the recorded run waited after this step."""
    if 0 <= step < len(run.history) and run.history[step].nodes == again.history[step].nodes:
        return None if again.history[step].edits else run.history[step].edits
    return None


def _was_tried_again(run: Run, failed: Run) -> bool:
    """Did the recorded run go on after the same failure?"""
    number = len(failed.history) - 1
    if number >= len(run.history) or run.history[number].nodes != failed.history[number].nodes:
        return False
    for old, new in zip(run.history[number].tasks, failed.history[number].tasks, strict=True):
        same_attempt = old.earlier[len(new.earlier) : len(new.attempts)]
        if new.failure and same_attempt and same_attempt[0].failure:
            return True
    return False


def _check_run(run: object, framework: str) -> None:
    if not isinstance(run, Run):
        raise TypeError(
            tr(
                "rerun takes a Run after the app, not a {kind}. Pass what observe or load_run "
                "returned, or one turn of read_thread.",
                kind=type(run).__name__,
            )
        )
    if run.framework != framework:
        raise ValueError(
            tr(
                "This run was made on the framework {recorded!r}, and the app is built on "
                "{framework!r}. Pass the app that made the run.",
                recorded=run.framework,
                framework=framework,
            )
        )
    if "steps" not in run.observed:
        raise ValueError(
            tr(
                "This run cannot be rerun, because its first steps and its input were not stored. "
                "Run the app with observe, and rerun that run."
            )
        )
    if "before" not in run.observed and _has_earlier_state(run):
        raise ValueError(
            tr(
                "This run cannot be rerun, because it went on from an earlier turn, and does not "
                "hold the state that that turn left. Record it again with observe."
            )
        )
    waited_after = {pause.step - 1 for pause in run.pauses}
    for number, step in enumerate(run.history):
        if step.edits and number not in waited_after:
            raise ValueError(
                tr(
                    "This run cannot be rerun, because its state was edited after step {step}, "
                    "where it was not paused. Rerun the run from before the edit.",
                    step=number,
                )
            )


def _has_earlier_state(run: Run) -> bool:
    """Does the first step hold a key that the input did not give, or more items than it gave?"""
    given = run.input
    for key, value in restore(run.history[0].changes).items():
        written = given.get(key, [])
        if isinstance(value, list) and isinstance(written, list) and len(value) > len(written):
            return True
        if key not in given and key not in run.wiring.schema.reducers:
            return True
    return False

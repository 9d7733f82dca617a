"""Prepare a fork of a LangGraph run: the updates that LangGraph needs, and the edited record."""

from dataclasses import is_dataclass, replace
from typing import Any

from langgraph import types
from langgraph.graph import add_messages
from langgraph.runtime import Runtime

from kit.record.code import name_of
from kit.record.run import Run
from kit.record.snapshot import is_model, snapshot
from kit.record.steps import Send, Task
from kit.record.stored import Values, peek
from kit.runners.langgraph.ending import left_waiting
from kit.runners.langgraph.task_log import TaskLog
from kit.runners.langgraph.writes import edges_of, is_error_edge


def with_messages(app: Any, changes: Values) -> Values:
    """A fork sets a key without its reducer, which would have made messages of dicts and pairs."""
    return {
        key: add_messages([], new) if _holds_messages(app.channels[key]) else new
        for key, new in changes.items()
    }


def _holds_messages(channel: Any) -> bool:
    name = name_of(getattr(channel, "operator", None) or getattr(channel, "reducer", channel))
    return any(part in name for part in ("add_messages", "messages_delta", "TranscriptChannel"))


def updates_for(run: Run, number: int, changes: Values) -> list[list[types.StateUpdate]]:
    """The argument of `bulk_update_state` that sets the keys and takes a step's edges again.

    An update in the name of a node follows its edges and asks its routers. A `goto` is repeated.
    """
    reducers = run.wiring.schema.reducers
    edits = {key: types.Overwrite(new) if key in reducers else new for key, new in changes.items()}
    gotos: dict[str, list[Any]] = {}
    for task in run.history[number].tasks:
        if not any(map(is_error_edge, task.edges)):
            gotos.setdefault(task.node, []).extend(_goto_of(task))
    routed = [name for name in gotos if run.wiring.nodes[name].routers]

    # A router sees only its own node's update. If several must see the edits, those go first.
    is_apart = len(routed) > 1
    editor = (routed or list(gotos))[0]
    step = []
    for name, goto in gotos.items():
        update = edits if name == editor and not is_apart else {}
        command: Any = types.Command(update=update, goto=goto)
        step.append(types.StateUpdate(command, name))
    return [[types.StateUpdate(edits, editor)], step] if is_apart else [step]


def edited(run: Run, number: int, changes: Values, asked_again: dict[str, TaskLog]) -> Run:
    """The run up to a step, with the changes and with the new answers of that step's routers."""
    step, logs = run.history[number], dict(asked_again)
    tasks = tuple(_rerouted(task, logs.pop(task.node, None), run) for task in step.tasks)
    edits = snapshot(changes)
    history = (*run.history[:number], step._replace(tasks=tasks, validated=None).edited(edits))
    values = run.stored_state(number) | edits
    state = {key: peek(values[key]) for key in run.wiring.schema.hints if key in values}
    return replace(
        run,
        history=history,
        outcome="finished",
        failure=None,
        pauses=tuple(pause for pause in run.pauses if pause.step <= number),
        last_state=run.defaults | state,
        **left_waiting(run.wiring, history),
    )


def without_last_step(run: Run) -> Run:
    """The run as it was before the step in which it stopped, if it stopped in one."""
    history = tuple(step for step in run.history if step.applied)
    return replace(run, history=history, failure=None, **left_waiting(run.wiring, history))


def _goto_of(task: Task) -> list[Any]:
    goto: list[Any] = []
    for router, answers, edges in task.decisions:
        for answer in (answers or [edge.target for edge in edges]) if router is None else ():
            if isinstance(answer, Send):
                goto.append(types.Send(answer.node, snapshot(answer.arg)))
            else:
                goto.append(answer)
    return goto


def _rerouted(task: Task, log: TaskLog | None, run: Run) -> Task:
    if task.failure:
        return task
    latest = {each.router: each for each in log.decisions} if log else {}
    decisions = (*(each for each in task.decisions if each.router is None), *latest.values())
    notes = (*(note for note in task.notes if note.router is None), *(log.notes if log else ()))
    edges = edges_of(run.wiring.nodes[task.node], decisions)
    calls = tuple(call for call in task.calls if call.router is None)
    calls += log.call_log.recorded() if log else ()
    return task._replace(decisions=decisions, notes=notes, edges=edges, calls=calls)


def runtime_for_routers(app: Any, context: Any) -> Runtime[Any]:
    """The store and the context of a run. `update_state` calls the routers without them."""
    cls = app.context_schema
    if isinstance(context, dict) and cls and (is_dataclass(cls) or is_model(cls)):
        context = cls(**context)  # As `invoke` does.
    return Runtime(context=context, store=app.store)

"""Rules for a framework that passes messages. A message that nobody takes raises no error."""

from collections.abc import Iterator

from kit.diagnosis.finding import Finding
from kit.record.notes import (
    IgnoredResult,
    JoinedOldMessages,
    NotAwaited,
    Overwrote,
    SharedMessageChanged,
)
from kit.record.run import Run
from kit.record.sent_messages import SentMessage
from kit.record.steps import Task
from kit.record.wiring import Wiring
from kit.text.names import join_names, join_words
from kit.text.values import format_value

_WORDS_FOR_NO = {"no", "n", "false", "0", "none", "reject", "rejected", "deny", "denied"}


def hidden_cases(wiring: Wiring, runs: list[Run]) -> Iterator[Finding]:
    """A switch has its Default under the key None."""
    for node in wiring.nodes.values():
        for keys, edges in ((list(r.paths), list(r.paths.values())) for r in node.routers):
            if None in keys[:-1]:
                hidden = join_names(edge.target for edge in edges[keys.index(None) + 1 :])
                yield Finding.of("default_hides_case", node.name, targets=hidden)


def lost_messages(run: Run) -> Iterator[Finding]:
    for step, task in _tasks(run):
        for message in task.messages:
            yield from _wrong_types(run, step, task, message)
            if message.is_lost and (found := _why_lost(run, step, task, message)):
                id, values = found
                yield Finding.of(id, task.node, step=step, type=message.type_name, **values)


def _wrong_types(run: Run, step: int, task: Task, message: SentMessage) -> Iterator[Finding]:
    """Plain edges may sort messages by their types. An edge that was chosen must take it."""
    refusing = message.edges("wrong_type")
    if not message.is_lost or message.edges("condition_false"):
        routers = {each.router for each in message.answers}
        asked = [r.paths for r in run.wiring.nodes[task.node].routers if r.name in routers]
        refusing = [edge for edge in refusing if any(edge in paths.values() for paths in asked)]
    for edge in refusing:
        id = "message_dropped.fan_in" if edge.kind == "barrier" else "message_dropped.type"
        takes = join_words(run.wiring.nodes[edge.target].takes, "or")
        yield Finding.of(
            id, task.node, step=step, type=message.type_name, target=edge.target, takes=takes
        )


def _why_lost(
    run: Run, step: int, task: Task, message: SentMessage
) -> tuple[str, dict[str, str]] | None:
    node, targets = run.wiring.nodes[task.node], [each.edge.target for each in message.deliveries]
    if not targets:
        if node.is_agent:  # The last agent of every workflow sends its reply on.
            return None
        if _has_output(task):
            return "message_unused.no_edge", {}
        return "message_dropped.sub_workflow" if node.subgraph else "message_dropped.no_edge", {}
    if message.target and message.target not in targets:
        return "message_dropped.target_id", {"target": message.target, "known": join_names(targets)}
    is_meant = _may_be_meant(run, step, task, targets)
    if false := message.edges("condition_false"):
        id = "message_unused.conditions" if is_meant else "no_condition_held"
        return id, {"targets": join_names(edge.target for edge in false)}
    if message.edges("wrong_type"):
        return None
    if message.target:
        return "message_dropped.not_selected", {"target": message.target}
    id = "message_unused.selection" if is_meant else "empty_selection"
    return id, {"function": message.answers[0].router}


def _may_be_meant(run: Run, step: int, task: Task, targets: list[str]) -> bool:
    """A branch may end with a message that nobody takes, if the run still gives a result."""
    if run.wiring.nodes[task.node].is_agent and _has_output(task):  # As every agent has.
        ran = {each.node for number, each in _tasks(run) if number <= step}
        if ran.issuperset(targets):  # This is how a loop of agents ends.
            return True
    elif _has_output(task):
        return True
    others = (each for number, each in _tasks(run) if number >= step and each is not task)
    goes_on = any(not message.is_lost for message in task.messages)
    return goes_on or run.outcome == "paused" or any(map(_has_output, others))


def texts_from_conditions(run: Run) -> Iterator[Finding]:
    for step, task in _tasks(run):
        for answer in (each for message in task.messages for each in message.answers):
            if answer.edge and isinstance(text := answer.value, str) and text:
                is_no = text.strip(" .!\n").lower() in _WORDS_FOR_NO
                is_wrong = is_no or (text in run.wiring.nodes and text != answer.edge.target)
                yield Finding.of(
                    "condition_returned_text" if is_wrong else "text_counted_as_true",
                    task.node,
                    step=step,
                    text=format_value(text, 60),
                    target=answer.edge.target,
                )


def waiting_fan_ins(run: Run) -> Iterator[Finding]:
    for barrier, came in run.waiting.items() if run.outcome == "finished" else ():
        delivered = (e for task in run.tasks for m in task.messages for e in m.edges("delivered"))
        has_fired = any(e.kind == "barrier" and e.target == barrier.target for e in delivered)
        yield Finding.of(
            "message_unused.fan_in" if has_fired else "fan_in_never_fired",
            barrier.target,
            came=join_names(sorted(came)),
            missing=join_names(sorted(barrier.sources - came)),
        )


def faults_of_executors(run: Run) -> Iterator[Finding]:
    for step, task in _tasks(run):
        for note in task.notes:
            match note:
                case NotAwaited(method=method):
                    yield Finding.of("missing_await", task.node, step=step, method=method)
                case IgnoredResult(type_name=name):
                    yield Finding.of("result_returned", task.node, step=step, type=name)
                case Overwrote(key=key, writer=writer):
                    yield Finding.of("state_overwritten", task.node, step=step, key=key, by=writer)
                case SharedMessageChanged(others=others):
                    nodes = join_names([task.node, *others])
                    yield Finding.of("shared_message_changed", task.node, step=step, nodes=nodes)
                case JoinedOldMessages(sources=sources):
                    names = join_names(sources)
                    yield Finding.of("fan_in_joined_old_message", task.node, step=step, names=names)


def unhandled_answers(run: Run) -> Iterator[Finding]:
    for pause in run.pauses:
        if pause.node and pause.taken_by is None:
            yield Finding.of("answer_ignored.no_handler", pause.node, step=pause.step)


def superstep_limit(run: Run) -> Iterator[Finding]:
    if run.outcome == "step_limit" and run.pending and run.history[-1].applied:
        yield Finding.of("step_limit.supersteps", run.pending[0], count=run.max_steps)


def _tasks(run: Run) -> Iterator[tuple[int, Task]]:
    return ((number, task) for number, step in enumerate(run.history) for task in step.tasks)


def _has_output(task: Task) -> bool:
    return "outputs" in task.writes


RULES = [
    lost_messages,
    texts_from_conditions,
    waiting_fan_ins,
    faults_of_executors,
    unhandled_answers,
    superstep_limit,
]

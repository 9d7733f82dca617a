"""Rules on what gets lost where a subgraph or a called graph hands over to its parent."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from kit.diagnosis.agents.conversations import format_request, messages_in, quote
from kit.diagnosis.agents.timeline import Timeline, graphs_run_by
from kit.diagnosis.finding import Finding
from kit.record.notes import Handoff, SwallowedHandoff
from kit.record.snapshot import is_same
from kit.record.steps import Send, Task
from kit.record.stored import peek
from kit.text.messages import ChatMessage
from kit.text.names import END, join_items, join_names, join_words


def dropped_work(timeline: Timeline) -> Iterator[Finding]:
    """Find a reply of which a handoff brought back some results, and nothing gave the others."""
    answered = {(start.run, message.tool_call_id) for start, _, message in timeline.added}
    for _, group in groupby(timeline.added, lambda each: id(each.start)):
        added = list(group)
        start, results = added[0].start, {each.message.tool_call_id for each in added}
        calls = next((e.message.tool_calls for e in added[::-1] if e.message.tool_calls), ())
        dropped = [call for call in calls if (start.run, call.id) not in answered]
        has_handed_off = set(start.gotos) - {END} and any(call.id in results for call in calls)
        if dropped and has_handed_off and not _may_answer_later(timeline, start.gotos):
            targets, lost = join_names(start.gotos), join_words(map(format_request, dropped))
            yield start.finding("handoff_dropped_work", targets=targets, calls=lost)


def _may_answer_later(timeline: Timeline, targets: list[str]) -> bool:
    run = timeline.run
    return run.outcome == "paused" and not set(targets).isdisjoint(run.pending)


def swallowed_handoffs(timeline: Timeline) -> Iterator[Finding]:
    for start in timeline.starts:
        # A node may catch the handoff in order to return a Command of its own.
        if start.task.noted(SwallowedHandoff) and not _passes_it_on(start.gotos, start.task):
            yield start.finding("handoff_swallowed", targets=join_names(_targets(start.task)))


def _passes_it_on(gotos: list[str], task: Task) -> bool:
    chosen = {*gotos, *(edge.target for edge in task.edges)}
    return bool(task.noted(Handoff)) or chosen.issuperset(_targets(task))


def _targets(task: Task) -> list[str]:
    """Where the graphs that a task called wanted to go."""
    tasks = (each for run in graphs_run_by(task) for each in run.history[-1].tasks)
    gotos = (goto for each in tasks for note in each.noted(Handoff) for goto in note.goto)
    return [goto.node if isinstance(goto, Send) else goto for goto in gotos]


def writes_left_behind(timeline: Timeline) -> Iterator[Finding]:
    """A subgraph that leaves by a Command gives its parent only that Command's update."""
    for start in timeline.starts:
        task, inner = start.task, start.task.inner
        is_sent_on = any(edge.kind == "send" for edge in task.edges)  # A payload may carry them.
        if not inner or not start.gotos or is_sent_on or task.failure:
            continue
        writers = {key: each.node for s in inner.steps for each in s.tasks for key in each.writes}
        given, left = inner.stored_state(0), inner.stored_state(len(inner.history) - 1)
        for key, writer in writers.items():
            is_lost = key in start.run.wiring.schema.hints and key not in task.writes
            if is_lost and not is_same(peek(left.get(key)), peek(given.get(key))):
                yield start.finding("subgraph_write_lost.handoff", key=key, writer=repr(writer))
            elif key in start.writes and (
                lost := _lacking(left.get(key), given.get(key), start.after.get(key))
            ):
                message = quote(lost[0]) if lost[0].text else _requests_of(lost[0])
                yield start.finding("subgraph_write_lost.part", key=key, message=message)


def _lacking(left: Any, given: Any, kept: Any) -> list[ChatMessage]:
    """The messages that a subgraph added and its parent lacks. A copy may have another id."""
    known = [*messages_in(given), *messages_in(kept)]
    ids, contents = {each.id for each in known} - {None}, set(map(_content, known))
    added = (each for each in messages_in(left) if each.id not in ids)
    return [each for each in added if _content(each) not in contents]


def _content(message: ChatMessage) -> tuple[str, str, str]:
    return message.role, message.text, _requests_of(message)


def _requests_of(message: ChatMessage) -> str:
    return join_items(map(format_request, message.tool_calls))

"""Rules on errors that did not stop the run, and on one that does not say where it began."""

from collections.abc import Iterator, Sequence

from kit.diagnosis.agents.conversations import format_call, format_request, quote
from kit.diagnosis.agents.likeness import is_repeat
from kit.diagnosis.agents.timeline import Start, Timeline
from kit.diagnosis.finding import Finding
from kit.record.address import Address
from kit.record.calls import Call, ToolCall, nested_calls
from kit.record.failure import Failure
from kit.record.notes import Unstorable
from kit.text.messages import ChatMessage, ChatToolCall
from kit.text.values import one_line


def caught_errors(timeline: Timeline) -> Iterator[Finding]:
    """Each tool, model or graph is reported once for a node."""
    first: dict[tuple[Address, str], Finding] = {}
    for start in timeline.starts:
        has_handler = start.is_last and start.run.history[start.number].applied
        if not start.task.failure or has_handler:
            for call, failure in _failed_among(_calls_seen(start)):
                first.setdefault((start.address, call.name), _caught(start, call, failure))
    for start, asked, result in _error_results(timeline):
        values = {"call": format_request(asked), "result": quote(result)}
        first.setdefault(
            (start.address, asked.name), start.finding("error_caught.result", **values)
        )
    yield from first.values()


def _calls_seen(start: Start) -> Sequence[Call]:
    """A thread's calls are read from its messages, and those do not prove that a tool raised."""
    if "calls" in start.run.observed:
        return start.task.calls
    return [call for call in start.task.calls if not isinstance(call.output, ChatMessage)]


def _caught(start: Start, call: Call, failure: Failure) -> Finding:
    name = format_call(call.name, call.input) if call.kind == "tool" else call.name
    error = one_line(f"{failure.kind}: {failure.message}", 160).rstrip(".。 ")
    return start.finding(f"error_caught.{call.kind}", call=name, error=error)


def _failed_among(calls: Sequence[Call]) -> Iterator[tuple[Call, Failure]]:
    """Of the calls that one error rose through, only the outermost."""
    for at, call in enumerate(calls):
        if call.failure is None:
            yield from _failed_among(call.calls if isinstance(call, ToolCall) else ())
        elif not any(_is_good_retry(call, later) for later in calls[at + 1 :]):
            yield call, call.failure


def _is_good_retry(call: Call, later: Call) -> bool:
    return later.failure is None and is_repeat(call, later)


def _error_results(timeline: Timeline) -> Iterator[tuple[Start, ChatToolCall, ChatMessage]]:
    """A thread stores no call, and a call to a tool that does not exist never starts."""
    calls = (call for start in timeline.starts for call in nested_calls(_calls_seen(start)))
    known = {call.id for call in calls if isinstance(call, ToolCall) and call.failure}
    asked = {call.id: call for each in timeline.added for call in each.message.tool_calls}
    # A call that a person refused also gets such a result.
    refused = {e.message.tool_call_id for e in timeline.added if e.start.task.resumed_with}
    for start, _, result in timeline.added:
        id = result.tool_call_id
        if result.is_error and id in asked and id not in known | refused and not start.is_input:
            known.add(id)
            yield start, asked[id], result


def unstorable_values(timeline: Timeline) -> Iterator[Finding]:
    """Only the first is reported. Later nodes may just pass the value on."""
    for start in timeline.starts:
        for note in start.task.noted(Unstorable):
            yield start.finding(f"not_serialisable.{note.use}", kind=note.type_name, key=note.key)
            return

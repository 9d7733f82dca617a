"""Rules on tool calls and their results. A provider refuses a history in which they do not pair."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from kit.diagnosis.agents.conversations import (
    format_request,
    is_conversation,
    messages_in,
    newest_first,
    quote,
)
from kit.diagnosis.agents.timeline import Start, Timeline
from kit.diagnosis.finding import Finding
from kit.record.calls import ModelCall
from kit.record.stored import StoredValues
from kit.text.messages import ChatMessage, ChatToolCall
from kit.text.names import code_name

_ID_KEYS = ("id", "call_id", "tool_use_id")


class _Unpaired(NamedTuple):
    calls: list[ChatToolCall]  # They have no result.
    results: list[ChatMessage]  # They follow no call.
    late: list[ChatToolCall]  # The user spoke between each of these and its result.


def unpaired_messages(timeline: Timeline) -> Iterator[Finding]:
    """Each node is reported once, and so is each message. The rest nearly always has that cause."""
    nodes, ids = set(), set[str | None]()
    for start, (calls, results, late) in _histories_sent(timeline):
        calls, late = ([call for call in each if call.id not in ids] for each in (calls, late))
        results = [each for each in results if each.tool_call_id not in ids]
        ids.update([call.id for call in calls + late], [each.tool_call_id for each in results])
        if (calls or results or late) and start.address not in nodes:
            nodes.add(start.address)
            yield from _explained(timeline, start, _Unpaired(calls[:1], results[:1], late[:1]))


def _explained(timeline: Timeline, start: Start, unpaired: _Unpaired) -> Iterator[Finding]:
    calls, results, late = unpaired
    if calls and results and not _ever_asked(timeline, start, results[0]):
        ids = {"call_id": calls[0].id, "result_id": results[0].tool_call_id}
        yield start.finding("unanswered_tool_call.wrong_id", call=format_request(calls[0]), **ids)
        return
    yield from (_unanswered(timeline, start, call) for call in calls)
    yield from (_orphan(timeline, start, result) for result in results)
    for call in late:
        yield start.finding("unanswered_tool_call.late", call=format_request(call))


def _histories_sent(timeline: Timeline) -> Iterator[tuple[Start, _Unpaired]]:
    for start, call in timeline.model_calls:
        unpaired = _unpaired_in(call.input, was_refused=call.failure is not None)
        yield start, unpaired._replace(results=[]) if _server_keeps_history(call) else unpaired
    # A thread stores no call. But an error that has the id of a call shows that it was sent.
    for start in timeline.starts:
        if failure := start.task.failure:
            for stored in filter(is_conversation, start.before.values()):
                calls, results, _ = _unpaired_in(messages_in(stored), was_refused=True)
                calls = [each for each in calls if _names(failure.message, each.id)]
                results = [each for each in results if _names(failure.message, each.tool_call_id)]
                if not _is_running_the_call(stored):
                    yield start, _Unpaired(calls, results, [])


def _names(error: str, call_id: str | None) -> bool:
    return call_id is not None and len(call_id) > 5 and call_id in error  # "1" is in many errors.


def _is_running_the_call(conversation: object) -> bool:
    """A node that fails right after a reply with calls may be the one that should answer them."""
    return bool(next(newest_first(conversation)).tool_calls)


def _server_keeps_history(call: ModelCall) -> bool:
    """OpenAI's Responses API can be sent only what is new. If it replied, it knew the call."""
    metadata = call.output.extras.get("response_metadata") if call.output else None
    return isinstance(metadata, dict) and str(metadata.get("id")).startswith("resp_")


def _unpaired_in(messages: Sequence[ChatMessage], was_refused: bool) -> _Unpaired:
    waiting: dict[str, ChatToolCall] = {}
    asked: set[str | None] = set()
    interrupted: set[str] = set()
    results, late = [], []
    for message in messages:
        if message.role == "user":
            waiting = {id: call for id, call in waiting.items() if id not in _block_ids(message)}
            interrupted.update(waiting)
        elif message.role == "assistant":
            asked.update(call.id for call in message.tool_calls + message.invalid_tool_calls)
            asked.update(_block_ids(message))
            # Only some clients send a broken call to the provider.
            sent = message.tool_calls + (message.invalid_tool_calls if was_refused else ())
            waiting |= {call.id: call for call in sent if call.id}
            interrupted.difference_update(call.id for call in sent)
        elif message.role == "tool" and (id := message.tool_call_id):
            call = waiting.pop(id, None)
            if call and id in interrupted:
                late.append(call)
            elif id not in asked and None not in asked:
                results.append(message)
        elif message.role == "tool" and waiting:  # A result with no id answers the oldest call.
            del waiting[next(iter(waiting))]
    return _Unpaired(list(waiting.values()), results, late)


def _block_ids(message: ChatMessage) -> list[str]:
    """A provider's own block, such as Anthropic's `tool_result`, can be a call or a result."""
    blocks = (each for each in message.extras.get("content", ()) if isinstance(each, dict))
    return [str(each[key]) for each in blocks for key in _ID_KEYS if key in each]


def _unanswered(timeline: Timeline, start: Start, call: ChatToolCall) -> Finding:
    def finding(case: str, **values: object) -> Finding:
        values |= {"call": format_request(call), "call_id": id}
        return start.finding(f"unanswered_tool_call.{case}", **values)

    id = call.id
    if id in _answered_in(start.before):
        return finding("left_out")
    if loser := _who_lost(timeline, start, id, is_result=True):
        return finding("removed", loser=loser.name, lost_step=loser.step)
    for each in timeline.added:
        if call in each.message.tool_calls + each.message.invalid_tool_calls:
            if each.start.is_input:
                return finding("in_input")
            return finding("never_run", asker=each.start.name, asked_step=each.start.step)
    if id not in _asked_in(timeline.run.before):
        return finding("built")
    if timeline.run.open_before:
        return finding("earlier_pause", asker=code_name(timeline.run.open_before[0].node))
    return finding("earlier_turn")


def _orphan(timeline: Timeline, start: Start, result: ChatMessage) -> Finding:
    def finding(case: str, **values: object) -> Finding:
        return start.finding(
            f"orphan_tool_result.{case}", result=quote(result), call_id=id, **values
        )

    id = result.tool_call_id
    if id in _asked_in(start.before):
        return finding("left_out")
    if loser := _who_lost(timeline, start, id, is_result=False):
        reducers = loser.run.wiring.schema.reducers
        replaced = {key: value for key, value in loser.writes.items() if key not in reducers}
        case = (
            "replaced" if id in _answered_in(replaced) - _answered_in(loser.before) else "removed"
        )
        return finding(case, loser=loser.name, lost_step=loser.step)
    return finding("no_call")


def _who_lost(timeline: Timeline, until: Start, id: str | None, is_result: bool) -> Start | None:
    """The last node whose write took a call, or its result, out of the state."""
    ids_in = _answered_in if is_result else _asked_in
    earlier = list(takewhile(lambda start: start is not until, timeline.starts))
    for start in earlier[::-1]:
        old, new = ({k: s.get(k) for k in start.writes} for s in (start.before, start.after))
        if id in ids_in(old) and id not in ids_in(new):
            return start
    return None


def _ever_asked(timeline: Timeline, start: Start, result: ChatMessage) -> bool:
    id = result.tool_call_id
    return id in _asked_in(start.before) or bool(_who_lost(timeline, start, id, is_result=False))


def _asked_in(state: StoredValues) -> set[str | None]:
    return {call.id for each in _messages(state) for call in each.tool_calls}


def _answered_in(state: StoredValues) -> set[str | None]:
    return {each.tool_call_id for each in _messages(state)}


def _messages(state: StoredValues) -> Iterator[ChatMessage]:
    for stored in filter(is_conversation, state.values()):
        yield from messages_in(stored)


def broken_calls(timeline: Timeline) -> Iterator[Finding]:
    """Find the broken calls that nothing answered, and that the model did not make again."""
    if timeline.run.outcome != "finished":
        return
    messages = [each.message for each in timeline.added]
    reported = set()
    for at, (start, _, reply) in enumerate(timeline.added):
        for call in () if start.is_input else reply.invalid_tool_calls:
            later = [each for each in messages[at + 1 :] if not each.invalid_tool_calls]
            is_answered = any(each.tool_call_id == call.id for each in later if each.role == "tool")
            is_made_again = any(c.name == call.name for each in later for c in each.tool_calls)
            # With no valid call in the reply, only the app's own handling makes the run go on.
            is_handled = not reply.tool_calls and _goes_on_after(timeline, call)
            if not (is_answered or is_made_again or is_handled or call.name in reported):
                reported.add(call.name)
                yield start.finding("invalid_tool_call", call=format_request(call))


def _goes_on_after(timeline: Timeline, call: ChatToolCall) -> bool:
    return call not in timeline.added[-1].message.invalid_tool_calls

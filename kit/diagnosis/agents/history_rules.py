"""Rules on how a conversation grows and shrinks."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, takewhile
from typing import Any

from kit.diagnosis.agents.conversations import (
    is_conversation,
    length_of,
    messages_in,
    newest_first,
    quote,
    written_items,
)
from kit.diagnosis.agents.timeline import Timeline
from kit.diagnosis.finding import Finding
from kit.text.messages import ChatMessage, removed_id

_MANY_TURNS = 20
_OPENING = 8  # The system prompt of a conversation is among this many first messages.


def repeated_prompts(timeline: Timeline) -> Iterator[Finding]:
    """Only the opening prompt counts. A later system message may rightly note an event twice."""
    reported = set()
    for start, key, message in timeline.added:
        if message.role == "system" and message.text not in reported:
            old, new = start.before.get(key), start.after.get(key)
            copies = [*_opening_prompts(old), *messages_in(new, length_of(old))]
            is_opening = message.text in [each.text for each in _opening_prompts(new)]
            if is_opening and _count(copies, message) > 1:
                reported.add(message.text)
                case = "input" if start.is_input else "node"
                yield start.finding(f"prompt_repeated.{case}", key=key, prompt=quote(message))
    for start, call in timeline.model_calls:
        prompts = list(takewhile(lambda each: each.role == "system", call.input))
        for message in prompts:
            if _count(prompts, message) > 1 and message.text not in reported:
                reported.add(message.text)
                yield start.finding("prompt_repeated.sent", prompt=quote(message))


def _opening_prompts(conversation: Any) -> list[ChatMessage]:
    first = messages_in(conversation, stop=_OPENING)
    opening = takewhile(lambda each: each.role != "assistant", first)
    return [each for each in opening if each.role == "system"]


def _count(messages: list[ChatMessage], like: ChatMessage) -> int:
    return sum(each.role == like.role and each.text == like.text != "" for each in messages)


def resent_history(timeline: Timeline) -> Iterator[Finding]:
    """The input brought a reply that the thread had, and an old question was added again."""
    start = timeline.starts[0]
    for key in start.writes.keys() & start.run.wiring.schema.reducers.keys():
        old, sent = start.before.get(key), messages_in(start.writes[key])
        replies = [each for each in sent if each.role == "assistant"]
        added = messages_in(start.after.get(key), length_of(old), -1)
        questions = [each for each in added if each.role == "user"]
        if replies and questions:
            known = {(each.role, each.text) for each in messages_in(old)}
            again = [each for each in questions if ("user", each.text) in known]
            if again and any(("assistant", each.text) in known for each in replies):
                yield start.finding("history_resent", key=key, message=quote(again[0]))


def ignored_removals(timeline: Timeline) -> Iterator[Finding]:
    for start, key in timeline.conversation_writes:
        if not (ids := _removed_by(start.writes[key])):
            continue
        new, reducer = start.after.get(key), start.run.wiring.schema.reducers.get(key)
        written_again = {each.id for each in messages_in(start.writes[key])}
        kept = [each for each in messages_in(new) if each.id in ids - written_again]
        if reducer is None:
            yield start.finding("removal_ignored.no_reducer", key=key)
        elif _removed_by(new):
            yield start.finding("removal_ignored.added", key=key, reducer=reducer)
        elif kept:
            values = {"key": key, "reducer": reducer, "message": quote(kept[0])}
            yield start.finding("removal_ignored.kept", **values)


def removals_left_behind(timeline: Timeline) -> Iterator[Finding]:
    """A subgraph returns the messages that it kept. That removes none from its parent."""
    for start, key in timeline.conversation_writes:
        inner = start.task.inner
        if inner and any(_removed_by(task.writes.get(key)) for task in inner.tasks):
            returned = {each.id for each in messages_in(start.writes[key])}
            if any(each.id not in returned for each in messages_in(start.after.get(key))):
                yield start.finding("subgraph_write_lost.removal", key=key)


def _removed_by(written: Any) -> set[str]:
    return set(filter(None, map(removed_id, written_items(written))))


def overwritten_history(timeline: Timeline) -> Iterator[Finding]:
    reported = set()
    for start, key in timeline.conversation_writes:
        old, new = start.before.get(key), start.after.get(key)
        if key in reported or key in start.run.wiring.schema.reducers:
            continue
        if is_conversation(old) and is_conversation(new) and not _keeps_any(new, old):
            reported.add(key)
            case = "input" if start.is_input else "node"
            last = quote(next(newest_first(old)))
            yield start.finding(f"history_overwritten.{case}", key=key, message=last)


def _keeps_any(new: Any, old: Any) -> bool:
    """A node that trims a conversation keeps its start or its end."""
    ends = [*messages_in(old, stop=1), *messages_in(old, -1)]
    kept = newest_first(new)
    has_same_start = messages_in(new, stop=1) == ends[:1]
    return has_same_start or any((m.role, m.text) == (e.role, e.text) for m in kept for e in ends)


def growing_history(timeline: Timeline) -> Iterator[Finding]:
    """Some model was sent every turn of a long conversation, and nothing made that shorter."""
    writes = timeline.conversation_writes
    if any(length_of(s.after.get(key)) < length_of(s.before.get(key)) for s, key in writes):
        return
    for start, call in timeline.model_calls:
        turns = _turns_in(call.input)
        stored = map(messages_in, filter(is_conversation, start.before.values()))
        if turns >= _MANY_TURNS and turns >= max(map(_turns_in, stored), default=turns + 1):
            yield start.finding("history_grows.messages", count=turns, messages=len(call.input))
            return
    for start, key, reply in timeline.added if "calls" not in timeline.run.observed else ():
        if (
            reply.input_tokens
            and not start.is_input
            and length_of(start.after.get(key)) > _MANY_TURNS
        ):
            sizes = _first_inputs_of_turns(start.after.get(key))
            if len(sizes) == _MANY_TURNS and all(a > b for a, b in pairwise(sizes)):
                values = {"count": len(sizes), "first": sizes[-1], "last": sizes[0]}
                yield start.finding("history_grows.tokens", **values)
            return


def _turns_in(messages: Iterable[ChatMessage]) -> int:
    """The times that the user spoke and was answered, and the present turn."""
    roles = (each.role for each in messages)
    return 1 + sum(pair == ("assistant", "user") for pair in pairwise(roles))


def _first_inputs_of_turns(conversation: Any) -> list[int]:
    """The input tokens of the first reply in each of the latest turns, newest first."""
    turns = pairwise(newest_first(conversation))
    sizes = (reply.input_tokens or 0 for reply, asked in turns if asked.role == "user")
    return list(islice(sizes, _MANY_TURNS))

"""Count what a run cost: its model calls, its tool calls and its tokens."""

from collections.abc import Iterator, Sequence

from kit.record.calls import ModelCall
from kit.record.from_messages import chat_messages_in
from kit.record.run import Run
from kit.text.messages import ChatMessage
from kit.view.picture.nested_steps import flatten_steps


def describe_usage(run: Run) -> str:
    """Write the counts on one line. The line is empty if nothing was called."""
    # A saved thread has only some of its calls. A file of format 1 has `answers`, and counted all.
    if "calls" not in run.observed and "answers" not in run.observed:
        return _usage_from_messages(run)
    calls = run.calls
    replies = [call.output for call in calls if isinstance(call, ModelCall)]
    tools = [call for call in calls if call.kind == "tool" and call.ending != "paused"]
    counts = [_count(len(replies), "model call"), _count(len(tools), "tool call"), _tokens(replies)]
    return " · ".join(filter(None, counts))


def _usage_from_messages(run: Run) -> str:
    messages = list(_messages_written(run))
    replies = [each for each in messages if each.role == "assistant"]
    results = [each for each in messages if each.role == "tool"]
    counts = [
        _count(len(replies), "assistant message"),
        _count(len(results), "tool result"),
        _tokens(replies),
    ]
    line = " · ".join(filter(None, counts))
    return line and f"The calls were not stored. The messages show {line}"


def _messages_written(run: Run) -> Iterator[ChatMessage]:
    """Yield each message that a node added, once. A subgraph also returns those it was given."""
    seen = {each.id for each in chat_messages_in(run.history[0].changes)}
    for nested in flatten_steps(run):
        for task in nested.step.tasks if nested.number else ():
            for message in chat_messages_in(task.writes):
                if message.id not in seen if message.id else not task.inner:
                    seen.add(message.id)
                    yield message


def _tokens(replies: Sequence[ChatMessage | None]) -> str:
    counted = [
        each for each in replies if each and (each.input_tokens, each.output_tokens) != (None, None)
    ]
    read = sum(each.input_tokens or 0 for each in counted)
    written = sum(each.output_tokens or 0 for each in counted)
    if not read + written:
        return ""
    at_least = "at least " if len(counted) < len(replies) else ""
    return f"{at_least}{_count(read + written, 'token')} ({read:,} in, {written:,} out)"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}" if number else ""

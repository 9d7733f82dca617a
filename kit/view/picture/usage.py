"""Count what a run cost: its model calls, its tool calls and its tokens."""

from collections.abc import Iterator, Sequence

from kit.record.calls import ModelCall
from kit.record.from_messages import chat_messages_in
from kit.record.run import Run
from kit.text.messages import ChatMessage
from kit.text.translation import tr, tr_plural
from kit.view.picture.nested_steps import flatten_steps


def describe_usage(run: Run) -> str:
    """Write the counts on one line. The line is empty if nothing was called."""
    # A saved thread has only some of its calls. A file of format 1 has `answers`, and counted all.
    if "calls" not in run.observed and "answers" not in run.observed:
        return _usage_from_messages(run)
    calls = run.calls
    replies = [call.output for call in calls if isinstance(call, ModelCall)]
    tools = [call for call in calls if call.kind == "tool" and call.ending != "paused"]
    counts = [
        replies and tr_plural("{count:,} model call", "{count:,} model calls", len(replies)),
        tools and tr_plural("{count:,} tool call", "{count:,} tool calls", len(tools)),
        _tokens(replies),
    ]
    return " · ".join(count for count in counts if count)


def _usage_from_messages(run: Run) -> str:
    messages = list(_messages_written(run))
    replies = [each for each in messages if each.role == "assistant"]
    results = [each for each in messages if each.role == "tool"]
    counts = [
        replies
        and tr_plural("{count:,} assistant message", "{count:,} assistant messages", len(replies)),
        results and tr_plural("{count:,} tool result", "{count:,} tool results", len(results)),
        _tokens(replies),
    ]
    line = " · ".join(count for count in counts if count)
    return line and tr("The calls were not stored. The messages show {counts}", counts=line)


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
    if len(counted) < len(replies):
        return tr_plural(
            "at least {count:,} token ({read:,} in, {written:,} out)",
            "at least {count:,} tokens ({read:,} in, {written:,} out)",
            read + written,
            read=read,
            written=written,
        )
    return tr_plural(
        "{count:,} token ({read:,} in, {written:,} out)",
        "{count:,} tokens ({read:,} in, {written:,} out)",
        read + written,
        read=read,
        written=written,
    )

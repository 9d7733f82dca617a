"""Rules on an agent that makes one tool call again and again."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kit.diagnosis.agents.conversations import format_request, quote
from kit.diagnosis.agents.timeline import Start, Timeline
from kit.diagnosis.finding import Finding
from kit.record.run import Run
from kit.record.snapshot import is_same
from kit.text.messages import ChatMessage, ChatToolCall

_LEAST_REPEATS = 3
_LONGEST_CYCLE = 3  # An agent may also go back and forth between a few calls.


class _Exchange(NamedTuple):
    start: Start  # Of the node that asked.
    call: ChatToolCall
    result: ChatMessage


def same_calls(timeline: Timeline) -> Iterator[Finding]:
    """Only repeats at the end count. If something else came after them, the agent got on."""
    reported = set()
    for run, exchanges in _exchanges_by_run(timeline).items():
        repeats = _repeats_at_end(exchanges, with_results=True)
        if not repeats or run.outcome == "paused":
            continue
        start, call, result = repeats[0]
        # Three equal calls may be just what was wanted, such as three steps to the north.
        may_be_meant = run.outcome == "finished" and not result.is_error
        if len(repeats) >= _LEAST_REPEATS + may_be_meant and format_request(call) not in reported:
            reported.add(format_request(call))
            values = {"call": format_request(call), "result": quote(result), "count": len(repeats)}
            yield start.finding("same_call_repeated", **values)


def call_in_loop(run: Run) -> tuple[str, int] | None:
    """The call that a run was repeating when it stopped, whatever its results, and how often."""
    exchanges = _exchanges_by_run(Timeline(run)).get(run, [])
    repeats = _repeats_at_end(exchanges, with_results=False)
    return (format_request(repeats[0].call), len(repeats)) if repeats else None


def _exchanges_by_run(timeline: Timeline) -> dict[Run, list[_Exchange]]:
    exchanges = defaultdict(list)
    waiting: dict[tuple[Run, str | None], tuple[Start, ChatToolCall]] = {}
    for start, _, message in timeline.added:
        if not start.is_input:
            waiting |= {(start.run, call.id): (start, call) for call in message.tool_calls}
        if message.role == "tool" and (asked := waiting.pop((start.run, message.tool_call_id), ())):
            exchanges[start.run].append(_Exchange(*asked, message))
    return exchanges


def _repeats_at_end(exchanges: list[_Exchange], with_results: bool) -> list[_Exchange]:
    """The rounds of a cycle that ends the list, as one exchange of each."""

    def are_same(one: _Exchange, other: _Exchange) -> bool:
        same_call = one.call.name == other.call.name and is_same(one.call.args, other.call.args)
        return same_call and (not with_results or one.result.text == other.result.text)

    for cycle in range(1, _LONGEST_CYCLE + 1):
        first = len(exchanges) - cycle
        while first > 0 and are_same(exchanges[first - 1], exchanges[first - 1 + cycle]):
            first -= 1
        # Equal calls in one step were asked for together, before any result was known.
        rounds = {each.start.number: each for each in exchanges[max(first, 0) :: cycle]}
        if len(rounds) >= _LEAST_REPEATS:
            return list(rounds.values())
    return []

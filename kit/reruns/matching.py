"""Find the recorded call that answers a call of a rerun.

Each running task is paired with one recorded attempt of the same node, at its first call. All its
calls are then answered from that attempt, so no node gets a reply that was meant for another.
"""

import re
import threading
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from kit.record.address import Address
from kit.record.as_text import AsText, text_of
from kit.record.calls import Call, GraphCall, ModelCall, ToolCall
from kit.record.run import Run
from kit.record.secrets import MASK
from kit.record.snapshot import is_same
from kit.record.steps import Task
from kit.rules.call_log import CallLog
from kit.text.messages import ChatMessage, as_chat


class Match(NamedTuple):
    call: Call
    questions: list[Any]  # What a tool asked with `interrupt`, in this attempt and the earlier.


@dataclass(eq=False)
class _Attempt:
    step: int  # Of the whole run, also if the node is in a subgraph.
    so_far: tuple[Task, ...]  # The attempts of its task, up to this one.
    unused: list[Call]


class RecordedCalls:
    """Gives each model call and tool call of a run at most once."""

    def __init__(self, run: Run) -> None:
        self._lock = threading.Lock()
        self._paired: dict[CallLog, _Attempt] = {}
        self._free: dict[Address, dict[_Attempt, None]] = defaultdict(dict)  # Each is in order.
        self._by_prompt: dict[Hashable, list[_Attempt]] = defaultdict(list)
        self._numbers: dict[int, tuple[ChatMessage, int]] = {}
        self._contents: dict[Hashable, int] = {}
        for step, each in enumerate(run.history):
            for address, so_far in attempts_in(each.tasks):
                self._add(address, step, so_far)

    def take(self, log: CallLog, asked: Call) -> Match | None:
        with self._lock:
            find = self._model_call if isinstance(asked, ModelCall) else self._tool_call
            if not (found := find(log, asked)):
                return None
            attempt, call = found
            self._paired[log] = attempt
            self._free[log.address].pop(attempt, None)
            attempt.unused = [each for each in attempt.unused if each is not call]
        return Match(call, _questions_of(call, attempt.so_far))

    def _add(self, address: Address, step: int, so_far: tuple[Task, ...]) -> None:
        if calls := [call for call in so_far[-1].calls if not isinstance(call, GraphCall)]:
            attempt = _Attempt(step, so_far, calls)
            self._free[address][attempt] = None
            for call in calls:
                if isinstance(call, ModelCall):
                    self._by_prompt[address, self._prompt(call)].append(attempt)

    def _model_call(self, log: CallLog, asked: Call) -> tuple[_Attempt, Call] | None:
        """The call with the same prompt. If that was changed, the next call that is most alike."""
        prompt, free = self._prompt(asked), self._free[log.address]
        same = (each for each in self._by_prompt.get((log.address, prompt), ()) if each in free)
        for attempt, call in self._candidates(log, asked, same):
            if self._prompt(call) == prompt:
                return attempt, call
        nearest: list[tuple[_Attempt, Call]] = []
        for attempt, call in self._candidates(log, asked, iter(free)):
            if nearest and attempt.step > nearest[0][0].step:
                break
            nearest.append((attempt, call))
        if len(nearest) > 1:
            words = _words_in(asked)
            return max(nearest, key=lambda pair: _likeness(words, _words_in(pair[1])))
        return nearest[0] if nearest else None

    def _tool_call(self, log: CallLog, asked: Call) -> tuple[_Attempt, Call] | None:
        """A call with the same arguments, and if possible the same id. No other result would do."""
        first = None
        for attempt, call in self._candidates(log, asked, iter(self._free[log.address])):
            if _are_same(call.input, asked.input):
                if getattr(call, "id", None) == getattr(asked, "id", None):
                    return attempt, call
                first = first or (attempt, call)
        return first

    def _candidates(
        self, log: CallLog, asked: Call, others: Iterator[_Attempt]
    ) -> Iterator[tuple[_Attempt, Call]]:
        """The fitting calls of this task's own attempt or, if it has none yet, of the others."""
        for attempt in [self._paired[log]] if log in self._paired else others:
            yield from ((attempt, call) for call in attempt.unused if _fits(call, asked))

    def _prompt(self, call: Call) -> tuple[int, ...]:
        return tuple(map(self._number_of, call.input))

    def _number_of(self, message: ChatMessage) -> int:
        """The same number for all the messages that say the same, whatever their ids."""
        if id(message) not in self._numbers:
            calls = [(call.name, call.args) for call in message.tool_calls]
            content = message.role, message.text, repr(calls)
            number = self._contents.setdefault(content, len(self._contents))
            self._numbers[id(message)] = message, number  # The message keeps its id in use.
        return self._numbers[id(message)][1]


def attempts_in(
    tasks: Iterable[Task], around: Address = ()
) -> Iterator[tuple[Address, tuple[Task, ...]]]:
    """Each attempt that a rerun repeats, after the earlier ones of its task. None is in a tool."""
    for task in tasks:
        address = (*around, task.node)
        for number, attempt in enumerate(task.attempts, start=1):
            yield address, task.attempts[:number]
            called = [call.inner for call in attempt.calls if isinstance(call, GraphCall)]
            for inner in filter(None, [attempt.inner, *called]):
                yield from attempts_in(inner.tasks, address)


def _fits(call: Call, asked: Call) -> bool:
    if isinstance(call, ToolCall) and isinstance(asked, ToolCall):
        return call.name == asked.name
    if isinstance(call, ModelCall) and isinstance(asked, ModelCall):
        if not call.input and call.output:  # Only its reply is known, and not who asked for it.
            return asked.schema is None or call.output.text.startswith("{")
        return (call.router is None, call.schema) == (asked.router is None, asked.schema)
    return False


def _questions_of(call: Call, attempts: tuple[Task, ...]) -> list[Any]:
    def paused_in(attempt: Task) -> bool:
        calls = attempt.calls if attempt is not attempts[-1] else [call]
        paused = (each for each in calls if each.ending == "paused" and _fits(each, call))
        return any(is_same(each.input, call.input) for each in paused)

    return [each.pause.value for each in attempts if each.pause and paused_in(each)]


def _words_in(call: Call) -> set[Hashable]:
    """Each word with the place of its message. Chinese has no spaces, so a character is a word."""
    return {
        (place, word)
        for place, message in enumerate(call.input)
        for word in ["", *re.findall(r"[A-Za-z0-9]+|\w", message.text)]
    }


def _likeness(words: set[Hashable], others: set[Hashable]) -> float:
    return len(words & others) / (len(words | others) or 1)


def _are_same(recorded: Any, given: Any) -> bool:
    """Is this the value that was recorded? A file has masked secrets, and some values as text."""
    if is_same(recorded, given):
        return True
    match recorded, given:
        case str(), str() if MASK in recorded:
            pattern = ".*".join(map(re.escape, recorded.split(MASK)))
            return re.fullmatch(pattern, given, re.DOTALL) is not None
        case AsText(), _:
            return _are_same(recorded.text, text_of(given))
        case dict(), dict() if recorded.keys() == given.keys():
            return all(_are_same(item, given[key]) for key, item in recorded.items())
        case [*_], [*_] if len(recorded) == len(given):
            return all(map(_are_same, recorded, given))
    old, new = as_chat(recorded), as_chat(given)
    return bool(old and new and old.role == new.role and _are_same(old.text, new.text))

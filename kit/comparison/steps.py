"""Walk through two runs side by side, and stop at the first difference.

In each step, a cause is checked before its effect: the calls of a node, then its writes, then its
route. A fact that one of the runs did not record is not compared.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kit.comparison.difference import Difference, Reason
from kit.comparison.ids_and_times import IdsAndTimes
from kit.comparison.values import NOTHING, ValueComparer
from kit.record.as_text import AsText
from kit.record.calls import Call, GraphCall, ModelCall, ToolCall
from kit.record.failure import Failure
from kit.record.run import Run, outcome_of
from kit.record.steps import Step, Task
from kit.record.stored import StoredValues
from kit.text.names import END, START, step_label
from kit.text.translation import tr
from kit.text.values import format_value

Differences = Iterator[Difference]  # Only the first one is ever asked for.


def first_difference(first: Run, second: Run) -> Difference | None:
    """Both runs must be in the form in which a file gives them back."""
    values = ValueComparer(IdsAndTimes(first, second))
    return next(_RunComparer(first, second, values).differences(), None)


class _RunComparer:
    def __init__(self, first: Run, second: Run, values: ValueComparer) -> None:
        self.first, self.second, self.values = first, second, values
        self.observed = first.observed & second.observed

    def differences(self) -> Differences:
        first, second = self.first, self.second
        if "steps" not in self.observed:
            last = min(len(first.history), len(second.history)) - 1
            yield from _at(last, self._keys("state", first.last_state, second.last_state))
            endings = _ending(first, second), _ending(second, first)
            yield from _at(last, self._values("ending", *endings))
            return
        if "before" in self.observed:
            yield from _at(0, self._keys("before", _filled(first.before), _filled(second.before)))
        steps = zip(first.history, second.history, strict=False)
        states = zip(first.stored_states(), second.stored_states(), strict=False)
        for number, ((one, other), (mine, theirs)) in enumerate(zip(steps, states, strict=True)):
            yield from _at(number, self._steps(one, other))
            if one.applied and other.applied:
                keys = _changed_keys(one) | _changed_keys(other)
                yield from _at(number, self._keys("state", *_only(keys, mine, theirs)))
        yield from self._endings(min(len(first.history), len(second.history)))

    def _endings(self, shared: int) -> Differences:
        """The runs are the same in their first `shared` steps, and one of them has no more."""
        one, other = (
            _label(step_label(run.history[shared].nodes))
            if run.history[shared:]
            else _ending(run, peer)
            for run, peer in [(self.first, self.second), (self.second, self.first)]
        )
        is_one_longer = len(self.first.history) != len(self.second.history)
        yield from _at(shared - (not is_one_longer), self._values("ending", one, other))
        failures = self._error(self.first.failure), self._error(self.second.failure)
        yield from _at(shared - 1, self._values("ending", *failures))

    def _steps(self, one: Step, other: Step) -> Differences:
        pairs = list(zip(_by_node(one), _by_node(other), strict=False))
        if failed := [pair for pair in pairs if pair[0].failure and pair[1].failure]:
            pairs = failed  # How far the other tasks had come when the step failed is chance.
        if sorted(one.nodes) != sorted(other.nodes):
            yield Difference(
                "nodes", _label(step_label(one.nodes)), _label(step_label(other.nodes))
            )
        for mine, theirs in pairs:
            for found in self._tasks(mine, theirs):
                if found.steps:  # It lies in a graph inside this task.
                    yield replace(found, within=(mine.node, *found.within))
                else:
                    yield replace(found, node=mine.node)

    def _tasks(self, one: Task, other: Task) -> Differences:
        if one.node != START and one.send and other.send:
            yield from self._values("payload", one.send.arg, other.send.arg, "arg")
        if "calls" in self.observed:
            yield from self._calls(_calls_of(one), _calls_of(other))
        yield from self._inner(one.inner, other.inner)
        if "attempts" in self.observed:
            for mine, theirs in zip(_questions(one), _questions(other), strict=False):
                yield from self._values("question", mine, theirs, "question")
        for mine, theirs in zip(one.resumed_with, other.resumed_with, strict=False):
            yield from self._values("answer", mine, theirs, "answer")
        yield from self._values("error", self._error(one.failure), self._error(other.failure))
        mine, theirs = (task.pause.value if task.pause else NOTHING for task in (one, other))
        yield from self._values("question", mine, theirs, "question")
        if one.failure is None or "calls" in self.observed:  # A thread may lack these writes.
            yield from self._keys(
                "input" if one.node == START else "write", one.writes, other.writes
            )
        if "messages" in self.observed:
            sent = [[each.value for each in task.messages] for task in (one, other)]
            yield from self._values("write", sent[0], sent[1], "messages")
        if (targets := _targets(one)) != (others := _targets(other)):
            yield Difference("route", _label(step_label(targets)), _label(step_label(others)))

    def _inner(self, one: Run | None, other: Run | None) -> Differences:
        if one and other:
            yield from _RunComparer(one, other, self.values).differences()

    def _calls(self, mine: list[Call], theirs: list[Call]) -> Differences:
        """The calls of one node may start in any order, since they may run at the same time."""
        unmatched, left = [], theirs.copy()
        for call in mine:
            for at, other in enumerate(left):
                if _are_alike(call, other) and not next(self._one_call(call, other), None):
                    del left[at]
                    break
            else:
                unmatched.append(call)
        for call in unmatched:
            alike = [other for other in left if _are_alike(call, other)]
            alike.sort(key=lambda other: bool(self.values.mismatch(call.input, other.input)))
            if alike:
                yield from (_of_call(call, found) for found in self._one_call(call, alike[0]))
            yield Difference("call", _signature(call), NOTHING)
        for other in left:
            yield Difference("call", NOTHING, _signature(other))

    def _one_call(self, one: Call, other: Call) -> Differences:
        if isinstance(one, ModelCall) and isinstance(other, ModelCall):
            yield from self._values("prompt", one.input, other.input, "prompt")
            yield from self._values("tools", _offered(one), _offered(other), "tools")
            yield from self._values("tools", one.schema, other.schema, "schema")
            yield from self._values("reply", self._outcome(one), self._outcome(other), "reply")
        elif isinstance(one, ToolCall) and isinstance(other, ToolCall):
            yield from self._values("arguments", one.input, other.input, "args")
            if one.calls and other.calls:  # A tool that was answered from a record made none.
                yield from self._calls([*one.calls], [*other.calls])
            yield from self._values("result", self._outcome(one), self._outcome(other), "result")
        elif isinstance(one, GraphCall) and isinstance(other, GraphCall):
            yield from self._inner(one.inner, other.inner)

    def _keys(self, reason: Reason, one: StoredValues, other: StoredValues) -> Differences:
        for key in one | other:
            yield from self._values(reason, one.get(key, NOTHING), other.get(key, NOTHING), key)

    def _values(self, reason: Reason, one: Any, other: Any, name: str = "") -> Differences:
        if found := self.values.mismatch(one, other):
            yield Difference(reason, found.first, found.second, name and f"{name}{found.path}")

    def _outcome(self, call: Call) -> Any:
        return self._error(call.failure) if call.ending == "raised" else call.output

    def _error(self, failure: Failure | None) -> AsText:
        """A thread keeps an error's message in another form than a live run has it."""
        if failure is None:
            return _label(tr("no error"))
        if "calls" not in self.observed:
            return _label(failure.kind)
        # Each run may have been made in another language.
        return _label(f"{failure.kind}: {failure.english or failure.message}")


def _at(step: int, differences: Differences) -> Differences:
    return (replace(found, steps=(step, *found.steps)) for found in differences)


def _of_call(call: Call, found: Difference) -> Difference:
    return found if found.name or found.steps else replace(found, name=call.name)


def _label(text: str) -> AsText:
    """A text that is shown without quotes."""
    return AsText("label", text)


def _ending(run: Run, other: Run) -> AsText:
    """If one run does not say what stopped it, the step limit of the other is no difference."""
    are_both_stopped = run.outcome == other.outcome == "step_limit"
    is_known = not are_both_stopped or outcome_of(other) != "stopped"
    return _label(f"({outcome_of(run) if is_known else 'stopped'})")


def _by_node(step: Step) -> list[Task]:
    """Each framework has its own order for the tasks of a step. Workers keep theirs."""
    return sorted(step.tasks, key=lambda task: task.node)


def _targets(task: Task) -> list[str]:
    """On some frameworks, a node with no edge also ends its path."""
    return sorted(edge.target for edge in task.edges if edge.target != END) or [END]


def _questions(task: Task) -> list[Any]:
    return [attempt.pause.value for attempt in task.attempts if attempt.pause]


def _calls_of(task: Task) -> list[Call]:
    return [call for attempt in task.attempts for call in attempt.calls]


def _are_alike(one: Call, other: Call) -> bool:
    """Could these be the same call? Another model may take the place of a model."""
    return one.kind == other.kind and (one.kind != "tool" or one.name == other.name)


def _offered(call: ModelCall) -> dict[str, Any]:
    return {tool.name: vars(tool) for tool in call.tools}


def _signature(call: Call) -> AsText:
    return _label(f"{call.name}({format_value(call.input, 200) if call.input else ''})")


def _changed_keys(step: Step) -> set[str]:
    written = {key for task in step.tasks for key in task.writes}
    return written | set(step.edits or ()) | {change.key for change in step.in_place}


def _only(keys: set[str], *states: StoredValues) -> list[StoredValues]:
    return [{key: state[key] for key in state if key in keys} for state in states]


def _filled(state: StoredValues) -> StoredValues:
    """A key with a reducer is empty before its first write, or else it is not there."""
    return {key: value for key, value in state.items() if value not in ([], {})}

"""Every start of a node in a run, in subgraphs and called graphs too, as one list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from kit.diagnosis.agents.conversations import is_conversation, messages_in, new_items
from kit.diagnosis.finding import Finding
from kit.record.address import Address, format_address
from kit.record.calls import GraphCall, ModelCall, nested_calls
from kit.record.run import Run
from kit.record.steps import Task
from kit.record.stored import StoredValues
from kit.text.messages import ChatMessage
from kit.text.names import START, code_name


class Start(NamedTuple):
    """One attempt of a task, with its place and the state around its step."""

    run: Run  # Of the graph that the node belongs to.
    number: int  # Of the step in that run.
    task: Task
    is_last: bool  # No later attempt followed it.
    within: Address
    step: str  # Its label in the whole run, such as "3.1".
    before: StoredValues
    after: StoredValues

    @property
    def address(self) -> Address:
        return (*self.within, self.task.node)

    @property
    def name(self) -> str:
        """The node, as a sentence about another node names it."""
        return code_name(format_address(self.address))

    @property
    def is_input(self) -> bool:
        return self.task.node == START

    @property
    def writes(self) -> StoredValues:
        """The writes that reached the state. What a graph inside is given is not a write."""
        is_applied = self.is_last and self.run.history[self.number].applied
        return self.task.writes if is_applied and not (self.is_input and self.within) else {}

    @property
    def gotos(self) -> list[str]:
        """The nodes that its Command went to."""
        chosen = (each.edges for each in self.task.decisions if each.router is None)
        return [edge.target for edges in chosen for edge in edges]

    def finding(self, id: str, **values: object) -> Finding:
        found = Finding.of(id, self.task.node, step=self.step, **values)
        return replace(found, within=self.within)


class Added(NamedTuple):
    """A message that a node, or the input, wrote to a key."""

    start: Start
    key: str
    message: ChatMessage


@dataclass(frozen=True)
class Timeline:
    run: Run

    @cached_property
    def starts(self) -> list[Start]:
        """In order. The starts in a graph come just before that of the node which ran it."""
        return list(_starts_in(self.run, (), ""))

    @cached_property
    def model_calls(self) -> list[tuple[Start, ModelCall]]:
        calls = ((start, call) for start in self.starts for call in nested_calls(start.task.calls))
        return [(start, call) for start, call in calls if isinstance(call, ModelCall)]

    @cached_property
    def conversation_writes(self) -> list[tuple[Start, str]]:
        """Each write to a key that holds a conversation, before its step or after it."""
        writes = ((start, key) for start in self.starts for key in start.writes)
        return [
            (start, key)
            for start, key in writes
            if is_conversation(start.after.get(key)) or is_conversation(start.before.get(key))
        ]

    @cached_property
    def added(self) -> list[Added]:
        """A subgraph's message is listed again when the subgraph returns it to its parent."""
        return [
            Added(start, key, message)
            for start, key in self.conversation_writes
            for message in messages_in(new_items(start.writes[key], start.before.get(key)))
        ]


def graphs_run_by(task: Task) -> list[Run]:
    """The runs inside one attempt: its subgraph's, and those of the graphs that it called."""
    calls = nested_calls(task.calls)
    runs = [task.inner, *(call.inner for call in calls if isinstance(call, GraphCall))]
    return [run for run in runs if run]


def _starts_in(run: Run, within: Address, prefix: str) -> Iterator[Start]:
    before = run.before
    for number, (step, after) in enumerate(zip(run.history, run.stored_states(), strict=True)):
        label = f"{prefix}{number}"
        for task in step.tasks:
            for attempt in task.attempts:
                for inner in graphs_run_by(attempt):
                    yield from _starts_in(inner, (*within, task.node), f"{label}.")
                yield Start(run, number, attempt, attempt is task, within, label, before, after)
        before = after

"""Notes: facts about a task that change no result, but that findings and reasons need."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kit.record.stored import StoredValues

RoundEnd = Literal["again", "done", "at limit"]
SkipCause = Literal["decision", "stop", "failure", "rejected", "cancelled", "tool_pause"]
RuleForm = Literal["if", "default", "selected", "selected_next", "last_round", "more", "text"]

NO_CHOICE = "no choice"  # The label of the edge from a Router that picked nothing.


@dataclass(frozen=True)
class Note:
    """The base of all notes."""

    router: str | None = field(default=None, kw_only=True)  # Who made it. None is the node itself.


@dataclass(frozen=True)
class DroppedKey(Note):
    """The node wrote a key that the state does not have."""

    key: str


@dataclass(frozen=True)
class ChangedArgument(Note):
    """The function set or removed a key of the state that it was given, or resized its value."""

    key: str


@dataclass(frozen=True)
class ReducerChangedInPlace(Note):
    """While the state for a router was made, the key's reducer changed the old value itself."""

    key: str


@dataclass(frozen=True)
class ReturnedUnchanged(Note):
    """For a key with a reducer, the node returned the very value that the state held."""

    key: str


@dataclass(frozen=True)
class Unstorable(Note):
    """The checkpointer refused a value that the task wrote, sent or asked with."""

    use: Literal["write", "send", "question"]
    type_name: str  # Of the part of the value that it refused.
    key: str | None = None  # Of a write.


@dataclass(frozen=True)
class UnknownDestination(Note):
    """An answer named no node, or was not among the answers that its router declares."""

    answer: Any


@dataclass(frozen=True)
class SwallowedInterrupt(Note):
    """The function called `interrupt`, and then caught the exception that pauses the run."""


class Rule(NamedTuple):
    """When a gateway or a block takes a way. It is put into words only where it is shown."""

    form: RuleForm
    way: str  # For the form "text", the whole rule: format 1 stored it in words.
    condition: str = ""  # The name of a function, an expression, or the user's own label.
    round: int = 0
    last_round: int = 0


@dataclass(frozen=True)
class Conditions(Note):
    """Each condition of a gateway or a block, and whether it held. None: it was not asked."""

    results: list[tuple[Rule, bool | None]]


@dataclass(frozen=True)
class LoopLimitReached(Note):
    """A workflow's `Loop` used all its rounds before its end condition held."""

    loop: str
    max_iterations: int
    forwards_output: bool


@dataclass(frozen=True)
class Reads(Note):
    """What a function read from the state before it chose a way. Only watched runs have this."""

    values: StoredValues  # As each was at the first read.
    present: dict[str, bool]  # For a key that it only looked for: was the key there?
    line: int | None  # The number of the line that returned.
    from_code: bool = False  # The keys are those that its code looks up. No read was seen.


@dataclass(frozen=True)
class Handoff(Note):
    """The node left its graph, with a Command for the graph around it."""

    goto: tuple[Any, ...]  # Names of nodes, and Sends.
    writes: StoredValues


@dataclass(frozen=True)
class SwallowedHandoff(Note):
    """A graph that the function called handed off, and the function caught that exception."""


@dataclass(frozen=True)
class NotAwaited(Note):
    """The node called a method of its context without `await`, so the call did nothing."""

    method: str


@dataclass(frozen=True)
class IgnoredResult(Note):
    """The node returned a value, in a framework that reads only what a node sends."""

    type_name: str


@dataclass(frozen=True)
class Overwrote(Note):
    """The node replaced a value that another wrote in the same step, and had not read it."""

    key: str
    writer: str


@dataclass(frozen=True)
class SharedMessageChanged(Note):
    """The node's message changed while it ran, and other nodes got the very same object."""

    others: tuple[str, ...]


@dataclass(frozen=True)
class JoinedOldMessages(Note):
    """The node's fan-in gave it messages that these sources sent in an earlier run."""

    sources: tuple[str, ...]


@dataclass(frozen=True)
class CacheHit(Note):
    """The node did not run: its writes came from a cache."""


@dataclass(frozen=True)
class StoreRead(Note):
    """The function read from a store, which keeps data between threads."""

    request: str  # Such as `get(namespace=('users',), key='ann')`.
    result: Any  # Each item is a dict of its fields.
    query: str | None = None  # The text that a search looked for. It is not in `request`.


@dataclass(frozen=True)
class WritesNotStored(Note):
    """A thread lacks this task's writes. If it ran alone, they are worked out from the states."""


@dataclass(frozen=True)
class Evaluated(Note):
    """What the evaluator, the selector or the end condition of a block was given, and answered."""

    given: StoredValues
    answer: Any = None  # A step is known by its name.
    type_name: str = "NoneType"
    error: str | None = None
    unknown: tuple[Any, ...] = ()  # The parts of a selector's answer that stand for no step.


@dataclass(frozen=True)
class Round(Note):
    """A round of a loop has ended. `then` is None if a step asked the workflow to stop."""

    number: int
    max_iterations: int
    forwards_output: bool
    then: RoundEnd | None


@dataclass(frozen=True)
class Skipped(Note):
    """These nodes were left out, because of what happened in this task."""

    nodes: tuple[str, ...]
    cause: SkipCause


@dataclass(frozen=True)
class Stopped(Note):
    """The step asked its workflow to stop."""


@dataclass(frozen=True)
class Given(Note):
    """The step's input was not simply the result of the work before it."""

    what: Literal["error_text", "status_text", "own_output", "old_output", "last_branch"]
    sources: tuple[str, ...]  # The last of them made the input. Any others were passed over.
    text: str = ""


@dataclass(frozen=True)
class BrokenReply(Note):
    """An agent's reply did not fit its schema, and went on as a text."""

    schema: str

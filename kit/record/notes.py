"""Notes: facts about a task that change no result, but that findings and reasons need."""

from dataclasses import dataclass, field
from typing import Any

from kit.record.stored import StoredValues


@dataclass(eq=False, repr=False)
class Note:
    """The base of all notes. They share `==` and `repr`, which are slow to generate at import."""

    router: str | None = field(default=None, kw_only=True)  # Who made it. None is the node itself.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


@dataclass(eq=False, repr=False)
class DroppedKey(Note):
    """The node wrote a key that the state does not have."""

    key: str


@dataclass(eq=False, repr=False)
class ChangedArgument(Note):
    """The function set or removed a key of the state that it was given, or resized its value."""

    key: str


@dataclass(eq=False, repr=False)
class ReducerChangedInPlace(Note):
    """While the state for a router was made, the key's reducer changed the old value itself."""

    key: str


@dataclass(eq=False, repr=False)
class ReturnedUnchanged(Note):
    """For a key with a reducer, the node returned the very value that the state held."""

    key: str


@dataclass(eq=False, repr=False)
class UnknownDestination(Note):
    """An answer named no node, or was not among the answers that its router declares."""

    answer: Any


@dataclass(eq=False, repr=False)
class SwallowedInterrupt(Note):
    """The function called `interrupt`, and then caught the exception that pauses the run."""


@dataclass(eq=False, repr=False)
class Conditions(Note):
    """Each condition of a gateway or a block, and whether it held. None: it was not asked."""

    results: list[tuple[str, bool | None]]


@dataclass(eq=False, repr=False)
class LoopLimitReached(Note):
    """A workflow's `Loop` used all its rounds before its end condition held."""

    loop: str
    max_iterations: int
    forwards_output: bool


@dataclass(eq=False, repr=False)
class Reads(Note):
    """What a function read from the state before it chose a way. Only watched runs have this."""

    values: StoredValues  # As each was at the first read.
    present: dict[str, bool]  # For a key that it only looked for: was the key there?
    line: int | None  # The number of the line that returned.


@dataclass(eq=False, repr=False)
class ModelCall(Note):
    """A model was called. The tokens are None if its reply did not count them."""

    model: str
    input_tokens: int | None = None
    output_tokens: int | None = None


@dataclass(eq=False, repr=False)
class ToolCall(Note):
    """A tool was called."""

    tool: str


@dataclass(eq=False, repr=False)
class GraphCall(Note):
    """The function ran another graph, which has these nodes."""

    nodes: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Retried(Note):
    """One attempt of the node failed with this error, and the node was started again."""

    error: str


@dataclass(eq=False, repr=False)
class CacheHit(Note):
    """The node did not run: its writes came from a cache."""

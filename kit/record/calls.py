"""The calls that a task makes: to a model, to a tool, or to another graph."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from kit.record.failure import Failure
from kit.text.messages import ChatMessage

Ending = Literal[
    "returned",
    "raised",
    "paused",  # Something inside it called `interrupt`.
    "handed_off",  # It left with a Command for the graph around it.
    "cancelled",  # Its caller stopped waiting for it, or stopped reading its stream.
]


@dataclass(frozen=True, kw_only=True)
class Call:
    """What all calls have. The record holds copies, so a later change in place alters nothing."""

    kind: ClassVar[Literal["model", "tool", "graph"]]

    name: str  # Of the model, the tool or the graph.
    node: str = ""  # The node that made the call.
    router: str | None = None  # That node's router, if the call was made there.
    input: Any = None
    output: Any = None
    ending: Ending = "returned"
    failure: Failure | None = None  # It is kept also if something caught the error.
    seconds: float = 0.0

    @property
    def error(self) -> Exception | None:
        """The exception of a call that failed."""
        return self.failure.error if self.failure else None


@dataclass(frozen=True)
class OfferedTool:
    """What a model was told about a tool."""

    name: str
    description: str = ""
    parameters: Any = None  # A JSON schema.


@dataclass(frozen=True, kw_only=True)
class ModelCall(Call):
    """A model was sent messages. All the calls that saw a message share one copy of it."""

    kind = "model"

    input: tuple[ChatMessage, ...] = ()
    output: ChatMessage | None = None  # Of a stream that broke off, the part that had arrived.
    tools: tuple[OfferedTool, ...] = ()
    schema: str | None = None  # The name of the shape that the reply was asked to have.
    is_live: bool = True  # False for the kit's scripted and recorded models, which cost nothing.


@dataclass(frozen=True, kw_only=True)
class ToolCall(Call):
    """A tool ran. `input` is its arguments, without those that the framework filled in.

    `output` is what it returned: a ChatMessage, a ToolCommand, a list of these, or any value.
    A tool that turned its own error into a result has both an `output` and a `failure`.
    """

    kind = "tool"

    id: str | None = None  # The id under which a model asked for this call.
    calls: tuple[Call, ...] = ()  # The calls that the tool itself made.


@dataclass(frozen=True)
class ToolCommand:
    """A Command that a tool returned in place of a result."""

    update: Any = None
    goto: tuple[Any, ...] = ()  # Names of nodes, and Sends.
    to_parent: bool = False


@dataclass(frozen=True, kw_only=True)
class GraphCall(Call):
    """A node or a tool ran another graph. What went in and came out is in that graph's run."""

    kind = "graph"

    nodes: tuple[str, ...] = ()  # The nodes that the graph has.
    inner: Any = None  # Its Run, if that was recorded.


def nested_calls(calls: Iterable[Call]) -> Iterator[Call]:
    """Each call, followed by those that it made if it is a tool's. Graphs are not entered."""
    for call in calls:
        yield call
        if isinstance(call, ToolCall):
            yield from nested_calls(call.calls)

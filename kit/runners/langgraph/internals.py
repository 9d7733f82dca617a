"""The names inside LangGraph that the kit relies on. LangGraph does not promise to keep them.

tests/runners/test_internals.py checks each. If a version lacks one, the kit refuses to draw,
since the picture might be wrong.
"""

from collections.abc import Collection, Iterable
from importlib.metadata import version
from typing import Any
from uuid import UUID, uuid5

from xxhash import xxh3_128_hexdigest

from kit.text.names import END, START
from kit.text.translation import tr

# The channels that a task writes to, beside the keys of the state.
GO_TO = "branch:to:"  # With a node's name after it. A write makes that node run.
SENDS = "__pregel_tasks"
ERROR = "__error__"
INTERRUPT = "__interrupt__"
RESUME = "__resume__"
JOIN = "join:"  # With a barrier's sources and target after it.
HANDLED = "__error_source_node__"  # The task failed, and its error handler was started.
RETURN = "__return__"  # The result of a `@task` function.
SPECIAL = {START, SENDS, ERROR, INTERRUPT, RESUME, HANDLED, RETURN, "__no_writes__"}

# What a running task finds in `config["configurable"]`.
READ = "__pregel_read"  # A function that reads the current state.
RUNTIME = "__pregel_runtime"  # It holds the store and the context.
SCRATCHPAD = "__pregel_scratchpad"  # It counts the calls of `interrupt`.

ROOT = "__root__"  # The only key of a state whose class declares none, such as `dict`.
SENT = "__pregel_push"  # The first part of the path of a task that a Send started.
DUE = "__pregel_pull"  # The same for a task that an edge started.
CALLER = str(UUID(int=0))  # The id of the task under which the graph's caller writes a Command.

_OF_A_BUILDER = ["nodes", "edges", "waiting_edges", "branches", "channels", "schemas"]
_OF_A_NODE = ["bound", "writers", "triggers", "mapper", "copy", "subgraphs"]


class UnsupportedLangGraph(RuntimeError):
    """This version of LangGraph lacks something that the kit reads."""

    def __init__(self, missing: str) -> None:
        super().__init__(
            tr(
                "The kit cannot read graphs of LangGraph {version}, which lacks {missing}. "
                "Install a version that docs/your-app.md lists, or upgrade the kit.",
                version=version("langgraph"),
                missing=missing,
            )
        )


def check_app(app: Any) -> None:
    _require(app, ["builder"])
    _require(app.builder, _OF_A_BUILDER)
    for name in app.builder.nodes.keys() & app.nodes.keys():
        _require(app.nodes[name], _OF_A_NODE)
        if GO_TO + name not in app.nodes[name].triggers:
            raise UnsupportedLangGraph(tr("the channel {name!r}", name=GO_TO + name))
    start = app.nodes[START]
    targets = {end for begin, end in app.builder.edges if begin == START}
    has_an_edge = END in targets or {GO_TO + end for end in targets} & channels_written_by(start)
    if not (has_an_edge or any(map(branch_of, start.writers))):
        raise UnsupportedLangGraph(tr("a writer for each edge and router"))


def channels_written_by(node: Any) -> set[str]:
    """The channels that a compiled node always writes to: one for each edge and barrier."""
    entries = (entry for writer in node.writers for entry in getattr(writer, "writes", ()))
    return {entry.channel for entry in entries if hasattr(entry, "channel")}


def barrier_channel(sources: Iterable[str], target: str) -> str:
    return f"{JOIN}{'+'.join(sources)}:{target}"


def task_id(checkpoint_id: str, *parts: str) -> str:
    digits = xxh3_128_hexdigest(
        bytes.fromhex(checkpoint_id.replace("-", "")) + "".join(parts).encode()
    )
    return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"


def question_id(task_namespace: str, number: int) -> str:
    """The id of a task's later question. In LangGraph 1.2, it has the id of the first one."""
    return xxh3_128_hexdigest(f"{task_namespace}|{number}".encode())


def is_id_of_caller(task_id: str, checkpoint_id: str, most: int) -> bool:
    """Is this the id of a Command, an input, or one of at most so many calls of `update_state`?"""
    names = ["__input__", INTERRUPT, *(f"{INTERRUPT}:{number}" for number in range(1, most))]
    return task_id in (CALLER, *(str(uuid5(UUID(checkpoint_id), name)) for name in names))


def handler_names(node: str) -> list[str]:
    """The names that the error handler of a node can have."""
    return [f"__error_handler__{node}", "__default_error_handler__"]


def branch_of(writer: Any) -> Any:
    """LangGraph runs a node's routers as some of its writers. For any other writer, None."""
    owner = getattr(getattr(writer, "func", None), "__self__", None)
    return owner if hasattr(owner, "path") else None


def check_task_config(configurable: dict[str, Any]) -> None:
    for name in (READ, SCRATCHPAD):
        if name not in configurable:
            raise UnsupportedLangGraph(tr("{name!r} in the config of a task", name=name))


def writes_of_task(configurable: dict[str, Any]) -> Collection[tuple[str, Any]]:
    """The list to which LangGraph adds the running task's writes."""
    try:
        writes: Collection[tuple[str, Any]] = configurable[READ].args[-1].writes
    except (AttributeError, IndexError):
        raise UnsupportedLangGraph(tr("the writes of a task in {name!r}", name=READ)) from None
    return writes


def _require(owner: object, names: Iterable[str]) -> None:
    for name in names:
        if not hasattr(owner, name):
            raise UnsupportedLangGraph(f"{type(owner).__name__}.{name}")

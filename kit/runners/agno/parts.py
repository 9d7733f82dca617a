"""Read a workflow as a tree of parts. The user's own objects are not changed."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count
from typing import Any

from agno.db.base import AsyncBaseDb
from agno.workflow import Condition, Loop, Parallel, Router, Step, Steps, Workflow

from kit.record.code import name_of
from kit.text.names import END, START

_KINDS = (Step, Steps, Parallel, Condition, Loop, Router, Workflow)
# The attribute that holds the function or the CEL expression with which a block decides.
DECIDERS = {"Condition": "evaluator", "Router": "selector", "Loop": "end_condition"}
_CLOSERS = {"Parallel": "{} (join)", "Loop": "{} (check)"}


@dataclass(eq=False)
class Part:
    """A step or a block at one place of a workflow, or the workflow itself."""

    kind: str  # The name of Agno's class, or "function" for a workflow that is one function.
    name: str  # Of its first node.
    given: Any  # The user's object.
    boxes: tuple[str, ...] = ()
    closer: str = ""  # The node in which a Parallel or a round of a Loop ends.
    steps: list["Part"] = field(default_factory=list)  # Of a Router, its choices.
    else_steps: list["Part"] = field(default_factory=list)
    inner: "Part | None" = None  # The workflow that a Step runs.

    @property
    def decider(self) -> Any:
        return getattr(self.given, DECIDERS[self.kind])

    def walk(self) -> Iterator["Part"]:
        """This part and all those inside it. An inner workflow is not entered."""
        yield self
        for child in (*self.steps, *self.else_steps):
            yield from child.walk()

    @property
    def nodes(self) -> list[str]:
        return [name for part in self.walk() for name in (part.name, part.closer) if name]


def read_workflow(workflow: Workflow) -> Part:
    taken = {START, END}
    if callable(function := workflow.steps):
        steps = [Part("function", _free_name(name_of(function), taken), function)]
    else:
        steps = [read_block(each, (), taken) for each in _prepared(workflow).steps or ()]
    return Part("Workflow", "", workflow, steps=steps)


def read_block(block: Any, boxes: tuple[str, ...], taken: set[str]) -> Part:
    """Agno lets steps share a name or have none. Each node gets a name that is not `taken`."""
    kind = next(each.__name__ for each in _KINDS if isinstance(block, each))
    agent_name = getattr(getattr(block, "active_executor", None), "name", None)
    name = _free_name(str(block.name or agent_name or kind.lower()), taken)
    if kind == "Step":
        inner = read_workflow(block.workflow) if block.workflow else None
        return Part(kind, name, block, boxes, inner=inner)
    boxes, prepared = (*boxes, f"{kind}: {name}"), _prepared(block)
    return Part(
        kind,
        name,
        block,
        boxes,
        closer=_free_name(_CLOSERS[kind].format(name), taken) if kind in _CLOSERS else "",
        steps=[read_block(each, boxes, taken) for each in prepared.steps],
        else_steps=[
            read_block(each, boxes, taken) for each in getattr(prepared, "else_steps", None) or ()
        ],
    )


def is_block(value: object) -> bool:
    return isinstance(value, _KINDS) and not isinstance(value, Workflow)


def clone(block: Any) -> Any:
    """A shallow copy. `copy.copy` would take longer than Agno needs to run a step."""
    other = object.__new__(type(block))
    vars(other).update(vars(block))
    return other


def needs_arun(root: Part) -> bool:
    """Has it a step, a tool or a database that `run` cannot use?"""
    if isinstance(root.given.db, AsyncBaseDb):
        return True
    for part in root.walk():
        executor = getattr(part.given, "active_executor", part.given)
        tools = getattr(executor, "tools", None)
        used = [executor, *(tools if isinstance(tools, list) else ())]
        if any(_is_async(getattr(each, "entrypoint", each)) for each in used):
            return True
        if part.inner and needs_arun(part.inner):
            return True
    return False


def _is_async(function: Any) -> bool:
    if isinstance(function, partial):
        return _is_async(function.func)
    if not callable(function):
        return False
    function = function if inspect.isroutine(function) else type(function).__call__
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def _prepared(block: Any) -> Any:
    """A copy in which Agno has made a Step of each plain function and each agent."""
    block = clone(block)
    block._prepare_steps()
    return block


def _free_name(name: str, taken: set[str]) -> str:
    candidates = chain([name], (f"{name} ({number})" for number in count(2)))
    taken.add(free := next(each for each in candidates if each not in taken))
    return free

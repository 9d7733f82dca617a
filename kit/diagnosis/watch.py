"""A copy of a graph that also records what each decision read, and which line returned.

Nodes and routers are called once, as ever. A graph that is not watched pays nothing.
"""

import sys
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import replace
from functools import lru_cache, wraps
from types import CodeType, FrameType
from typing import Any, TypeVar

from kit.diagnosis.functions import code_of
from kit.engine.commands import Command
from kit.engine.context import note
from kit.engine.graph import CompiledGraph
from kit.engine.schema import Schema, Values
from kit.engine.wiring import Action, Wiring
from kit.text.names import START

Graph = TypeVar("Graph", bound=CompiledGraph)

_reads: ContextVar[Values | None] = ContextVar("reads", default=None)


def watched(graph: Graph) -> Graph:
    """The same graph, whose runs have the notes "reads" and "line" on each decision."""
    twin = copy(graph)
    twin.wiring = _watched(graph.wiring)
    return twin


def _watched(wiring: Wiring) -> Wiring:
    nodes = {}
    for name, node in wiring.nodes.items():
        action = node.action
        if isinstance(action, Wiring):
            action = _watched(action)
        elif name != START:
            action = _watch(action, wiring.schema, is_router=False)
        routers = tuple(
            replace(router, choose=_watch(router.choose, wiring.schema, is_router=True))
            for router in node.routers
        )
        nodes[name] = replace(node, action=action, routers=routers)
    return replace(wiring, nodes=nodes)


def _watch(action: Action, schema: Schema, *, is_router: bool) -> Action:
    code = code_of(action)

    @wraps(action, updated=())
    def call(state: Any) -> Any:
        reads: Values = {}
        spy = _spy_on(state, schema)

        def finish(result: Any, frame: FrameType | None) -> Any:
            _hand_back(spy, state, schema)
            if is_router or isinstance(result, Command):
                note("reads", reads)
                note("line", frame.f_lineno if frame else None)
            return state if result is spy else result

        async def finish_later(pending: Awaitable[Any]) -> Any:
            frame = getattr(pending, "cr_frame", None)
            with _reading_into(reads):
                result = await pending
            return finish(result, frame if frame and frame.f_code is code else None)

        with _reading_into(reads), _frames_of(code) as frames:
            result = action(spy)
        if hasattr(result, "__await__"):
            return finish_later(result)
        return finish(result, frames[0] if frames else None)

    return call


@contextmanager
def _frames_of(code: CodeType | None) -> Iterator[list[FrameType]]:
    """Catch the frame of the next call of `code`. Once it has returned, it knows its last line."""
    frames: list[FrameType] = []
    tracer = sys.gettrace()

    def catch(frame: FrameType, event: str, arg: object) -> None:
        if frame.f_code is code:
            frames.append(frame)
            sys.settrace(tracer)  # The rest runs at full speed.

    sys.settrace(catch)
    try:
        yield frames
    finally:
        sys.settrace(tracer)


@contextmanager
def _reading_into(reads: Values) -> Iterator[None]:
    token = _reads.set(reads)
    try:
        yield
    finally:
        _reads.reset(token)


def _saw(key: str, value: Any) -> Any:
    reads = _reads.get()
    if reads is not None:
        reads.setdefault(key, value)
    return value


class _SpyDict(dict[str, Any]):
    def __getitem__(self, key: str) -> Any:
        return _saw(key, super().__getitem__(key))

    def get(self, key: str, default: Any = None) -> Any:
        return _saw(key, super().get(key, default))


@lru_cache(maxsize=64)
def _spy_class(schema: Schema) -> type:
    def get_attribute(state: object, name: str) -> Any:
        value = object.__getattribute__(state, name)
        return _saw(name, value) if name in schema.hints else value

    members = {"__getattribute__": get_attribute, "__slots__": (), "__module__": __name__}
    spy: type = type(schema.cls)(schema.cls.__name__, (schema.cls,), members)
    return spy


def _spy_on(state: Any, schema: Schema) -> Any:
    if type(state) is dict:
        return _SpyDict(state)
    if type(state) is schema.cls:
        object.__setattr__(state, "__class__", _spy_class(schema))
    return state


def _hand_back(spy: Any, state: Any, schema: Schema) -> None:
    """Leave the state as the call left its stand-in, so that a change in place is still found."""
    if spy is not state:
        for key in state.keys() - spy.keys():
            del state[key]
        state.update(spy.items())
    elif schema.is_object and type(state) is _spy_class(schema):
        object.__setattr__(state, "__class__", schema.cls)

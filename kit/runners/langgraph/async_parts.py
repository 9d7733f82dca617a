"""Find out whether a graph must be run with `ainvoke`."""

from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType, MethodType
from typing import Any

from kit.runners.langgraph.functions import function_of, is_graph, is_prebuilt, unwrapped


def needs_async(app: Any) -> bool:
    """Does some part of the graph work only under `ainvoke`?"""
    if any(getattr(node, "timeout", None) for node in app.nodes.values()):
        return True
    return any(_is_async_only(unwrapped(each)) for each in _runnables_in(app))


def _runnables_in(app: Any) -> Iterator[Any]:
    for node in app.builder.nodes.values():
        yield node.runnable
        yield from getattr(unwrapped(node.runnable), "steps", ())
        yield from getattr(unwrapped(node.runnable), "tools_by_name", {}).values()
    for branches in app.builder.branches.values():
        yield from (branch.path for branch in branches.values())


def _is_async_only(runnable: Any) -> bool:
    if is_graph(runnable):
        return needs_async(runnable)
    if is_prebuilt(runnable):
        holders = [function_of(runnable), getattr(runnable, "_wrap_tool_call", None)]
        if any(map(_is_async_middleware, _owners_of_methods_in(holders, set()))):
            return True
    has_async = getattr(runnable, "afunc", None) or getattr(runnable, "coroutine", None)
    return bool(has_async) and getattr(runnable, "func", None) is None


def _is_async_middleware(candidate: object) -> bool:
    """Does it define LangChain's hook around a model or a tool only in its async form?"""
    own = [cls for cls in type(candidate).__mro__ if cls.__name__ != "AgentMiddleware"]
    names = {name for cls in own for name in vars(cls)}
    return any(
        f"a{hook}" in names and hook not in names for hook in ("wrap_model_call", "wrap_tool_call")
    )


def _owners_of_methods_in(value: object, seen: set[int]) -> Iterator[object]:
    """An agent does not list its middleware. It has only their methods, inside closures."""
    if isinstance(value, MethodType):
        yield value.__self__
    elif isinstance(value, list):
        for item in value:
            yield from _owners_of_methods_in(item, seen)
    elif isinstance(value, FunctionType) and id(value) not in seen:
        seen.add(id(value))
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # The variable has no value.
                yield from _owners_of_methods_in(cell.cell_contents, seen)

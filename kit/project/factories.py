"""Get a compiled graph from a builder, or from a function that makes a graph."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from inspect import Parameter
from typing import Any

from kit.project.importing import TargetError
from kit.record.code import name_of
from kit.runners.frameworks import build_method_of
from kit.text.names import join_names
from kit.text.translation import tr


def compiled(found: Any, *, is_listed: bool) -> object:
    """Compile a builder, or call a function that makes a graph.

    What a langgraph.json lists is called as LangGraph's server would call it. Any other object
    is returned as it is, for `diagnose` to accept or to refuse.
    """
    if callable(found) and (is_listed or not inspect.isclass(found)):
        found = found(**_arguments_for(found, is_listed))
    if isinstance(found, Awaitable | AbstractAsyncContextManager):
        found = asyncio.run(_awaited(found))
    elif isinstance(found, AbstractContextManager):
        with found as graph:
            found = graph
    return getattr(found, method)() if (method := build_method_of(found)) else found


def _arguments_for(factory: Callable[..., Any], is_listed: bool) -> dict[str, Any]:
    """An empty config and a runtime, if it takes them. A function that needs more may be a node."""
    parameters = [
        each
        for each in inspect.signature(factory).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    runtimes = [each for each in parameters if _is_runtime(each)]
    configs = [each for each in parameters if each not in runtimes and _is_config(each)]
    needed = [p for p in parameters if p.default is p.empty and p not in (*runtimes, *configs)]
    if is_listed and len(needed) == 1 and not configs:  # The server accepts any name for a config.
        configs, needed = needed, []
    if needed:
        raise TargetError(
            tr(
                "The function {function} needs {arguments}, so it was not called. "
                "Name a graph, or a function that makes one from a config, a runtime or nothing.",
                function=name_of(factory),
                arguments=join_names([each.name for each in needed]),
            )
        )
    arguments: dict[str, Any] = {each.name: {"configurable": {}} for each in configs}
    for each in runtimes:
        from kit.runners.langgraph.server import ServerRuntime  # It imports LangGraph.

        arguments[each.name] = ServerRuntime()
    return arguments


def _is_runtime(parameter: Parameter) -> bool:
    return parameter.name == "runtime" or "Runtime" in str(parameter.annotation)


def _is_config(parameter: Parameter) -> bool:
    """One with a default may be a config of the app's own kind, so only its type can tell."""
    is_named_so = "config" in parameter.name or parameter.name in ("cfg", "conf")
    is_needed = parameter.default is parameter.empty
    return (is_named_so and is_needed) or "RunnableConfig" in str(parameter.annotation)


async def _awaited(made: Any) -> Any:
    if isinstance(made, Awaitable):
        return await made
    async with made as graph:
        return graph

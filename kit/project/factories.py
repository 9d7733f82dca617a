"""Get a compiled graph from a builder, or from a function that makes a graph."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from typing import Any

from kit.project.importing import TargetError
from kit.record.code import name_of
from kit.text.names import join_names


def compiled(found: Any) -> object:
    """Compile a builder, or call a function that makes a graph.

    Any other object is returned as it is, for `diagnose` to accept or to refuse.
    """
    if inspect.isfunction(found):
        found = found(**_arguments_for(found))
    if isinstance(found, Awaitable | AbstractAsyncContextManager):
        found = asyncio.run(_awaited(found))
    elif isinstance(found, AbstractContextManager):
        with found as graph:
            found = graph
    return found.compile() if hasattr(found, "compile") else found


def _arguments_for(factory: Callable[..., Any]) -> dict[str, Any]:
    """An empty config, if it asks for one. A function that needs more may be a node."""
    needed = [
        each
        for each in inspect.signature(factory).parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    configs = [p for p in needed if "config" in p.name or "RunnableConfig" in str(p.annotation)]
    if others := [each.name for each in needed if each not in configs]:
        raise TargetError(
            f"The function {name_of(factory)} needs {join_names(others)}, so it was not called. "
            "Name a graph, or a function that makes one from a config or from nothing."
        )
    return {each.name: {"configurable": {}} for each in configs}


async def _awaited(made: Any) -> Any:
    if isinstance(made, Awaitable):
        return await made
    async with made as graph:
        return graph

"""Find the user's function inside one of LangGraph's Runnables, and ask what kind it is."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import Any

from langgraph.graph.state import CompiledStateGraph

from kit.record.code import Code, describe_function


def is_graph(runnable: Any) -> bool:
    return isinstance(runnable, CompiledStateGraph)


def function_of(runnable: Any) -> Any:
    """The function that a Runnable calls, or None if it is a chain, a model or a graph."""
    return getattr(runnable, "func", None) or getattr(runnable, "afunc", None)


def code_of(runnable: Any) -> Code:
    function = function_of(runnable)
    return describe_function(function) if function else Code()


def is_prebuilt(runnable: Any) -> bool:
    """Was it written by LangChain or LangGraph, like ToolNode and the nodes of `create_agent`?"""
    function = function_of(runnable) or runnable
    function = function.func if isinstance(function, partial) else function
    return f"{getattr(function, '__module__', '')}".startswith(("langchain", "langgraph"))


def always_returns_a_goto(code: Code) -> bool:
    """Does its source show that every `return` gives `Command(goto=...)`?"""
    try:
        nodes = list(ast.walk(ast.parse("\n".join(code.lines))))
    except SyntaxError:  # It is a lambda in the middle of a longer statement.
        return False
    results = [node.value for node in nodes if isinstance(node, ast.Return)]
    results = results or [node.body for node in nodes if isinstance(node, ast.Lambda)]
    return bool(results) and all(
        isinstance(result, ast.Call) and any(each.arg == "goto" for each in result.keywords)
        for result in results
    )


def needs_async(app: Any) -> bool:
    """Does some part of the graph work only under `ainvoke`?"""
    if any(getattr(node, "timeout", None) for node in app.nodes.values()):
        return True
    return any(map(_is_async_only, _runnables_in(app)))


def _runnables_in(app: Any) -> Iterator[Any]:
    for node in app.builder.nodes.values():
        yield node.runnable
        yield from getattr(node.runnable, "steps", ())
        yield from getattr(node.runnable, "tools_by_name", {}).values()
    for branches in app.builder.branches.values():
        yield from (branch.path for branch in branches.values())


def _is_async_only(runnable: Any) -> bool:
    if is_graph(runnable):
        return needs_async(runnable)
    has_async = getattr(runnable, "afunc", None) or getattr(runnable, "coroutine", None)
    return bool(has_async) and getattr(runnable, "func", None) is None

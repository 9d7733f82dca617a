"""Find the user's function inside one of LangGraph's Runnables, and ask what kind it is."""

import ast
from functools import partial
from typing import Any

from langchain_core.runnables import RunnableWithFallbacks
from langchain_core.runnables.base import RunnableBindingBase
from langgraph.graph.state import CompiledStateGraph

from kit.record.code import Code, describe_function


def is_graph(runnable: Any) -> bool:
    return isinstance(runnable, CompiledStateGraph)


def unwrapped(runnable: Any) -> Any:
    """The Runnable on which `with_fallbacks`, `with_retry` or `with_config` was called."""
    while isinstance(runnable, RunnableWithFallbacks | RunnableBindingBase):
        is_binding = isinstance(runnable, RunnableBindingBase)
        runnable = getattr(runnable, "bound" if is_binding else "runnable")
    return runnable


def function_of(runnable: Any) -> Any:
    """The function that a Runnable calls, or None if it is a chain, a model or a graph."""
    runnable = unwrapped(runnable)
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
    results = _results_in(code)
    return bool(results) and all(
        isinstance(result, ast.Call) and any(each.arg == "goto" for each in result.keywords)
        for result in results
    )


def never_returns_a_goto(code: Code) -> bool:
    """Does its source show that every `return` gives a plain dict?"""
    results = _results_in(code)
    is_decorated = any(line.startswith("@") for line in code.lines)
    is_plain = all(isinstance(result, ast.Dict) for result in results)
    return bool(results) and is_plain and not is_decorated and "Command" not in code.mentions


def _results_in(code: Code) -> list[ast.expr | None]:
    try:
        nodes = list(ast.walk(ast.parse("\n".join(code.lines))))
    except SyntaxError:  # It is a lambda in the middle of a longer statement.
        return []
    results = [node.value for node in nodes if isinstance(node, ast.Return)]
    return results or [node.body for node in nodes if isinstance(node, ast.Lambda)]

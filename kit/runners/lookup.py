"""Tell which kind of graph an object is, without importing LangGraph for a graph of the kit."""

from kit.engine.graph import CompiledGraph
from kit.record.wiring import Wiring


def is_langgraph(graph: object) -> bool:
    """Is this what LangGraph's `StateGraph.compile` or LangChain's `create_agent` returns?"""
    names = [(cls.__module__, cls.__name__) for cls in type(graph).__mro__]
    return ("langgraph.graph.state", "CompiledStateGraph") in names


def wiring_of(graph: object) -> Wiring | None:
    """The wiring of a compiled graph, or None for any other object. No node runs."""
    if isinstance(graph, CompiledGraph):
        return graph.program.wiring
    if is_langgraph(graph):
        from kit.runners.langgraph.wiring import describe_app

        return describe_app(graph)
    return None


def wrong_subject(function: str, takes: str, given: object, fix: str) -> TypeError:
    """The error for an object that is not a compiled graph."""
    if type(given).__module__.startswith("langgraph.pregel"):
        fix = "An @entrypoint or a remote graph has no edges to read. Pass a compiled StateGraph."
    return TypeError(f"{function} takes {takes}, not a {type(given).__name__}. {fix}")

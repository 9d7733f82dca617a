"""Make a copy of a LangGraph graph whose nodes and routers report to a log.

The user's graph is not changed, and each of their functions is still called once.
"""

from copy import copy
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from kit.record.wiring import Node, Wiring
from kit.runners.langgraph.async_parts import needs_async
from kit.runners.langgraph.cache import ReportingCache
from kit.runners.langgraph.functions import function_of, is_prebuilt
from kit.runners.langgraph.internals import ROOT, branch_of
from kit.runners.langgraph.reads import with_reads
from kit.runners.langgraph.run_log import GraphFacts
from kit.runners.langgraph.wiring import branches_of, describe_app, state_class_of
from kit.runners.langgraph.wrappers import (
    NodeWrapper,
    RouterWrapper,
    SubgraphWrapper,
    TaskWrapper,
    current_run,
)
from kit.text.names import START


@dataclass
class WatchedGraph:
    """The watched nodes of a graph. They hold nothing of any one run, so they are made once."""

    facts: GraphFacts
    nodes: dict[str, Any]
    needs_async: bool

    @classmethod
    def of(cls, app: Any, wiring: Wiring) -> "WatchedGraph":
        state_class = state_class_of(app.builder, app.builder.state_schema)
        facts = GraphFacts(wiring, state_class, list(app.builder.channels))
        nodes = {name: _watched_node(app, name, wiring) for name in app.nodes}
        return cls(facts, nodes, needs_async(app))

    def copy_of(self, app: Any) -> Any:
        """A copy of the app that runs these nodes."""
        twin = copy(app)
        twin.nodes = self.nodes
        twin.cache = app.cache and ReportingCache(app.cache, _report_cache_hits)
        return twin


_watched_graphs: "WeakKeyDictionary[Any, WatchedGraph]" = WeakKeyDictionary()


def watched(app: Any) -> WatchedGraph:
    if app not in _watched_graphs:
        _watched_graphs[app] = WatchedGraph.of(app, describe_app(app))
    return _watched_graphs[app]


def is_watched_copy(app: Any) -> bool:
    return isinstance(app.nodes[START].node, TaskWrapper)


def _watched_node(app: Any, name: str, wiring: Wiring) -> Any:
    """A copy of one of LangGraph's compiled nodes, with a wrapper around each of its parts.

    In LangGraph's words, `bound` is the node's function. The `writers` run after it: they write the
    update and call the routers. `node` is the whole task: `bound`, and then the `writers`.
    """
    original, node = app.nodes[name], wiring.nodes[name]
    writers = [_watched_writer(writer, app, node) for writer in original.writers]

    bound = original.bound
    if node.subgraph:
        inner = WatchedGraph.of(bound, node.subgraph)
        bound = NodeWrapper(SubgraphWrapper(inner.copy_of(bound), inner.facts), is_users_own=False)
    elif name in app.builder.nodes:
        # A node that calls another graph may return that graph's keys, so it is not checked.
        is_users_own = function_of(bound) and not is_prebuilt(bound) and not original.subgraphs
        if node.gotos is not None or "Command" in node.code.mentions:
            bound = with_reads(bound)
        bound = NodeWrapper(bound, is_users_own=bool(is_users_own) and ROOT not in app.channels)

    # It keeps the original `bound`, from which LangGraph makes the keys of its cache.
    twin = original.copy({"writers": writers})
    whole_task = original.copy({"bound": bound, "writers": writers}).node
    twin.node = TaskWrapper(whole_task, name)
    return twin


def _watched_writer(writer: Any, app: Any, node: Node) -> Any:
    """The writer with its router wrapped. A writer that has no router stays as it is."""
    for name, branch in branches_of(app, node.name).items():
        if branch_of(writer) is branch:
            path = RouterWrapper(with_reads(branch.path), node.name, node.router(name))
            return branch._replace(path=path).run(writer.kwargs["writer"], writer.kwargs["reader"])
    return writer


def _report_cache_hits(hits: list[tuple[str, Any]]) -> None:
    run = current_run.get(None)
    # The cache also holds the results of `@task` functions, which are not nodes.
    if run and (of_nodes := [hit for hit in hits if hit[0] in run.graph.wiring.nodes]):
        run.add_cache_hits(of_nodes)

"""Describe a compiled LangGraph graph as a Wiring. No node runs.

It reads `app.builder`, because `get_graph()` shows a barrier as plain edges and invents edges
to END.
"""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from langgraph.channels import LastValue, UntrackedValue

from kit.record.code import Code, name_of
from kit.record.secret_signs import declared_secrets
from kit.record.wiring import Barrier, Edge, Node, Router, Schema, Wiring
from kit.rules.declared import command_paths
from kit.rules.describe import describe_state, type_as_text
from kit.rules.state import StateClass
from kit.runners.langgraph.functions import (
    always_returns_a_goto,
    code_of,
    function_of,
    is_graph,
    is_prebuilt,
    unwrapped,
)
from kit.runners.langgraph.internals import (
    GO_TO,
    barrier_channel,
    branch_of,
    channels_written_by,
    check_app,
)
from kit.text.names import END, START

ON_ERROR = "on error"  # The label of the edge from a node to its error handler.


def describe_app(app: Any) -> Wiring:
    check_app(app)
    builder = app.builder
    # The builder may have gained nodes and edges since it was compiled. They are left out.
    names = [START, *(name for name in builder.nodes if name in app.nodes)]
    known = {END, *names}
    order = {name: place for place, name in enumerate([*names, END])}

    edges = defaultdict(list)
    written = {name: channels_written_by(app.nodes[name]) for name in names}
    for source, target in sorted(builder.edges, key=lambda edge: order.get(edge[1], 0)):
        if target == END or GO_TO + target in written.get(source, ()):
            edges[source].append(Edge(source, target))
    barriers = []
    for sources, target in sorted(builder.waiting_edges):
        is_compiled = target == END or barrier_channel(sources, target) in app.channels
        if is_compiled and known.issuperset(sources):
            barriers.append(Barrier(frozenset(sources), target))
            for source in sources:
                edges[source].append(Edge(source, target, "barrier"))

    nodes = {}
    for name in names:
        node = Node(START) if name == START else _describe_node(name, app)
        own_edges = [edge for edge in [*edges[name], *node.edges] if edge.target in known]
        routers = tuple(_describe_router(name, *each) for each in branches_of(app, name).items())
        nodes[name] = replace(node, edges=tuple(dict.fromkeys(own_edges)), routers=routers)
    return Wiring(_describe_schema(builder), nodes, tuple(dict.fromkeys(barriers)), "langgraph")


def branches_of(app: Any, node: str) -> dict[str, Any]:
    """LangGraph's object for each of a node's routers, by the router's name."""
    compiled = {id(branch_of(writer)) for writer in app.nodes[node].writers}
    declared = app.builder.branches.get(node, {})
    return {name: branch for name, branch in declared.items() if id(branch) in compiled}


def state_class_of(builder: Any, cls: type) -> StateClass | None:
    """One of the graph's schemas, with the reducers that LangGraph found. None for a bare dict."""
    try:
        state_class = StateClass(
            cls, find_reducer=lambda key, _: getattr(builder.channels.get(key), "operator", None)
        )
    except (TypeError, NameError):
        return None
    for key in builder.managed:  # LangGraph fills these by itself, so they are in no state.
        state_class.hints.pop(key, None)
    return state_class


def _describe_schema(builder: Any) -> Schema:
    state_class = state_class_of(builder, builder.state_schema)
    schema = describe_state(state_class) if state_class else Schema("the state", {}, {})
    hints = dict(schema.hints)
    for key, channel in builder.channels.items():  # Also the keys of a node's own schema.
        hints.setdefault(key, type_as_text(channel.ValueType))
    # Any channel but LastValue has its own way to combine writes, as a reducer has.
    reducers = {
        key: name_of(getattr(channel, "operator", channel))
        for key, channel in builder.channels.items()
        if type(channel) is not LastValue
    }
    ignored = tuple(each for each in schema.ignored_reducers if each.key not in reducers)
    untracked = {key for key, each in builder.channels.items() if isinstance(each, UntrackedValue)}
    secrets = declared_secrets(*builder.schemas) | untracked
    return replace(
        schema, hints=hints, reducers=reducers, ignored_reducers=ignored, secret_keys=secrets
    )


def _describe_node(name: str, app: Any) -> Node:
    spec = app.builder.nodes[name]
    runnable, code = spec.runnable, code_of(spec.runnable)
    gotos = command_paths(name, function_of(runnable) or runnable, spec.ends or None)
    if gotos is None and _may_choose_a_node(name, app, code):
        gotos = {}
    if gotos:  # With Command.PARENT, a destination is a node of another graph.
        gotos = {target: edge for target, edge in gotos.items() if target in (END, *app.nodes)}
    handler = getattr(spec, "error_handler_node", None)
    return Node(
        name,
        code,
        subgraph=describe_app(runnable) if is_graph(runnable) else None,
        defer=spec.defer,
        edges=(Edge(name, handler, "command", ON_ERROR),) if handler else (),
        gotos=gotos,
    )


def _may_choose_a_node(name: str, app: Any, code: Code) -> bool:
    """Might a node that declares no `goto` have one? It then is not reported as a dead end."""
    builder, spec = app.builder, app.builder.nodes[name]
    if always_returns_a_goto(code) or "PARENT" in code.mentions:
        return True
    if getattr(spec, "is_error_handler", False):
        return True
    has_an_edge = builder.branches.get(name) or any(name == source for source, _ in builder.edges)
    if has_an_edge:
        return False
    is_tool_node = hasattr(unwrapped(spec.runnable), "tools_by_name")  # Tools can hand off.
    return is_tool_node or any(map(_may_hand_off, app.nodes[name].subgraphs))


def _may_hand_off(graph: Any) -> bool:
    """Is this an agent, or another graph that may leave by `Command.PARENT`?"""
    if not is_graph(graph):
        return True
    return any(
        _may_hand_off(spec.runnable)
        if is_graph(spec.runnable)
        else is_prebuilt(spec.runnable) or "PARENT" in code_of(spec.runnable).mentions
        for spec in graph.builder.nodes.values()
    )


def _describe_router(source: str, name: str, branch: Any) -> Router:
    labels = getattr(function_of(branch.path), "destinations", {})  # A gateway of the kit has them.
    paths = {
        answer: Edge(
            source,
            target,
            "conditional",
            labels.get(target, "" if answer == target else str(answer)),
        )
        for answer, target in (branch.ends or {}).items()
    }
    return Router(name, code_of(branch.path), paths)

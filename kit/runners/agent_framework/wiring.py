"""Describe a workflow. An edge group that chooses is a router, and a fan-in is a barrier."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from agent_framework import (
    AgentExecutor,
    Executor,
    FanInEdgeGroup,
    FanOutEdgeGroup,
    FunctionExecutor,
    SwitchCaseEdgeGroup,
    Workflow,
    WorkflowExecutor,
)

from kit.record.code import Code, describe_function, joined, name_of
from kit.record.wiring import Barrier, Edge, EdgeKind, Node, Router, Schema, Wiring
from kit.runners.agent_framework.internals import require_private_names
from kit.runners.frameworks import AGENT_FRAMEWORK
from kit.text.names import END, START
from kit.text.translation import tr

INPUT, OUTPUTS = "input", "outputs"  # The keys that a run's state has beside the shared state.
_SCHEMA = Schema(
    "Workflow", {INPUT: "Any", OUTPUTS: "list"}, {OUTPUTS: "yield_output"}, result_key=OUTPUTS
)


class Route(NamedTuple):
    """The edges of one edge group that leave one executor."""

    edges: tuple[Edge, ...]
    router: Router | None = None


class Plan(NamedTuple):
    """A wiring, and where in it each edge group is."""

    wiring: Wiring
    routes: dict[str, dict[str, Route]]  # By the id of the source, and then by that of the group.


_plans: WeakKeyDictionary[Workflow, Plan] = WeakKeyDictionary()


def plan_of(workflow: Workflow) -> Plan:
    require_private_names()
    if workflow not in _plans:
        _plans[workflow] = _make_plan(workflow)
    return _plans[workflow]


def output_edge(executor_id: str) -> Edge:
    """It is no edge of the workflow. As with a Command, the executor's own code takes it."""
    return Edge(executor_id, END, "command", "yield_output")


def type_names(executor: Executor) -> tuple[str, ...]:
    """The types that its handlers take, as they are written."""
    return tuple(map(_type_name, executor.input_types))


def _make_plan(workflow: Workflow) -> Plan:
    if reserved := {START, END} & workflow.executors.keys():
        raise ValueError(
            tr("The kit uses the id {id!r} itself. Rename that executor.", id=min(reserved))
        )
    routes: dict[str, dict[str, Route]] = defaultdict(dict)
    barriers = []
    for group in workflow.edge_groups:
        # Each executor also has a group for the input and for answers, with no executor as source.
        for source in filter(workflow.executors.__contains__, group.source_executor_ids):
            taken = {route.router.name for route in routes[source].values() if route.router}
            routes[source][group.id] = _route(group, source, taken)
        if isinstance(group, FanInEdgeGroup):
            sources = frozenset(group.source_executor_ids)
            barriers.append(Barrier(sources, group.target_executor_ids[0]))

    nodes = {START: Node(START, edges=(Edge(START, workflow.start_executor_id),))}
    for name, executor in workflow.executors.items():
        nodes[name] = _node(workflow, executor, list(routes[name].values()))
    return Plan(Wiring(_SCHEMA, nodes, tuple(barriers), AGENT_FRAMEWORK.id), dict(routes))


def _node(workflow: Workflow, executor: Executor, routes: list[Route]) -> Node:
    inner = executor.workflow if isinstance(executor, WorkflowExecutor) else None
    is_agent = isinstance(executor, AgentExecutor)
    edges = [edge for route in routes if not route.router for edge in route.edges]
    # Every agent yields its reply. An arrow for each would hide the shape of the workflow.
    yields = getattr(executor, "allow_direct_output", bool(executor.workflow_output_types))
    if yields and workflow.is_terminal_executor(executor.id) and not (is_agent and routes):
        edges.append(output_edge(executor.id))
    return Node(
        executor.id,
        Code() if inner or is_agent else _code_of(executor),
        subgraph=plan_of(inner).wiring if inner else None,
        edges=tuple(edges),
        routers=tuple(route.router for route in routes if route.router),
        is_agent=is_agent,
        takes=type_names(executor),
    )


def _code_of(executor: Executor) -> Code:
    if isinstance(executor, FunctionExecutor):
        return describe_function(executor._original_func)
    return joined(map(describe_function, executor._handlers.values()))


def _route(group: Any, source: str, taken: set[str]) -> Route:
    def edge(target: str, label: str = "", kind: EdgeKind = "conditional") -> Edge:
        return Edge(source, target, kind, label)

    def chosen_by(name: str, code: Code, paths: dict[Hashable, Edge]) -> Route:
        name = next(each for each in _numbered(name) if each not in taken)
        return Route(tuple(paths.values()), Router(name, code, paths))

    targets = group.target_executor_ids
    if isinstance(group, FanInEdgeGroup):
        return Route((edge(targets[0], kind="barrier"),))
    if isinstance(group, SwitchCaseEdgeGroup):
        paths: dict[Hashable, Edge] = {}
        conditions = [getattr(case, "condition", None) for case in group.cases]
        for at, (case, condition) in enumerate(zip(group.cases, conditions, strict=True)):
            label = f"Case {at + 1}: {_label(condition)}" if condition else "Default"
            paths[at if condition else None] = edge(case.target_id, label)
        return chosen_by("switch", joined(map(describe_function, filter(None, conditions))), paths)
    if isinstance(group, FanOutEdgeGroup) and (select := group.selection_func):
        paths = {to: edge(to, f"targets[{at}]") for at, to in enumerate(group.target_ids)}
        return chosen_by(_label(select, "selection_func"), describe_function(select), paths)
    if condition := group.edges[0]._condition:
        only = edge(targets[0], _label(condition))
        return chosen_by(_label(condition), describe_function(condition), {True: only})
    return Route(tuple(edge(target, kind="static") for target in targets))


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in range(2, 1_000_000))


def _label(function: Any, if_unnamed: str = "condition") -> str:
    return if_unnamed if name_of(function) == "<lambda>" else name_of(function)


def _type_name(hint: Any) -> str:
    if inner := getattr(hint, "__args__", None):
        origin, names = getattr(hint, "__origin__", None), [*map(_type_name, inner)]
        is_generic = isinstance(origin, type)
        return f"{name_of(origin)}[{', '.join(names)}]" if is_generic else " | ".join(names)
    return getattr(hint, "__name__", str(hint))

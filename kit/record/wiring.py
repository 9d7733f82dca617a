"""The shape of a graph: its state's keys, its nodes and its edges. No function is kept here."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kit.record.code import Code
from kit.text.names import START

EdgeKind = Literal["static", "barrier", "conditional", "command", "send"]
# What the settings of a workflow's step or block say, as far as findings need it.
Trait = Literal[
    "asks_a_person",
    "has_no_db",  # It asks a person, and its workflow cannot store the pause.
    "halts_on_error",
    "may_fail",
    "wrong_executor",  # Its executor cannot be called.
    "cel",  # Its code is a CEL expression.
    "invalid_cel",
]


class Edge(NamedTuple):
    """One arrow. The kind "send" appears only in a run, because nothing declares a Send."""

    source: str
    target: str
    kind: EdgeKind = "static"
    label: str = ""


class Barrier(NamedTuple):
    """`add_edge([a, b], c)`: the target waits until every source has run."""

    sources: frozenset[str]
    target: str


class IgnoredReducer(NamedTuple):
    """A reducer that is written at a place in a key's type where it has no effect."""

    key: str
    reducer: str
    place: Literal["nested", "not_last"]


@dataclass(frozen=True)
class Schema:
    """A description of the state's class."""

    name: str
    hints: Mapping[str, object]  # The type of each key, as text. Private keys are not here.
    reducers: Mapping[str, str]  # The name of the reducer, for each key that has one.
    ignored_reducers: tuple[IgnoredReducer, ...] = ()
    ignored_defaults: Mapping[str, str] = field(default_factory=dict)  # Each default, as text.
    secret_keys: frozenset[str] = frozenset()  # What stands under these names is never saved.
    result_key: str | None = None  # The key that holds a run's result, if the framework has one.


@dataclass(frozen=True, eq=False)
class Router:
    """A function that picks the way out of a node. Its name is unique among the node's routers."""

    name: str
    code: Code
    paths: Mapping[Hashable, Edge]  # The edge for each answer. If empty, any node is allowed.


@dataclass(frozen=True, eq=False)
class Node:
    """A node, with the edges and routers that leave it. START is a node that writes the input."""

    name: str
    code: Code = field(default_factory=Code)
    subgraph: "Wiring | None" = None
    defer: bool = False
    edges: tuple[Edge, ...] = ()  # The edges that are always taken: static ones, and barriers'.
    routers: tuple[Router, ...] = ()
    # The edges that its Command may take, by target. It is None if the node is not known to return
    # a Command, and empty if the node returns one but does not declare where it goes.
    gotos: Mapping[str, Edge] | None = None
    boxes: tuple[str, ...] = ()  # The titles of the boxes drawn around it, outermost first.
    is_agent: bool = False  # The framework made this node from an agent.
    takes: tuple[str, ...] = ()  # Where nodes get messages: the types that it has handlers for.
    kind: str = ""  # In a workflow of blocks: the class of its step or block, such as "Loop".
    traits: tuple[Trait, ...] = ()

    @property
    def ways_out(self) -> Iterator[Edge]:
        """Every edge that the node declares."""
        yield from self.edges
        for router in self.routers:
            yield from router.paths.values()
        yield from (self.gotos or {}).values()

    @property
    def is_open(self) -> bool:
        """Can it go to a node that it has not declared?"""
        return self.gotos == {} or any(not router.paths for router in self.routers)

    def router(self, name: str) -> Router:
        return next(router for router in self.routers if router.name == name)


@dataclass(frozen=True, eq=False)
class Wiring:
    """All that is known of a graph before it runs."""

    schema: Schema
    nodes: Mapping[str, Node] = field(repr=False)  # START first, then in the order added.
    barriers: tuple[Barrier, ...] = ()
    framework: str = "kit"  # The id of what runs the graph, such as "langgraph".
    # It is only what a saved thread shows. A plain edge then was taken at some time, and may have
    # been a router's. The graph may have more nodes and edges.
    is_partial: bool = False

    @property
    def names(self) -> list[str]:
        """The names of the nodes that were added, so without START."""
        return [name for name in self.nodes if name != START]

    @property
    def edges(self) -> list[Edge]:
        """Every declared edge, once."""
        return list(dict.fromkeys(edge for node in self.nodes.values() for edge in node.ways_out))

    def has_node(self, name: object) -> bool:
        """Can an edge lead to this name? END and START do not count."""
        return isinstance(name, str) and name in self.nodes and name != START

    def as_declared(self, edge: Edge) -> Edge:
        """The declared edge along which a `Send` went. Any other edge is returned as it is."""
        if edge.kind == "send":
            for declared in self.nodes[edge.source].ways_out:
                if declared.target == edge.target and declared.kind in ("conditional", "command"):
                    return declared
        return edge

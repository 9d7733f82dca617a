"""A graph's nodes and edges, fixed at compile time."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kit.engine.schema import Schema
from kit.text.names import START

Action = Callable[[Any], Any]
EdgeKind = Literal["static", "barrier", "conditional", "command", "send"]


class Edge(NamedTuple):
    """One arrow. The kind "send" is found only in a run: nothing declares it beforehand."""

    source: str
    target: str
    kind: EdgeKind = "static"
    label: str = ""


class Barrier(NamedTuple):
    """`add_edge([a, b], c)`: the target waits until every source has run."""

    sources: frozenset[str]
    target: str


@dataclass(frozen=True, eq=False)
class Router:
    """A function that picks the way out of a node."""

    name: str
    choose: Action
    paths: Mapping[Hashable, Edge]  # The edge for each answer. Empty: any name will do.
    reads: Schema | None = None  # The class that its parameter is annotated with.


@dataclass(frozen=True, eq=False)
class Node:
    """A piece of work and its ways out. START is a node too, whose work is to write the input."""

    name: str
    action: "Action | Wiring"  # A Wiring here is a subgraph.
    defer: bool = False
    edges: tuple[Edge, ...] = ()  # Always taken: static edges, and those into barriers.
    routers: tuple[Router, ...] = ()
    # Where its Command may go. None: it is not known to return one. Empty: it names no place.
    gotos: Mapping[str, Edge] | None = None
    boxes: tuple[str, ...] = ()  # Titles of the boxes drawn around it, outermost first.
    reads: Schema | None = None  # The class that its parameter is annotated with.

    @property
    def ways_out(self) -> Iterator[Edge]:
        """Every edge that the node declares."""
        yield from self.edges
        for router in self.routers:
            yield from router.paths.values()
        yield from (self.gotos or {}).values()

    @property
    def is_open(self) -> bool:
        """Can it go to a place that it has not declared?"""
        return self.gotos == {} or any(not router.paths for router in self.routers)


@dataclass(frozen=True, eq=False)
class Wiring:
    """All that is known of a graph before it runs."""

    schema: Schema
    nodes: Mapping[str, Node] = field(repr=False)  # START first, then in the order added.
    barriers: tuple[Barrier, ...] = ()

    @property
    def names(self) -> list[str]:
        """The nodes that were added, so without START."""
        return [name for name in self.nodes if name != START]

    @property
    def edges(self) -> list[Edge]:
        """Every declared edge, once."""
        return list(dict.fromkeys(edge for node in self.nodes.values() for edge in node.ways_out))

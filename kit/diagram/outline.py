"""What there is to draw of a graph, in any format: shapes, the boxes around them, and arrows."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

from kit.diagram.words import Words, words_of
from kit.record.address import Address
from kit.record.wiring import Edge, Wiring
from kit.text.names import END, START, display_name

Taken = tuple[Address, Edge]  # An edge of a run, and the subgraphs around it.


class Shape(NamedTuple):
    """A node. Its id is its name made safe, since `end` or `<b>` would break some formats."""

    id: str
    address: Address
    is_deferred: bool = False
    is_worker: bool = False
    is_open: bool = False  # It may go to nodes that it has not declared.
    is_join: bool = False  # It is no node, but the place where the edges of a barrier meet.
    decides: bool = False  # It is the Condition, the Router or the check of a Loop in a workflow.
    word: str = ""  # What the framework calls START, END or a join.

    @property
    def name(self) -> str:
        return self.address[-1]

    @property
    def label(self) -> str:
        return self.word or display_name(self.name)


class Box(NamedTuple):
    """A workflow block, or a subgraph. Only a subgraph is a node too."""

    id: str
    title: str
    members: "tuple[Shape | Box, ...]"
    node: Shape | None = None


class Arrow(NamedTuple):
    """An edge, from the shape with the id `tail` to the one with the id `head`."""

    id: str
    tail: str
    head: str
    within: Address  # The subgraphs around the edge.
    edge: Edge
    sends: bool  # A run used this edge for a Send.
    is_from_join: bool = False  # It leads from a join to the target of `edge`, and is no edge.


class Outline(NamedTuple):
    """All the shapes, boxes and arrows of a picture, without their positions.

    Two graphs with the same nodes and edges have equal outlines, so they can share a layout.
    """

    members: tuple[Shape | Box, ...]
    arrows: tuple[Arrow, ...]
    words: Words

    @property
    def edges(self) -> list[Arrow]:
        """The arrows that stand for edges of the graph."""
        return [arrow for arrow in self.arrows if not arrow.is_from_join]


def outline_of(wiring: Wiring, taken: Iterable[Taken] = ()) -> Outline:
    """Outline a wiring. The edges `taken` by runs add the workers, and undeclared edges."""
    builder = _OutlineBuilder(taken)
    members = builder.add_graph(wiring, ())
    return Outline(members, tuple(builder.arrows), words_of(wiring.framework))


def walk(members: Iterable[Shape | Box]) -> Iterator[Shape | Box]:
    """Every shape and box, each box before what it holds."""
    for member in members:
        yield member
        if isinstance(member, Box):
            yield from walk(member.members)


class _OutlineBuilder:
    def __init__(self, taken: Iterable[Taken]) -> None:
        self.taken = list(taken)
        self.arrows: list[Arrow] = []
        self.ids: set[str] = set()

    def id_for(self, *names: str) -> str:
        """An unused id made from the names, so that a new node changes few lines of an export."""
        base = re.sub(r"\W+", "_", "_".join(["n", *map(display_name, names)]), flags=re.ASCII)
        candidates = chain([base], (f"{base}_{number}" for number in count(2)))
        free = next(each for each in candidates if each not in self.ids)
        self.ids.add(free)
        return free

    def add_graph(self, wiring: Wiring, within: Address) -> tuple[Shape | Box, ...]:
        taken = [edge for where, edge in self.taken if where == within]
        sent = {wiring.as_declared(edge) for edge in taken if edge.kind == "send"}
        workers = {edge.target for edge in sent}

        words = words_of(wiring.framework)
        members: dict[str, Shape | Box] = {}
        for name, node in wiring.nodes.items():
            address = (*within, name)
            shape = Shape(self.id_for(*address), address, node.defer, name in workers, node.is_open)
            shape = shape._replace(decides=bool(node.kind and node.routers))
            members[name] = shape._replace(word=words.start) if name == START else shape
            if node.subgraph:
                title = words.subgraph.format(name=name)
                members[name] = Box(shape.id, title, self.add_graph(node.subgraph, address), shape)
        members[END] = Shape(self.id_for(*within, END), (*within, END), word=words.end)

        joins: dict[tuple[str, str], Shape] = {}  # By the source and the target of each edge.
        for sources, target in wiring.barriers if words.join else ():
            address = (*within, "fan-in")
            join = Shape(self.id_for(*address), address, is_join=True, word=words.join)
            joins |= {(source, target): join for source in sorted(sources)}
            head, edge = _shape_id(members[target], START), Edge(min(sources), target)
            self.arrows.append(
                Arrow(f"e{len(self.arrows)}", join.id, head, within, edge, False, True)
            )

        for edge in dict.fromkeys([*wiring.edges, *(wiring.as_declared(each) for each in taken)]):
            tail, head = (
                _shape_id(members[edge.source], END),
                _shape_id(members[edge.target], START),
            )
            if edge.kind == "barrier" and edge[:2] in joins:
                head = joins[edge[:2]].id
            self.arrows.append(
                Arrow(f"e{len(self.arrows)}", tail, head, within, edge, edge in sent)
            )

        titles = [node.boxes for node in wiring.nodes.values()] + [()]
        *items, end = zip(titles, members.values(), strict=True)
        meeting = [((), join) for join in dict.fromkeys(joins.values())]
        return self.group_in_boxes([*items, *meeting, end])

    def group_in_boxes(
        self, items: list[tuple[tuple[str, ...], Shape | Box]]
    ) -> tuple[Shape | Box, ...]:
        """Put the members that name the same outermost box into one Box."""
        members: list[Shape | Box] = []
        done = set()
        for titles, member in items:
            if not titles:
                members.append(member)
            elif titles[0] not in done:
                done.add(titles[0])
                inside = [(around[1:], each) for around, each in items if around[:1] == titles[:1]]
                members.append(Box(self.id_for(titles[0]), titles[0], self.group_in_boxes(inside)))
        return tuple(members)


def _shape_id(member: Shape | Box, which: str) -> str:
    """The shape that an arrow touches. For a subgraph, that is its own START or END."""
    return (
        member.id if isinstance(member, Shape) else member.members[0 if which == START else -1].id
    )

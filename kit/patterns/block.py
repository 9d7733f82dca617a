"""The base class of workflow blocks, and the context in which they add their nodes and edges."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kit.engine.builder import StateGraph
from kit.engine.program import Action
from kit.patterns.lanes import Lane, WorkflowState
from kit.text.translation import tr


class Block(ABC):
    """A part of a workflow. Its first node has the same name as the block."""

    def __init__(self, name: str, children: Sequence["Block"] = ()) -> None:
        if not isinstance(name, str) or not name.strip():
            raise ValueError(
                tr(
                    "A {kind}'s name must be some text, not {name!r}.",
                    kind=type(self).__name__,
                    name=name,
                )
            )
        self.name = name
        self.children = children

    @property
    def names(self) -> list[str]:
        """The block's name, and the names of all blocks inside it at any depth."""
        return [self.name, *(name for block in self.children for name in block.names)]

    @abstractmethod
    def wire(self, context: "BuildContext", next_node: str) -> int:
        """Add the block's nodes and edges, ending at `next_node`.

        Return the largest number of steps that the block can take.
        """

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


@dataclass(frozen=True)
class BuildContext:
    """The graph that is being built, and the lane and boxes that new nodes belong to."""

    lane: Lane = field(default_factory=Lane)
    boxes: tuple[str, ...] = ()  # The labels of the boxes that a picture draws around a node.
    # All contexts of one workflow share the three fields below.
    builder: StateGraph = field(default_factory=lambda: StateGraph(WorkflowState))
    boxes_of: dict[str, tuple[str, ...]] = field(default_factory=dict)
    join_sources: dict[str, list[str]] = field(default_factory=dict)

    def inside_box(self, block: Block) -> "BuildContext":
        """The context for the nodes of `block`, which are drawn in a box."""
        return replace(self, boxes=(*self.boxes, f"{type(block).__name__}: {block.name}"))

    def add_node(self, name: str, action: Action = lambda state: None) -> None:
        self.builder.add_node(name, action)
        self.boxes_of[name] = self.boxes

    def add_edge(self, source: str, target: str) -> None:
        """Add an edge. Edges into a join are collected, and later added as one barrier."""
        if target in self.join_sources:
            self.join_sources[target].append(source)
        else:
            self.builder.add_edge(source, target)

    def chain(self, blocks: Sequence[Block], next_node: str) -> int:
        """Wire blocks one after another. Return the largest number of steps that they can take."""
        successors = [*(block.name for block in blocks), next_node][1:]
        return sum(block.wire(self, after) for block, after in zip(blocks, successors, strict=True))

    def exit_node(self, block: Block, next_node: str) -> tuple[str, int]:
        """Return the node that a repeating block exits to, and how many steps that adds.

        This is `next_node`, unless that is a join. A join would go on after the first round, so
        it waits for an extra node that runs only after the last round.
        """
        if next_node not in self.join_sources:
            return next_node, 0
        done = f"{block.name} (done)"
        self.add_node(done)
        self.add_edge(done, next_node)
        return done, 1

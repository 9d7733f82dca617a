"""What all blocks share: a name, the blocks inside, and a way to become nodes and edges."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kit.engine.builder import StateGraph
from kit.engine.wiring import Action
from kit.patterns.lanes import Lane, WorkflowState


class Block(ABC):
    """A part of a workflow. It is entered at the node that bears its name."""

    def __init__(self, name: str, inside: Sequence["Block"] = ()) -> None:
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"A {type(self).__name__}'s name must be some text, not {name!r}.")
        self.name = name
        self.inside = inside

    @property
    def names(self) -> list[str]:
        """Its own name, and those of all that it holds, however deep."""
        return [self.name, *(name for block in self.inside for name in block.names)]

    @abstractmethod
    def wire(self, site: "Site", then: str) -> int:
        """Add its nodes and edges, leading to the node `then`. Return the most steps it takes."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


@dataclass(frozen=True)
class Site:
    """A place in the graph under construction: a lane, within some boxes."""

    lane: Lane = field(default_factory=Lane)
    boxes: tuple[str, ...] = ()
    # These three are shared by every site of a workflow.
    builder: StateGraph = field(default_factory=lambda: StateGraph(WorkflowState))
    boxes_of: dict[str, tuple[str, ...]] = field(default_factory=dict)
    joins: dict[str, list[str]] = field(default_factory=dict)  # Whom each join waits for.

    def within(self, block: Block) -> "Site":
        return replace(self, boxes=(*self.boxes, f"{type(block).__name__}: {block.name}"))

    def add(self, name: str, action: Action = lambda state: None) -> None:
        self.builder.add_node(name, action)
        self.boxes_of[name] = self.boxes

    def link(self, source: str, target: str) -> None:
        if target in self.joins:
            self.joins[target].append(source)
        else:
            self.builder.add_edge(source, target)

    def chain(self, blocks: Sequence[Block], then: str) -> int:
        """Wire blocks one after another. Return the most steps that they take."""
        successors = [*(block.name for block in blocks), then][1:]
        return sum(block.wire(self, after) for block, after in zip(blocks, successors, strict=True))

    def way_out(self, block: Block, then: str) -> tuple[str, int]:
        """The node by which a block that goes round leaves for `then`, and the steps this adds.

        A join counts a node as arrived whenever it runs, so it cannot wait for one that runs
        in every round. It waits for one more node, which runs only at the end.
        """
        if then not in self.joins:
            return then, 0
        done = f"{block.name} (done)"
        self.add(done)
        self.link(done, then)
        return done, 1

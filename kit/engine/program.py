"""A compiled graph as the engine holds it: the wiring, and the functions that belong to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from kit.record.wiring import Node, Router, Wiring
from kit.rules.state import StateClass

Action = Callable[[Any], Any]  # A function that takes the state.


@dataclass(frozen=True, eq=False)
class RouterAction:
    """A router, with its function."""

    router: Router
    call: Action
    argument_class: StateClass | None  # The class that its parameter is annotated with.


@dataclass(frozen=True, eq=False)
class NodeAction:
    """A node, with its function and its routers."""

    node: Node
    call: Action  # For a subgraph this is a `Subgraph`, which runs the inner graph.
    argument_class: StateClass | None = None  # The class that its parameter is annotated with.
    routers: tuple[RouterAction, ...] = ()


@dataclass(frozen=True, eq=False)
class Program:
    """All that the engine needs to run a graph. Nothing changes it after `compile`."""

    wiring: Wiring  # Plain data. Each Run keeps this, and nothing else of the program.
    state_class: StateClass
    actions: Mapping[str, NodeAction]  # By the name of the node.
    steps_needed: int | None = None  # For a workflow, the number of steps on its longest path.
    is_watched: bool = False  # Its functions also record what they read. See tracing.py.

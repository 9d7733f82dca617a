"""`StateGraph`: collect nodes and edges, check them, and compile them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from kit.engine.graph import CompiledGraph
from kit.engine.program import Action, NodeAction, Program, RouterAction
from kit.engine.subgraph import Subgraph
from kit.engine.support import checks
from kit.engine.support.errors import bad_source, not_compiled, refuse_options, unnamed_graph
from kit.engine.support.state_classes import class_read_by, read_state_class
from kit.record.code import describe_function, name_of
from kit.record.wiring import Barrier, Edge, Node, Router, Wiring
from kit.rules.declared import PathMap, command_paths, router_paths
from kit.rules.describe import describe_state
from kit.text.names import END, START, code_name
from kit.text.translation import tr


class StateGraph:
    """Builds a graph whose nodes share a state of the class `state_schema`."""

    def __init__(self, state_schema: type, **options: object) -> None:
        refuse_options("StateGraph", options)
        self._state_class = read_state_class(state_schema)
        # START is a node too. It returns the input, which is then written like any other update.
        self._actions = {START: NodeAction(Node(START), call=lambda input: input)}
        self._edges: dict[str, list[Edge]] = defaultdict(list)  # By the node that they leave.
        self._routers: dict[str, list[RouterAction]] = defaultdict(list)
        self._barriers: list[Barrier] = []

    def add_node(
        self,
        node: str | Action,
        action: Action | CompiledGraph | None = None,
        *,
        defer: bool = False,
        destinations: PathMap | None = None,
        **options: object,
    ) -> Self:
        """Add a function or a compiled graph. If no name is given, the function's name is used.

        A node with `defer` waits until no other node is left to run. `destinations` declares where
        its `Command` may go.
        """
        refuse_options("add_node", options)
        if isinstance(node, CompiledGraph):
            raise unnamed_graph()
        name, work = (node, action) if isinstance(node, str) else (name_of(node), node)
        checks.check_node_name(name, self._actions)
        if isinstance(work, CompiledGraph):
            described = Node(name, subgraph=work.program.wiring, defer=defer)
            call: Action = Subgraph(work.program)
        else:
            call = _checked(tr("Node {name!r}", name=name), work)
            described = Node(name, describe_function(call), defer=defer)
        described = replace(described, gotos=command_paths(name, call, destinations))
        self._actions[name] = NodeAction(described, call, class_read_by(call))
        return self

    def set_entry_point(self, key: str) -> Self:
        """An older spelling of `add_edge(START, key)`, still common in LangGraph code."""
        return self.add_edge(START, key)

    def set_finish_point(self, key: str) -> Self:
        """An older spelling of `add_edge(key, END)`."""
        return self.add_edge(key, END)

    def add_edge(self, start_key: str | Sequence[str], end_key: str) -> Self:
        """Always go from one node to another. From a list of nodes, wait for them all."""
        checks.check_edge(start_key, end_key, self._actions)
        if isinstance(start_key, str):
            self._edges[start_key].append(Edge(start_key, end_key))
        elif start_key:
            for source in start_key:
                self._edges[source].append(Edge(source, end_key, "barrier"))
            self._barriers.append(Barrier(frozenset(start_key), end_key))
        return self

    def add_conditional_edges(
        self, source: str, path: Action, path_map: PathMap | None = None, **options: object
    ) -> Self:
        """After `source`, go where the router `path` says. `path_map` declares its answers."""
        refuse_options("add_conditional_edges", options)
        if not isinstance(source, str):
            raise bad_source(source)
        call = _checked(tr("The router after {node}", node=code_name(source)), path)
        checks.check_router_name(source, call, self._routers[source])
        router = Router(
            name_of(call), describe_function(call), router_paths(source, call, path_map)
        )
        self._routers[source].append(RouterAction(router, call, class_read_by(call)))
        return self

    def compile(self, checkpointer: object = None, **options: object) -> CompiledGraph:
        """Return a graph that can run, or raise one ValueError with every fault in the wiring."""
        refuse_options("compile", {"checkpointer": checkpointer, **options})
        routers = [router for of_one_node in self._routers.values() for router in of_one_node]
        classes = [each.argument_class for each in self._actions.values()]
        classes += [each.argument_class for each in routers]
        annotated = [each for each in classes if each]  # These classes may add private keys.
        state_class = read_state_class(self._state_class.cls, annotated)
        checks.check_graph(self._actions, self._edges, self._routers, state_class, annotated)

        actions = {name: self._with_ways_out(action) for name, action in self._actions.items()}
        nodes = {name: action.node for name, action in actions.items()}
        wiring = Wiring(describe_state(state_class), nodes, tuple(dict.fromkeys(self._barriers)))
        return CompiledGraph(Program(wiring, state_class, actions))

    def _with_ways_out(self, action: NodeAction) -> NodeAction:
        """A copy of the action, with the edges and the routers that leave its node."""
        edges = tuple(dict.fromkeys(self._edges.get(action.node.name, ())))
        routers = tuple(self._routers.get(action.node.name, ()))
        node = replace(action.node, edges=edges, routers=tuple(each.router for each in routers))
        return replace(action, node=node, routers=routers)


def _checked(who: str, function: Any) -> Action:
    """Return the function, if it can be called with the state."""
    if isinstance(function, StateGraph):
        raise not_compiled(who)
    checks.require_function(who, function, "state")
    checked: Action = function
    return checked

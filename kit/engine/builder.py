"""`StateGraph`: collect nodes and edges, check them, and compile them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

from kit.engine.declared import PathMap, command_paths, router_paths, schema_read_by
from kit.engine.errors import refuse_options
from kit.engine.functions import name_of, require_function
from kit.engine.graph import CompiledGraph
from kit.engine.schema import Schema
from kit.engine.wiring import Action, Barrier, Edge, Node, Router, Wiring
from kit.text.names import END, START, code_name, suggest


class StateGraph:
    """A graph under construction, whose nodes share a state of the class `state_schema`."""

    def __init__(self, state_schema: type, **options: object) -> None:
        refuse_options("StateGraph", options)
        self._schema = Schema(state_schema)
        self._nodes = {START: Node(START, action=lambda given: given)}
        self._edges: list[Edge] = []
        self._routers: list[tuple[str, Router]] = []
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
        """Add a function or a compiled graph. Without a name, it takes the function's.

        A node with `defer` waits until no other is due. `destinations` declares where its
        `Command` may go.
        """
        refuse_options("add_node", options)
        if isinstance(node, CompiledGraph):
            raise TypeError("A graph needs a name to be a node. Write add_node('name', graph).")
        name, work = (node, action) if isinstance(node, str) else (name_of(node), node)
        if name in self._nodes or name == END:
            raise ValueError(
                f"The name {name!r} is taken. Choose another, or start from a new StateGraph."
            )
        if ":" in name or "|" in name:
            raise ValueError(f"A node's name cannot hold ':' or '|'. Rename {name!r}.")
        self._nodes[name] = Node(
            name,
            work.wiring if isinstance(work, CompiledGraph) else _checked(f"Node {name!r}", work),
            defer=defer,
            gotos=command_paths(name, work, destinations),
            reads=schema_read_by(work),
        )
        return self

    def set_entry_point(self, key: str) -> Self:
        """An older spelling of `add_edge(START, key)`, still common in LangGraph code."""
        return self.add_edge(START, key)

    def set_finish_point(self, key: str) -> Self:
        """An older spelling of `add_edge(key, END)`."""
        return self.add_edge(key, END)

    def add_edge(self, start_key: str | Sequence[str], end_key: str) -> Self:
        """Always go from one node to another. From a list of nodes, wait for them all."""
        sources: Any = start_key if isinstance(start_key, (list, tuple)) else [start_key]
        for name in [*sources, end_key]:
            if not isinstance(name, str):
                advice = f" Write {name_of(name)!r}, in quotes." if callable(name) else ""
                raise ValueError(
                    "add_edge takes the names of nodes, and leads to one. "
                    f"It was given {name!r}.{advice}"
                )
        if END in sources or end_key == START:
            raise ValueError("No edge can leave END or lead to START. Name a node instead.")
        if isinstance(start_key, str):
            self._edges.append(Edge(start_key, end_key))
            return self
        for name in [*sources, end_key]:
            if name not in self._names and name != END:
                raise ValueError(
                    f"An edge from a list needs its nodes added first, and {name!r} is not. "
                    "Check the name, or move its add_node above this line."
                )
        if sources:
            self._edges += [Edge(source, end_key, "barrier") for source in sources]
            self._barriers.append(Barrier(frozenset(sources), end_key))
        return self

    def add_conditional_edges(
        self, source: str, path: Action, path_map: PathMap | None = None, **options: object
    ) -> Self:
        """After `source`, go where the router `path` says. `path_map` declares its answers."""
        refuse_options("add_conditional_edges", options)
        if not isinstance(source, str):
            raise ValueError(
                f"add_conditional_edges starts with the name of a node. It was given {source!r}."
            )
        choose = _checked(f"The router after {code_name(source)}", path)
        # LangGraph files a node's routers by name, and has one name for all that are nameless.
        taken = [_filed_as(router.choose) for node, router in self._routers if node == source]
        if _filed_as(path) in taken:
            raise ValueError(
                f"{code_name(source)} already has a router called {_filed_as(path)!r}. "
                "If this cell "
                "ran twice, start from a new StateGraph. Otherwise def each under its own name."
            )
        paths = router_paths(source, path, path_map)
        router = Router(name_of(path), choose, paths, schema_read_by(path))
        self._routers.append((source, router))
        return self

    def compile(self, checkpointer: object = None, **options: object) -> CompiledGraph:
        """Return a graph that can run, or raise one ValueError with every fault in the wiring."""
        refuse_options("compile", {"checkpointer": checkpointer, **options})
        reads = [node.reads for node in self._nodes.values()]
        reads += [router.reads for _, router in self._routers]
        annotated = [schema for schema in reads if schema]
        schema = Schema(self._schema.cls, annotated)
        if faults := dict.fromkeys([*self._faults(), *_reducer_faults(schema, annotated)]):
            raise ValueError("\n- ".join(["This graph cannot be compiled:", *faults]))
        nodes = {
            name: replace(
                node,
                edges=tuple(dict.fromkeys(edge for edge in self._edges if edge.source == name)),
                routers=tuple(router for source, router in self._routers if source == name),
            )
            for name, node in self._nodes.items()
        }
        return CompiledGraph(Wiring(schema, nodes, tuple(dict.fromkeys(self._barriers))))

    @property
    def _names(self) -> list[str]:
        return [name for name in self._nodes if name != START]

    def _faults(self) -> Iterator[str]:
        names = self._names
        sources = [edge.source for edge in self._edges] + [source for source, _ in self._routers]
        if START not in sources:
            first = names[0] if names else "first"
            yield f"It has no entry. Add one, such as add_edge(START, {first!r})."
        for source in sources:
            if source not in self._nodes:
                yield f"An edge leaves {source!r}, which is no node. {suggest(source, names)}"
        routed = [edge for _, router in self._routers for edge in router.paths.values()]
        commanded = [edge for node in self._nodes.values() for edge in node.ways_out]
        for source, target, *_ in [*self._edges, *routed, *commanded]:
            if target not in names and target != END:
                yield (
                    f"An edge from {code_name(source)} leads to {target!r}, which is no node. "
                    f"{suggest(target, [*names, END])}"
                )


def _reducer_faults(schema: Schema, annotated: list[Schema]) -> Iterator[str]:
    for other in annotated:
        for key, reducer in other.reducers.items():
            used = schema.reducers.get(key)
            if used is None or (
                used is not reducer and "<lambda>" not in (name_of(used), name_of(reducer))
            ):
                yield (
                    f"A function is annotated with {other.cls.__name__}, whose reducer for "
                    f"{key!r} is not that of {schema.cls.__name__}. Use one class, or one reducer."
                )


def _filed_as(router: object) -> str:
    return getattr(router, "__name__", "<lambda>")


def _checked(who: str, action: Any) -> Action:
    """The action, once it is known to be something that can be called with the state."""
    if isinstance(action, StateGraph):
        raise TypeError(f"{who} is a graph that is not compiled. Pass its .compile() instead.")
    require_function(who, action, "state")
    checked: Action = action
    return checked

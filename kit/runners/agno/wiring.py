"""Turn the parts of a workflow into nodes and edges."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Final, NamedTuple

from agno.agent import Agent
from agno.team import Team
from celpy import Environment
from celpy.celparser import CELParseError

from kit.record.code import Code, describe_function
from kit.record.wiring import Edge, EdgeKind, Node, Router, Schema, Trait, Wiring
from kit.runners.agno.parts import DECIDERS, Part
from kit.runners.frameworks import AGNO
from kit.text.names import END, START

INPUT, OUTPUT, SESSION_STATE = "input", "output", "session_state"
AGAIN: Final = "again"
DONE: Final = "done"
AT_LIMIT: Final = "at limit"
_PAUSES = ("confirmation", "user_input", "output_review", "iteration_review")


class Exit(NamedTuple):
    """Where a part leads to, and the kind of a plain edge that goes there."""

    node: str
    kind: EdgeKind = "static"

    def edge_from(self, source: str) -> Edge:
        return Edge(source, self.node, self.kind)


def wiring_of(root: Part) -> Wiring:
    first, nodes = _chain(root.steps, Exit(END), root)
    nodes = [Node(START, edges=(first.edge_from(START),)), *nodes]
    keys = [INPUT, *(key_of(node.name) for node in nodes if node.kind == "Step")]
    hints = dict.fromkeys([*keys, SESSION_STATE, OUTPUT], "Any")
    schema = Schema(str(root.given.name or "Workflow"), hints, {}, result_key=OUTPUT)
    return Wiring(schema, {node.name: node for node in nodes}, framework=AGNO.id)


def key_of(step: str) -> str:
    """The key under which a run's state holds the content of a step."""
    return f"{step} (step)" if step in (INPUT, OUTPUT, SESSION_STATE) else step


def most_steps(part: Part) -> int:
    """The steps of the longest path, if each Router picks each choice once."""
    lengths = [most_steps(each) for each in part.steps]
    if part.kind == "Loop":
        return 1 + int(part.given.max_iterations) * (sum(lengths) + 1)
    if part.kind == "Parallel":
        return 2 + max(lengths, default=0)
    return 1 + max(sum(lengths), sum(map(most_steps, part.else_steps)))


def nodes_of(part: Part, after: Exit, root: Part) -> list[Node]:
    """The nodes of a part, beginning with its own."""
    name, traits = part.name, tuple(_traits(part, root))

    def node(name: str, **fields: Any) -> Node:
        return Node(name, boxes=part.boxes, kind=part.kind, **fields)

    def decision(name: str, ways: Mapping[Hashable, tuple[str, str]], *traits: Trait) -> Node:
        paths = {key: Edge(name, to, "conditional", label) for key, (to, label) in ways.items()}
        code, cel = _code_of(part.decider), _cel_traits(part.decider)
        router = Router(DECIDERS[part.kind], code, paths)
        return node(name, code=code, routers=(router,), traits=(*traits, *cel))

    match part.kind:
        case "Steps":
            first, inside = _chain(part.steps, after, root)
            return [node(name, edges=(first.edge_from(name),), traits=traits), *inside]
        case "Parallel":
            join = Exit(part.closer, "barrier")
            edges = tuple(Edge(name, each.name) for each in part.steps) or (join.edge_from(name),)
            inside = [n for each in part.steps for n in nodes_of(each, join, root)]
            closer = node(part.closer, edges=(after.edge_from(part.closer),))
            return [node(name, edges=edges, traits=traits), *inside, closer]
        case "Condition":
            if_true, steps = _chain(part.steps, after, root)
            if_false, else_steps = _chain(part.else_steps, after, root)
            ways: dict[Hashable, tuple[str, str]] = {
                True: (if_true.node, "True"),
                False: (if_false.node, "False: else_steps" if else_steps else "False"),
            }
            return [decision(name, ways, *traits), *steps, *else_steps]
        case "Router":
            ways = {each.name: (each.name, "") for each in part.steps}
            inside = [n for each in part.steps for n in nodes_of(each, after, root)]
            return [decision(name, ways or {None: (after.node, "")}, *traits), *inside]
        case "Loop":
            first, inside = _chain(part.steps, Exit(part.closer), root)
            ways = {AGAIN: (first.node, "again")}
            if part.decider is not None:
                ways[DONE] = after.node, "end_condition"
            ways[AT_LIMIT] = after.node, f"max_iterations={part.given.max_iterations}"
            head = node(name, edges=(first.edge_from(name),), traits=traits)
            return [head, *inside, decision(part.closer, ways)]
    executor = getattr(part.given, "active_executor", part.given)
    is_agent = isinstance(executor, (Agent, Team))
    return [
        node(
            name,
            code=Code() if is_agent or part.inner else _code_of(executor),
            subgraph=wiring_of(part.inner) if part.inner else None,
            edges=(after.edge_from(name),),
            is_agent=is_agent,
            traits=traits,
        )
    ]


def _chain(parts: Sequence[Part], after: Exit, root: Part) -> tuple[Exit, list[Node]]:
    """Wire parts one after another. Return the way into the first, and all their nodes."""
    first, *exits = [*(Exit(part.name) for part in parts), after]
    pairs = zip(parts, exits, strict=True)
    return first, [node for part, exit in pairs for node in nodes_of(part, exit, root)]


def _code_of(function: Any) -> Code:
    if isinstance(function, str):
        return Code(tuple(function.splitlines()), 0, frozenset(re.findall(r"\w+", function)))
    return describe_function(function) if callable(function) else Code()


def _cel_traits(decider: Any) -> tuple[Trait, ...]:
    if not isinstance(decider, str):
        return ()
    return ("cel",) if _is_valid_cel(decider) else ("cel", "invalid_cel")


@lru_cache(maxsize=256)
def _is_valid_cel(expression: str) -> bool:
    """Agno's own test would log the error."""
    try:
        Environment().compile(expression)
    except CELParseError:
        return False
    return True


def _traits(part: Part, root: Part) -> Iterator[Trait]:
    block = part.given
    if review := getattr(block, "human_review", None):
        if any(getattr(review, f"requires_{each}") for each in _PAUSES):
            yield "asks_a_person"
            if root.given.db is None:
                yield "has_no_db"
        if review.on_error in ("fail", "pause"):
            yield "halts_on_error"
    if part.kind == "Step":
        if block.skip_on_failure:
            yield "may_fail"
        if block.executor is not None and not callable(block.executor):
            yield "wrong_executor"

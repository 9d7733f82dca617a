"""Tell a graph's inputs from its outputs, by what its source first does with each key."""

import ast
from collections.abc import Iterator
from typing import Literal

from kit.diagnosis.reachability import targets_of
from kit.record.code import Code
from kit.record.wiring import Wiring
from kit.text.names import START
from kit.view.page.source import nodes_in

# "needed" is `state["key"]`, "optional" is `state.get("key")`, and "written" is `{"key": ...}`.
Use = Literal["needed", "optional", "written"]


def first_uses(wiring: Wiring) -> dict[str, Use]:
    """How each key is used before any node has written it. A key that no source names is absent."""
    first: dict[str, Use] = {}
    written: dict[str, Use] = {}
    for code in _codes_from_start(wiring):
        uses = list(_uses_in(code))
        for key, use in uses:
            if use != "written" and key not in written and first.get(key) != "needed":
                first[key] = use
        written |= {key: use for key, use in uses if use == "written"}
    return written | first


def _codes_from_start(wiring: Wiring) -> Iterator[Code]:
    """The source of each node and router, with those nearest to START first."""
    targets, names = targets_of(wiring.edges), [START]
    for name in names:
        names += [each for each in dict.fromkeys(targets.get(name, ())) if each not in names]
    for name in dict.fromkeys([*names, *wiring.names]):
        if node := wiring.nodes.get(name):
            yield from _codes_from_start(node.subgraph) if node.subgraph else [node.code]
            yield from (router.code for router in node.routers)


def _uses_in(code: Code) -> Iterator[tuple[str, Use]]:
    for part in nodes_in(code):
        match part:
            case ast.Subscript(slice=ast.Constant(str(key)), ctx=context):
                yield key, "needed" if isinstance(context, ast.Load) else "written"
            case ast.Call(func=ast.Attribute(attr="get"), args=[ast.Constant(str(key)), *_]):
                yield key, "optional"
            case ast.Dict(keys=keys):
                constants = (key.value for key in keys if isinstance(key, ast.Constant))
                yield from ((key, "written") for key in constants if isinstance(key, str))

"""Read the source of a graph's nodes and routers, to learn how they use a value."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache

from kit.record.code import Code
from kit.record.wiring import Wiring


def codes_in(wiring: Wiring) -> Iterator[Code]:
    """The source of every node and router, in subgraphs too."""
    for node in wiring.nodes.values():
        yield from codes_in(node.subgraph) if node.subgraph else [node.code]
        yield from (router.code for router in node.routers)


@lru_cache(maxsize=256)
def nodes_in(code: Code) -> list[ast.AST]:
    """All parts of a function. A lambda in the middle of a longer statement may have none."""
    with suppress(SyntaxError, ValueError):
        return list(ast.walk(ast.parse("\n".join(code.lines))))
    return []


def takes_answer_as_truth(asker: Code, wiring: Wiring, keys: Collection[str]) -> bool:
    """Is the answer to a pause tested as in `if answer:`, and never compared or examined?

    `asker` is the code that called `interrupt`, and `keys` are the keys that it put the answer in.
    """
    names = {
        target.id
        for part in nodes_in(asker)
        if isinstance(part, ast.Assign | ast.AnnAssign | ast.NamedExpr) and _asks(part.value)
        for target in (part.targets if isinstance(part, ast.Assign) else [part.target])
        if isinstance(target, ast.Name)
    }

    def is_answer(value: ast.AST, code: Code) -> bool:
        value = value.value if isinstance(value, ast.NamedExpr) else value
        is_named = isinstance(value, ast.Name) and value.id in names
        return _key_read_by(value) in keys or (code == asker and (is_named or _asks(value)))

    parts = [(part, code) for code in codes_in(wiring) for part in nodes_in(code)]
    return any(is_answer(each, code) for part, code in parts for each in _tested_by(part)) and (
        not any(is_answer(each, code) for part, code in parts for each in _examined_by(part))
    )


def _asks(value: ast.AST | None) -> bool:
    return isinstance(value, ast.Call) and ast.unparse(value.func).endswith("interrupt")


def _key_read_by(value: ast.AST) -> str | None:
    match value:
        case (
            ast.Subscript(slice=ast.Constant(str(key)))
            | ast.Call(func=ast.Attribute(attr="get"), args=[ast.Constant(str(key)), *_])
            | ast.Attribute(attr=key)
        ):
            return key
    return None


def _tested_by(part: ast.AST) -> list[ast.expr]:
    match part:
        case (
            ast.If(test=value)
            | ast.IfExp(test=value)
            | ast.While(test=value)
            | ast.UnaryOp(op=ast.Not(), operand=value)
            | ast.Call(func=ast.Name("bool"), args=[value])
        ):
            return value.values if isinstance(value, ast.BoolOp) else [value]
    return []


def _examined_by(part: ast.AST) -> list[ast.expr]:
    match part:
        case ast.Compare(comparators=[ast.Constant(None)]):
            return []
        case ast.Compare(left=left, comparators=others):
            return [left, *others]
        case ast.Attribute(value=value) | ast.Match(subject=value):
            return [value]
    return []

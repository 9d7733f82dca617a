"""Make the mutants of a solution: copies that each differ from it in one small way."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

_SWAPS: dict[type[ast.AST], tuple[str, str, type]] = {
    ast.Lt: ("<", "<=", ast.LtE),
    ast.LtE: ("<=", "<", ast.Lt),
    ast.Gt: (">", ">=", ast.GtE),
    ast.GtE: (">=", ">", ast.Gt),
    ast.Eq: ("==", "!=", ast.NotEq),
    ast.NotEq: ("!=", "==", ast.Eq),
    ast.Is: ("is", "is not", ast.IsNot),
    ast.IsNot: ("is not", "is", ast.Is),
    ast.In: ("in", "not in", ast.NotIn),
    ast.NotIn: ("not in", "in", ast.In),
    ast.And: ("and", "or", ast.Or),
    ast.Or: ("or", "and", ast.And),
    ast.Add: ("+", "-", ast.Sub),
    ast.Sub: ("-", "+", ast.Add),
}

# `compile` refuses a misspelt node in these calls, so that mutant would tell nothing of the checks.
_WIRING = ("add_node", "add_edge", "add_conditional_edges")


class Mutant(NamedTuple):
    description: str  # Quotes the line and not its number, so it survives edits elsewhere.
    source: str


class _Change(NamedTuple):
    node: ast.expr | ast.stmt
    words: str
    code: str


def mutants(source: str) -> Iterator[Mutant]:
    """The source with one comparison, constant, condition or statement changed."""
    lines = source.encode().splitlines(keepends=True)  # ast counts columns in bytes.
    seen: Counter[str] = Counter()
    for node, words, code in _changes_within(ast.parse(source)):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before = b"".join([*lines[:first], lines[first][: node.col_offset]]).decode()
        after = b"".join([lines[last][node.end_col_offset :], *lines[last + 1 :]]).decode()
        description = f"{words} in: {lines[first].decode().strip()}"
        seen[description] += 1
        if seen[description] > 1:
            description += f" ({seen[description]})"
        yield Mutant(description, before + code + after)


def _changes_within(node: ast.AST) -> Iterator[_Change]:
    yield from _changes_to(node)
    if isinstance(node, ast.JoinedStr):
        return
    # Skip types and `assert` messages, which decide nothing, and keys, which would only crash.
    skipped = [getattr(node, field, None) for field in ("annotation", "returns", "msg")]
    if isinstance(node, ast.Subscript) and _is_word(node.slice):
        skipped.append(node.slice)
    match node:
        case ast.Expr(ast.Constant() as docstring):
            skipped.append(docstring)
        case ast.Call(ast.Attribute(attr=method), arguments) if method in _WIRING:
            skipped += [each for each in arguments if isinstance(each, ast.Constant | ast.List)]
    for child in ast.iter_child_nodes(node):
        if child not in skipped:
            yield from _changes_within(child)


def _changes_to(node: ast.AST) -> Iterator[_Change]:
    match node:
        case ast.Compare(left, operators, others):
            for index, operator in enumerate(operators):
                old, new, swap = _SWAPS[type(operator)]
                swapped = [*operators[:index], swap(), *operators[index + 1 :]]
                yield _rewrite(node, f"{old} to {new}", ast.Compare(left, swapped, others))
        case ast.BoolOp(operator, values):
            old, new, swap = _SWAPS[type(operator)]
            yield _rewrite(node, f"{old} to {new}", ast.BoolOp(swap(), values))
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
            old, new, swap = _SWAPS[type(operator)]
            yield _rewrite(node, f"{old} to {new}", ast.BinOp(left, swap(), right))
        case ast.If(test) | ast.IfExp(test):
            yield _rewrite(test, "never true", ast.Constant(False))
            yield _rewrite(test, "always true", ast.Constant(True))
        case ast.Constant(bool(value)):
            yield _rewrite(node, f"{value} to {not value}", ast.Constant(not value))
        case ast.Constant(int(number) | float(number)):
            step = 1 if isinstance(number, int) else 0.01
            for near in (round(number - step, 9), round(number + step, 9)):
                yield _rewrite(node, f"{number} to {near}", ast.Constant(near))
        case ast.Constant(str(word)) if _is_word(node):
            yield _rewrite(node, f'misspell "{word}"', ast.Constant(f"{word}x"))
        case ast.Expr(ast.Call(args=[_, ast.Name("END")])):
            pass  # A node with no edge out ends the run, as an edge to END does.
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Raise() | ast.Assert() | ast.Break():
            yield _Change(node, "drop the statement", "pass")


def _rewrite(node: ast.expr, words: str, new: ast.expr) -> _Change:
    code = ast.unparse(new)
    return _Change(node, words, code if isinstance(new, ast.Constant) else f"({code})")


def _is_word(node: ast.AST) -> bool:
    """Is this a one-word string, such as a status? A sentence may be worded in any way."""
    return (
        isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isidentifier()
    )

"""Read a node's source to see whether it writes `state[key] + amount` to that same key.

The values alone cannot show this: a node that waits 1, 2 and 4 seconds writes the same numbers
as a node that adds 1 to a total.
"""

import ast
from collections.abc import Iterator
from functools import lru_cache

from kit.record.code import Code


@lru_cache(maxsize=1024)
def writes_a_total(code: Code, key: str) -> bool:
    """False if the source is not known, or does not clearly show it."""
    function = _function_in(code)
    if function is None:
        return False
    arguments = [each.arg for each in function.args.args if each.arg != "self"]
    reader = _Reader(arguments[:1], key)
    assignments = [each for each in ast.walk(function) if isinstance(each, ast.Assign)]
    for assignment in sorted(assignments, key=lambda each: each.lineno):
        reader.follow(assignment)
    # Only a sum counts. An old value that is returned as it is has a finding of its own.
    written = _values_written(function, key)
    return any(reader.includes_old_value(each) and _is_sum(each, function) for each in written)


@lru_cache(maxsize=1024)
def may_read(code: Code, key: str) -> bool:
    """False only if the source shows that each use of the state reads some other key."""
    function = _function_in(code)
    if function is None or not function.args.args:
        return True
    state = next((each.arg for each in function.args.args if each.arg != "self"), None)
    nodes = list(ast.walk(function))
    uses = sum(isinstance(node, ast.Name) and node.id == state for node in nodes)
    keys = [read[1] for read in map(_read_in, nodes) if read and read[0] == state]
    return key in keys or uses != len(keys)


def _read_in(node: ast.AST) -> tuple[str, object] | None:
    """The variable and the key of `state["key"]` or `state.get("key")`."""
    match node:
        case ast.Subscript(ast.Name(state), ast.Constant(key)) | ast.Call(
            ast.Attribute(ast.Name(state), "get"), [ast.Constant(key), *_]
        ):
            return state, key
    return None


def _is_sum(value: ast.expr, function: ast.AST) -> bool:
    """Is something added in this expression or, for a variable, where that is assigned?"""
    if not isinstance(value, ast.Name):
        return isinstance(value, ast.BinOp | ast.JoinedStr)
    for node in ast.walk(function):
        match node:
            case ast.AugAssign(ast.Name(name), ast.Add() | ast.Sub()) | ast.Assign(
                [ast.Name(name)], ast.BinOp() | ast.JoinedStr()
            ) if name == value.id:
                return True
    return False


class _Reader:
    """Knows which expressions are the key's old value, or that value with something added."""

    def __init__(self, state_names: list[str], key: str) -> None:
        self.state_names = state_names
        self.key = key
        self.variables: set[str] = set()

    def follow(self, assignment: ast.Assign) -> None:
        names = {each.id for each in assignment.targets if isinstance(each, ast.Name)}
        if self.includes_old_value(assignment.value):
            self.variables |= names
        else:
            self.variables -= names

    def includes_old_value(self, node: ast.expr) -> bool:
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return self.includes_old_value(left) or self.includes_old_value(right)
            case ast.BinOp(left, ast.Sub(), right):  # `total - old` is a correct amount to add.
                return self.includes_old_value(left) and not self.includes_old_value(right)
            case ast.BoolOp(ast.Or(), [first, *_]) | ast.FormattedValue(first):
                return self.includes_old_value(first)
            case ast.JoinedStr([first, *_]):
                return self.includes_old_value(first)
            case ast.Name(name):
                return name in self.variables
            case (
                ast.Subscript(ast.Name(state), ast.Constant(key))
                | ast.Attribute(ast.Name(state), key)
                | ast.Call(ast.Attribute(ast.Name(state), "get"), [ast.Constant(key), *_])
            ):
                return state in self.state_names and key == self.key
        return False


def _values_written(function: ast.AST, key: str) -> Iterator[ast.expr]:
    """What the function puts under the key in a dict that it returns, and not in one for a log."""
    nodes = list(ast.walk(function))
    results = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    results += [function.body] if isinstance(function, ast.Lambda) else []
    updates = [update for result in results for update in _updates_in(result)]
    returned = {update.id for update in updates if isinstance(update, ast.Name)}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if name in returned:
                updates += _updates_in(value)
            case ast.Assign([ast.Subscript(ast.Name(name), ast.Constant(written))], value):
                yield from [value] if name in returned and written == key else []
    for update in updates:
        match update:
            case ast.Dict(keys, values):
                for each, value in zip(keys, values, strict=True):
                    if isinstance(each, ast.Constant) and each.value == key:
                        yield value
            case ast.Call(ast.Name("dict"), _, keywords):
                yield from (each.value for each in keywords if each.arg == key)


def _updates_in(result: ast.expr) -> list[ast.expr]:
    """The parts of a returned expression that become the node's update."""
    match result:
        case ast.IfExp(_, one, other) | ast.BinOp(one, ast.BitOr(), other):
            return _updates_in(one) + _updates_in(other)
        case ast.Call(ast.Name("Command") | ast.Attribute(_, "Command"), _, keywords):
            return [each.value for each in keywords if each.arg == "update"]
    return [result]


def _function_in(code: Code) -> ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | None:
    text = "\n".join(code.lines)
    # A lambda may stand among the arguments of a call that begins on another line.
    for source in (text, f"call({text}\n)"):
        try:
            nodes = list(ast.walk(ast.parse(source)))
        except (SyntaxError, ValueError, RecursionError):
            continue
        defs = [each for each in nodes if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)]
        lambdas = [each for each in nodes if isinstance(each, ast.Lambda)]
        return defs[0] if defs else lambdas[0] if len(lambdas) == 1 else None
    return None

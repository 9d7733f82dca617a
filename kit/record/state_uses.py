"""Find in a function's code which keys of the state it looks up. The function is not called.

This reads the bytecode, which unlike the source is always there and is always what runs.
"""

import dis
from collections.abc import Iterator
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType
from typing import Any, Literal, NamedTuple

_MOST_DEPTH = 4  # Of helpers that pass the state on to other helpers.
_WITHOUT_MEANING = {"EXTENDED_ARG", "NOP", "PRECALL", "PUSH_NULL"}
_SEE_ALL_VARIABLES = {"eval", "exec", "locals", "vars"}


class Use(NamedTuple):
    """One place at which a function uses its state.

    item: `state["key"]` or `state.get("key")`. presence: `"key" in state`. attribute: `state.key`.
    other: anything else, such as giving the state to code that cannot be followed.
    """

    kind: Literal["item", "presence", "attribute", "other"]
    key: object = None  # None if it is known only while the function runs.
    offset: int = 0  # Its place in the bytecode. It is 0 in a function with a loop.


def uses_of(function: Any, position: int = 0, depth: int = 0) -> Iterator[Use]:
    """The uses of the argument at this position, with those in the helpers that it is given to."""
    if isinstance(inner := getattr(function, "decides_with", None), tuple):  # A gateway.
        yield from (use._replace(offset=0) for each in inner for use in uses_of(each))
    elif isinstance(function, partial):
        yield from uses_of(function.func, position + len(function.args), depth)
    elif isinstance(function, MethodType):
        yield from uses_of(function.__func__, position + 1, depth)
    elif hasattr(function, "__wrapped__"):
        yield Use("other")
        yield from uses_of(function.__wrapped__, position, depth)
    elif isinstance(function, FunctionType):
        yield from _uses_in(function, position, depth)
    elif callable(function) and isinstance(type(function).__call__, FunctionType):
        yield from uses_of(type(function).__call__, position + 1, depth)
    else:
        yield Use("other")


class _Instruction(NamedTuple):
    name: str  # Each way to load a variable is called "local" or "outer" here.
    value: Any = None
    offset: int = 0
    is_jump_target: bool = False


class _Place(NamedTuple):
    """A use, before the variable that it names is looked up."""

    kind: Literal["item", "presence", "attribute", "other", "call"]
    operand: _Instruction  # What loads the key, or the helper.
    offset: int


def _uses_in(function: FunctionType, position: int, depth: int) -> Iterator[Use]:
    code = function.__code__
    if position >= code.co_argcount or depth > _MOST_DEPTH:
        yield Use("other")
        return
    for kind, operand, offset in _places(code, code.co_varnames[position]):
        value = _value_of(operand, function)
        if kind == "call":
            yield from (use._replace(offset=offset) for use in uses_of(value, depth=depth + 1))
        else:
            yield Use(kind, value if isinstance(value, str) else None, offset)


def _value_of(operand: _Instruction, function: FunctionType) -> Any:
    """A constant, a variable from outside the function, or the default of a parameter."""
    code, name = function.__code__, operand.value
    if operand.name == "local":
        parameters = reversed(code.co_varnames[: code.co_argcount])
        return dict(zip(parameters, reversed(function.__defaults__ or ()), strict=False)).get(name)
    if operand.name != "outer":
        return operand.value
    if name not in code.co_freevars:
        return None if name in code.co_cellvars else function.__globals__.get(name)
    try:
        return (function.__closure__ or ())[code.co_freevars.index(name)].cell_contents
    except ValueError:  # The variable has no value yet.
        return None


@lru_cache(maxsize=1024)
def _places(code: CodeType, state: str) -> list[_Place]:
    nothing = _Instruction("")
    every = [nothing, *_instructions(code), nothing, nothing]
    has_loop = any("BACKWARD" in each.name for each in every)
    places = [_Place("other", nothing, 0)] if _SEE_ALL_VARIABLES & {*code.co_names} else []
    for at, each in enumerate(every):
        offset = 0 if has_loop else each.offset
        if each.name in ("local", "outer") and each.value == state:
            before = nothing if each.is_jump_target else every[at - 1]
            places.append(_place(before, every[at + 1], every[at + 2])._replace(offset=offset))
        elif isinstance(each.value, CodeType) and state in each.value.co_freevars:
            places += [place._replace(offset=offset) for place in _places(each.value, state)]
    return places


def _place(before: _Instruction, after: _Instruction, then: _Instruction) -> _Place:
    """What is done with the state, judging by the instructions around the one that loads it."""
    nothing, operands = _Instruction(""), ("LOAD_CONST", "local", "outer")
    if after.name in operands and then.name == "BINARY_SUBSCR":
        return _Place("item", after, 0)
    if after.name in ("LOAD_ATTR", "LOAD_METHOD") and after.value == "get":
        return _Place("item", then if then.name in operands else nothing, 0)
    if after.name in ("LOAD_ATTR", "LOAD_METHOD"):
        return _Place("attribute", after, 0)
    if after.name == "CONTAINS_OP":
        return _Place("presence", before if before.name in operands else nothing, 0)
    if before.name == "outer" and (after.name, after.value) == ("CALL", 1):
        return _Place("call", before, 0)
    return _Place("other", nothing, 0)


def _instructions(code: CodeType) -> Iterator[_Instruction]:
    """The bytecode, without the differences between versions of Python that matter here."""
    cells = {*code.co_cellvars, *code.co_freevars}
    for each in dis.get_instructions(code):
        name, value, place = each.opname, each.argval, (each.offset, each.is_jump_target)
        if "LOAD_FAST" in name:  # One instruction may store or load two variables.
            variables = value if isinstance(value, tuple) else (value,)
            for variable in variables[1:] if name.startswith("STORE") else variables:
                kind = "LOAD_CLOSURE" if variable in cells else "local"
                yield _Instruction(kind, variable, *place)
        elif name in ("LOAD_DEREF", "LOAD_GLOBAL"):
            yield _Instruction("outer", value, *place)
        elif name == "BINARY_OP" and each.argrepr == "[]":
            yield _Instruction("BINARY_SUBSCR", None, *place)
        elif name not in _WITHOUT_MEANING:
            yield _Instruction(name, value, *place)

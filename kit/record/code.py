"""Describe a node's or a router's function as text, so that the record need not hold it."""

import inspect
import linecache
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from types import CodeType
from typing import Any, NamedTuple


class Code(NamedTuple):
    """The source of a function. It has no lines if Python does not know them."""

    lines: tuple[str, ...] = ()
    first_line: int = 0  # The number of the first line in its file or cell.
    mentions: frozenset[str] = frozenset()  # The attributes and short texts that it names.


def name_of(function: object) -> str:
    """A function's name, or the name of an instance's class."""
    return getattr(function, "__name__", type(function).__name__)


def code_object(function: Any) -> CodeType | None:
    """The code that runs when a function, partial or instance is called, if it is in Python."""
    function = inspect.unwrap(function)
    if isinstance(function, partial):
        return code_object(function.func)
    function = function if inspect.isroutine(function) else type(function).__call__
    return getattr(function, "__code__", None)


def describe_function(function: Any) -> Code:
    """The source of a function. For a gateway or a block, that of the user's functions in it."""
    if isinstance(inner := getattr(function, "decides_with", None), tuple):
        return _joined(map(describe_function, inner))
    code = code_object(function)
    if code is None or f"{getattr(function, '__module__', '')}".startswith("kit.patterns"):
        return Code()
    # `inspect.getsource` parses the file, which is too slow for a graph that a slider rebuilds.
    first, last = code.co_firstlineno, _last_line(code, code.co_firstlineno)
    lines = linecache.getlines(code.co_filename)[first - 1 : last]
    return Code(_without_indent(lines), first, frozenset(names_in(code)))


def _without_indent(lines: list[str]) -> tuple[str, ...]:
    """Remove the first line's indent from each line that has it."""
    indent = lines[0].removesuffix(lines[0].lstrip()) if lines else ""
    return tuple(line.removeprefix(indent).rstrip() for line in lines)


def _joined(codes: Iterable[Code]) -> Code:
    """Several sources, with an empty line between them. Together they have no first line."""
    known = [code for code in dict.fromkeys(codes) if code.lines]
    lines = [line for code in known for line in ("", *code.lines)][1:]
    return Code(tuple(lines), 0, frozenset().union(*(code.mentions for code in known)))


@lru_cache(maxsize=1024)
def _last_line(code: CodeType, first: int) -> int:
    return max([first, *(end for _, end, _, _ in code.co_positions() if end)])


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
        elif isinstance(constant, str) and len(constant) < 80:
            yield constant

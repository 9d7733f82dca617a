"""Describe a node's or a router's function as text, so that the record need not hold it."""

import inspect
import linecache
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType
from typing import Any, NamedTuple
from warnings import catch_warnings


class Code(NamedTuple):
    """The source of a function. It has no lines if Python does not know them."""

    lines: tuple[str, ...] = ()
    first_line: int = 0  # The number of the first line in its file or cell.
    mentions: frozenset[str] = frozenset()  # The attributes and short texts that it names.
    was_edited: bool = False  # It has no lines, because its file no longer holds this function.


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
        return joined(map(describe_function, inner))
    code = code_object(function)
    if code is None or f"{getattr(function, '__module__', '')}".startswith("kit.patterns"):
        return Code()
    file = code.co_filename
    lines = linecache.getlines(file)
    if lines and _can_be_edited(file):
        return _describe_from_file(code, file)
    return Code(_lines_of(code, lines), code.co_firstlineno, frozenset(names_in(code)))


@lru_cache(maxsize=4096)  # So the source that was once found outlives an edit of its file.
def _describe_from_file(code: CodeType, file: str) -> Code:
    """Python keeps only a function's line numbers, and its file may have been edited since."""
    mentions, lines = frozenset(names_in(code)), linecache.getlines(file)
    twin = _twin_in(lines, code)
    if twin is None:  # The module may have been loaded again, after its lines were read.
        linecache.checkcache(file)
        lines = linecache.getlines(file)
        twin = _twin_in(lines, code)
    if twin is None:
        return Code(mentions=mentions, was_edited=True)
    first_line = code.co_firstlineno if twin.co_linetable == code.co_linetable else 0
    return Code(_lines_of(twin, lines), first_line, mentions)


def _can_be_edited(file: str) -> bool:
    """The source of a notebook's cell is kept in memory, and has no time of change."""
    entry: Any = linecache.cache.get(file, ())
    return len(entry) > 1 and entry[1] is not None and "site-packages" not in file


def _twin_in(lines: list[str], code: CodeType) -> CodeType | None:
    """The function in these lines that compiles to the same code. It may have moved."""
    candidates = _functions_in("".join(lines)).get(code.co_name, ())
    twins = (each for each in candidates if _essence(each) == _essence(code))
    return min(twins, key=lambda twin: abs(twin.co_firstlineno - code.co_firstlineno), default=None)


@lru_cache(maxsize=32)
def _functions_in(source: str) -> dict[str, list[CodeType]]:
    found: dict[str, list[CodeType]] = {}
    with suppress(SyntaxError, ValueError), catch_warnings(action="ignore"):
        codes = [compile(source, "", "exec", dont_inherit=True)]
        for code in codes:
            codes += [each for each in code.co_consts if isinstance(each, CodeType)]
            found.setdefault(code.co_name, []).append(code)
    return found


def _essence(code: CodeType) -> tuple[object, ...]:
    """All that a function does, without its place in the file."""
    constants = [_essence(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants


def _lines_of(code: CodeType, lines: list[str]) -> tuple[str, ...]:
    first = code.co_firstlineno
    return _without_indent(lines[first - 1 : _last_line(code, first)])


@lru_cache(maxsize=1024)  # `inspect.getsource` is too slow for a graph that a slider rebuilds.
def _last_line(code: CodeType, first: int) -> int:
    return max([first, *(end for _, end, _, _ in code.co_positions() if end)])


def _without_indent(lines: list[str]) -> tuple[str, ...]:
    """Remove the first line's indent from each line that has it."""
    indent = lines[0].removesuffix(lines[0].lstrip()) if lines else ""
    return tuple(line.removeprefix(indent).rstrip() for line in lines)


def joined(codes: Iterable[Code]) -> Code:
    """Several sources, with an empty line between them. Together they have no first line."""
    known = [code for code in dict.fromkeys(codes) if code.lines]
    lines = [line for code in known for line in ("", *code.lines)][1:]
    return Code(tuple(lines), 0, frozenset().union(*(code.mentions for code in known)))


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
        elif isinstance(constant, str) and len(constant) < 80:
            yield constant

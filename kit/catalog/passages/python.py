"""The passages of Python code are its comments, and the docstrings that no program reads."""

import ast
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from textwrap import indent
from typing import NamedTuple

from kit.catalog.passages import Translate

KINDS = ("comment", "docstring")  # The note of a passage ends with its kind.

_CELL_MAGIC = re.compile(r"^%%.*", re.MULTILINE)
_LINE_MAGIC = re.compile(r"^([ \t]*)[%!][a-z].*", re.MULTILINE)
_PRAGMA = re.compile(r"#!|#\s*(noqa|type:|fmt:|ruff:|pragma|pyright:|NBVAL_|-\*-)")


class _Passage(NamedTuple):
    kind: str
    text: str
    start: int  # The index of its first line.
    end: int  # The index of the line below it.
    before: str  # What stands before it on its first line.


def translated_python(code: str, translate: Translate, note: str) -> str:
    lines = code.split("\n")
    plain = _LINE_MAGIC.sub(r"\1pass", _CELL_MAGIC.sub("", code))
    found = [*_comments(plain), *_docstrings(plain)]
    parts, done = [], 0
    for passage in sorted(found, key=lambda passage: passage.start):
        if not any(map(str.isalpha, passage.text)):
            continue
        translation = translate(passage.text, f"{note}: {passage.kind}")
        if translation != passage.text:
            write = _as_comment if passage.kind == "comment" else _as_docstring
            parts += [*lines[done : passage.start], write(translation, passage.before)]
            done = passage.end
    return "\n".join([*parts, *lines[done:]])


def _comments(code: str) -> list[_Passage]:
    """Comment lines below one another are one passage."""
    found: list[_Passage] = []
    with suppress(tokenize.TokenError, SyntaxError):  # A cell can be broken on purpose.
        for token in tokenize.generate_tokens(StringIO(code).readline):
            if token.type != tokenize.COMMENT or _PRAGMA.match(token.string):
                continue
            line, column = token.start
            text, before = token.string[1:].removeprefix(" "), token.line[:column]
            last = found[-1] if found and not before.strip() else None
            if last and (last.end, last.before) == (line - 1, before):
                found[-1] = last._replace(text=f"{last.text}\n{text}", end=line)
            else:
                found.append(_Passage("comment", text, line - 1, line, before))
    return found


def _docstrings(code: str) -> Iterator[_Passage]:
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return
    lines = code.split("\n")
    for owner in [tree, *_plain_definitions(tree)]:
        if text := ast.get_docstring(owner):
            string = owner.body[0]
            start, end = string.lineno - 1, string.end_lineno or string.lineno
            before = lines[start][: string.col_offset]
            if not before.strip() and lines[end - 1].endswith(('"', "'")):
                yield _Passage("docstring", text, start, end, before)


def _plain_definitions(tree: ast.Module) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    """Those that cannot be a tool or a schema, whose docstring is sent to a model.

    A tool has a decorator, stands in a list, or gives the type of every parameter.
    """
    nodes = list(ast.walk(tree))
    items = [item for node in nodes if isinstance(node, ast.List) for item in node.elts]
    listed = {item.id for item in items if isinstance(item, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            is_typed = all(parameter.annotation for parameter in node.args.args)
        elif isinstance(node, ast.ClassDef):
            is_typed = any(isinstance(line, ast.AnnAssign) for line in node.body)
        else:
            continue
        if not (is_typed or node.decorator_list or node.name in listed):
            yield node


def _as_comment(text: str, before: str) -> str:
    if before.strip():  # It stands after code.
        return f"{before}# {' '.join(text.splitlines())}"
    return "\n".join(f"{before}# {line}".rstrip() for line in text.splitlines())


def _as_docstring(text: str, before: str) -> str:
    text = re.sub(r'\\|"(?="|\Z)', r"\\\g<0>", text)
    end = "\n" if "\n" in text else ""
    return indent(f'"""{text}{end}"""', before)

"""Give an id to a cause that an exercise's checks pass as a sentence.

The id of a marked sentence is its English text, so it is the same in every language. That of a
plain string is the place where it is written. So one `require` that takes its sentences from a
table has an id for each, and a sentence has one id whatever its values are.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from traceback import walk_tb
from types import TracebackType

from kit.grading.causes import Cause
from kit.grading.words import CheckText


def cause_from_checks(sentence: str, traceback: TracebackType | None) -> Cause:
    """The cause for a sentence with which the checks failed an answer."""
    if isinstance(sentence, CheckText):
        place = f"{sentence.module}:{sentence.original}"
    else:
        place = _where_written(str(sentence)) or _where_raised(traceback)
    return Cause("check", {"place": place, "sentence": str(sentence)})


def _where_written(sentence: str) -> str | None:
    """The place of the string in the checks that supplies the most text of the sentence."""
    matching = [
        (len("".join(parts)), place) for place, parts in _strings() if _fits(parts, sentence)
    ]
    return max(matching)[1] if matching else None


def _where_raised(traceback: TracebackType | None) -> str:
    """The last line of the checks that ran. This is used if the sentence was built in steps."""
    lines = [(frame.f_globals.get("__name__", ""), line) for frame, line in walk_tb(traceback)]
    places = [f"{module}:{line}" for module, line in lines if module.startswith("exercises.")]
    return places[-1] if places else "unknown"


def _strings() -> Iterator[tuple[str, list[str]]]:
    """Each string in the loaded checks: its place, and its text split at an f-string's values."""
    for name, module in list(sys.modules.items()):
        if name.startswith("exercises.") and (file := getattr(module, "__file__", None)):
            for node in ast.walk(ast.parse(Path(file).read_bytes())):
                if isinstance(node, ast.Constant | ast.JoinedStr):
                    yield f"{name}:{node.lineno}:{node.col_offset}", _fixed_parts(node)


def _fixed_parts(node: ast.Constant | ast.JoinedStr) -> list[str]:
    parts = [""]
    for piece in node.values if isinstance(node, ast.JoinedStr) else [node]:
        if isinstance(piece, ast.FormattedValue):
            parts.append("")
        elif isinstance(piece, ast.Constant) and isinstance(piece.value, str):
            parts[-1] += piece.value
    return parts


def _fits(parts: list[str], sentence: str) -> bool:
    """Is the sentence these parts with any values between them?"""
    if len(parts) == 1:
        return parts[0] == sentence
    if not any(character.isalpha() for character in "".join(parts)):
        return False  # A string such as f"{rule}." would fit nearly every sentence.
    first, *middle, last = parts
    rest = sentence.removeprefix(first)
    for part in filter(None, middle):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return sentence.startswith(first) and rest.endswith(last)

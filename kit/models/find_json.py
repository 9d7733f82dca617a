"""Find the one JSON object in a model's text, which may also hold code fences and other words."""

import json
import math
import re
from typing import Any, Final

from kit.models.errors import ReplyError
from kit.text.values import format_value

MAX_LENGTH: Final = 100_000
MAX_DEPTH: Final = 32

_TEXT_TOKEN = re.compile(r"</?think>|[{}\[\]]")
# A whole string comes first, so that the brackets in it are only text.
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|["{}\[\]]', re.DOTALL)
_PLACEHOLDER = re.compile(r"\{\w+\}")


def parse_object(text: str) -> dict[str, Any]:
    """The one JSON object in `text`, as a dict."""
    if len(text) > MAX_LENGTH:
        raise ReplyError(f"The reply has {len(text):,} characters. The limit is {MAX_LENGTH:,}.")
    if not text.strip():
        raise ReplyError("The reply is empty.")
    objects = _objects_in(text)
    if not objects:
        raise ReplyError("The reply holds no JSON object.")
    if len(objects) > 1:
        raise ReplyError(f"The reply holds {len(objects)} objects, and any choice is a guess.")
    try:
        parsed: dict[str, Any] = json.loads(
            objects[0],
            object_pairs_hook=_without_duplicates,
            parse_constant=_parse_float,
            parse_float=_parse_float,
            parse_int=_parse_int,
        )
    except json.JSONDecodeError as error:
        before = error.doc[: error.pos][-20:]
        raise ReplyError(f"The reply is not valid JSON: it goes wrong after {before!r}.") from None
    return parsed


def _objects_in(text: str) -> list[str]:
    """Each outermost pair of braces that is not in a <think> block, found in one pass."""
    objects: list[str] = []
    position = open_lists = 0
    while mark := _TEXT_TOKEN.search(text, position):
        position = mark.end()
        match mark.group():
            case "<think>":
                position = _end_of_thought(text, position)
            case "</think>" if objects:
                raise ReplyError("The reply's object is in a <think> block, so it is no answer.")
            case "[":
                open_lists += 1
            case "]" if open_lists:
                open_lists -= 1
            case "}":
                raise ReplyError("The reply closes an object that it never opened.")
            case "{" if placeholder := _PLACEHOLDER.match(text, mark.start()):
                position = placeholder.end()
            case "{" if open_lists:
                raise ReplyError("The reply is a list, where one object was wanted.")
            case "{":
                position = _end_of_object(text, mark.start())
                objects.append(text[mark.start() : position])
    return objects


def _end_of_thought(text: str, start: int) -> int:
    end = text.find("</think>", start)
    if end < 0:
        raise ReplyError("The reply opens a <think> block and never closes it.")
    return end + len("</think>")


def _end_of_object(text: str, start: int) -> int:
    depth = 0
    for mark in _JSON_TOKEN.finditer(text, start):
        match mark.group():
            case "{" | "[":
                depth += 1
            case "}" | "]":
                depth -= 1
            case '"':  # A string that never ends.
                break
        if depth > MAX_DEPTH:
            raise ReplyError(f"The reply is nested more than {MAX_DEPTH} levels deep.")
        if depth == 0:
            return mark.end()
    raise ReplyError("The reply opens an object and never closes it.")


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = {}
    for key, value in pairs:
        if key in values:
            raise ReplyError(f"The reply gives {format_value(key)} twice.")
        values[key] = value
    return values


def _parse_float(digits: str) -> float:
    # `NaN < 0.8` is false, so a NaN would slip past a threshold.
    if not math.isfinite(number := float(digits)):
        raise ReplyError(f"The reply holds {format_value(digits)}, which is no finite number.")
    return number


def _parse_int(digits: str) -> int:
    _parse_float(digits)  # In a float field, a long enough integer would turn into infinity.
    return int(digits)

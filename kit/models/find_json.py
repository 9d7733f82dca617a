"""Find the one JSON object in a model's text, which may also hold code fences and other words."""

import json
import re
from dataclasses import dataclass
from typing import Any, Final

from kit.models.errors import ReplyError
from kit.models.reasoning import CLOSING_TAG, OPENING_TAG, end_of_block, end_of_unopened_block
from kit.models.strict_json import load_object
from kit.text.translation import tr, tr_plural

MAX_LENGTH: Final = 100_000
MAX_DEPTH: Final = 32

_TEXT_TOKEN = re.compile(
    rf"(?P<opening>{OPENING_TAG})|(?P<closing>{CLOSING_TAG})|[{{}}\[\]]", re.IGNORECASE
)
# A whole string comes first, so that the brackets in it are only text.
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|["{}\[\]]', re.DOTALL)
_PLACEHOLDER = re.compile(r"\{\w+\}")


def parse_object(text: str) -> dict[str, Any]:
    """The one JSON object in `text` that is outside any reasoning block, as a dict."""
    if len(text) > MAX_LENGTH:
        raise ReplyError(
            tr_plural(
                "The reply has {count:,} character. The limit is {limit:,}.",
                "The reply has {count:,} characters. The limit is {limit:,}.",
                len(text),
                limit=MAX_LENGTH,
            )
        )
    if not text.strip():
        raise ReplyError(tr("The reply is empty."))
    objects = {_comparable(found): found for found in dict.fromkeys(_answer_objects(text))}
    if not objects:
        raise ReplyError(tr("The reply holds no JSON object."))
    if len(objects) > 1:
        raise ReplyError(
            tr_plural(
                "The reply holds {count} object, and any choice is a guess.",
                "The reply holds {count} objects, and any choice is a guess.",
                len(objects),
            )
        )
    return load_object(*objects.values())


def _answer_objects(text: str) -> list[str]:
    """The objects outside reasoning blocks."""
    scanner = _Scanner(text)
    try:
        return scanner.find_objects()
    except ReplyError:
        # The opening tag may have been in the prompt. Then the broken part was only reasoning.
        answer_start = end_of_unopened_block(text, scanner.token_start)
        if answer_start is None:
            raise
        return _Scanner(text, answer_start).find_objects()


@dataclass
class _Scanner:
    text: str
    position: int = 0
    token_start: int = 0  # After an error, this is where the broken part begins.

    def find_objects(self) -> list[str]:
        """The text of each outermost pair of braces that is not in a reasoning block."""
        objects: list[str] = []
        open_lists = 0
        while token := _TEXT_TOKEN.search(self.text, self.position):
            self.token_start, self.position = token.span()
            match token.lastgroup or token.group():
                case "opening":
                    self.position = end_of_block(token)
                case "closing":  # With no opening tag, all that came before it was reasoning.
                    objects, open_lists = [], 0
                case "[":
                    open_lists += 1
                case "]" if open_lists:
                    open_lists -= 1
                case "}":
                    raise ReplyError(tr("The reply closes an object that it never opened."))
                case "{" if placeholder := _PLACEHOLDER.match(self.text, token.start()):
                    self.position = placeholder.end()
                case "{" if open_lists:
                    raise ReplyError(tr("The reply is a list, where one object was wanted."))
                case "{":
                    self.position = _end_of_object(self.text, token.start())
                    objects.append(self.text[token.start() : self.position])
        return objects


def _comparable(found: str) -> str:
    """A text that is equal for equal objects, whatever their spaces and order of keys."""
    try:
        return json.dumps(load_object(found), sort_keys=True)
    except ReplyError:
        return found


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
            raise ReplyError(
                tr("The reply is nested more than {limit} levels deep.", limit=MAX_DEPTH)
            )
        if depth == 0:
            return mark.end()
    raise ReplyError(tr("The reply opens an object and never closes it."))

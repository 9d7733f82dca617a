"""Find the secrets that runs hold, and mask them in any text that goes into a file.

A secret that is found in one place is masked in every place: a key from the config may also
stand in an error's message, and a key from a node's source in the state.
"""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kit.record.as_text import text_of
from kit.record.secret_signs import hidden_fields, is_secret_entry, is_secret_name, secrets_in_text
from kit.record.snapshot import field_names
from kit.record.stored import Prefix, peek
from kit.record.wiring import Wiring
from kit.text.messages import is_message

MASK = "[secret]"

# A context can hold a whole library of documents, and every run would search it.
_MOST_SETTINGS, _LONGEST_SETTING = 2000, 10_000
_SHORTEST_START = 8  # Of a secret that was cut short. Fewer characters may be an ordinary word.
_REST_UNTIL_CUT = r"""[^\s'"]{0,500}?(?=…|\.\.\.)"""


class Secrets:
    """The secrets of some runs, and those of this process's environment."""

    def __init__(self, runs: Iterable[object] = ()) -> None:
        search = _Search()
        search.through(list(runs))
        self.keys = frozenset(search.keys)  # All that stands under one of these keys is secret.
        texts = (search.texts | secret_settings(os.environ)) - search.names - {MASK}
        self._texts = texts | {repr(text)[1:-1] for text in texts}
        longest_first = sorted(self._texts, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern_for, longest_first)) or "(?!)", re.ASCII)
        starts = {text[:_SHORTEST_START] for text in self._texts if len(text) > _SHORTEST_START}
        self._cut = re.compile(f"(?:{'|'.join(map(re.escape, starts)) or '(?!)'}){_REST_UNTIL_CUT}")

    def mask(self, text: str) -> str:
        """The text without the secrets, and without the start of one that a message cut short."""
        if not self._texts:
            return text
        text = self._pattern.sub(MASK, text)
        return self._cut.sub(self._mask_start, text) if "…" in text or "..." in text else text

    def _mask_start(self, word: re.Match[str]) -> str:
        return MASK if any(text.startswith(word[0]) for text in self._texts) else word[0]


def hide(value: Any) -> Any:
    """What a file holds in place of a value that is declared secret. A conversation stays."""
    value = peek(value)
    if type(value) is list:
        return value if all(map(is_message, value)) else [MASK]
    return value if value is None or type(value) is bool else MASK


def secret_settings(*settings: Any) -> frozenset[str]:
    """The secrets in a config, a context or an environment."""
    found: set[str] = set()
    for each in settings:
        is_plain_object = hasattr(each, "__dict__") and not _entries(each)
        found.update(_secret_settings(vars(each) if is_plain_object else each, "", depth=5))
    return frozenset(found)


def _secret_settings(value: Any, name: str, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        if is_secret_entry(name, value):
            yield value
            yield from _credential(value.rpartition(" ")[2])  # As in "Basic dXNlcjpwYXNz".
        yield from secrets_in_text(value[:_LONGEST_SETTING])
    elif _is_secret_type(value):
        yield from _revealed(value)
    elif depth:
        for key, item in _entries(value)[:_MOST_SETTINGS]:
            if isinstance(item, str) and key in hidden_fields(type(value)):
                yield from _credential(item)
            keeps_name = not isinstance(key, str) or name.lower() in ("secrets", "credentials")
            yield from _secret_settings(item, name if keeps_name else key, depth - 1)


class _Search:
    """Goes through all that some runs hold. It has no recursion, so a value can have any depth."""

    def __init__(self) -> None:
        self.texts: set[str] = set()
        self.keys: set[str] = set()
        self.names: set[str] = set()  # Of nodes and keys. These stay, even if a password is one.
        self._entries: set[tuple[str, str]] = set()
        self._series: set[int] = set()

    def through(self, runs: list[object]) -> None:
        seen: dict[int, Any] = {}  # It holds each value, so that no id is used again.
        unchecked: list[Any] = [runs]
        while unchecked:
            value = unchecked.pop()
            if id(value) not in seen and not isinstance(value, int | float | None):
                seen[id(value)] = value
                unchecked += self._look_at(value)
        for key, text in self._entries:
            if key in self.keys:
                self.texts.update(_credential(text))
            elif is_secret_name(key) and is_secret_entry(key, text):
                self.texts.add(text)

    def _look_at(self, value: Any) -> list[Any]:
        """Note the secrets of one value, and return the values in it."""
        if isinstance(value, str):
            self.texts.update(secrets_in_text(value))
            return []
        if _is_secret_type(value):
            self.texts.update(_revealed(value))
            return []
        if isinstance(value, Prefix):  # Its longest version holds all the others.
            is_new = id(value.parts) not in self._series
            self._series.add(id(value.parts))
            return [peek(value.longest)] if is_new else []
        if isinstance(value, Wiring):
            self.keys |= value.schema.secret_keys
            self.names.update(value.nodes, value.schema.hints)
            return [value.schema.ignored_defaults, *value.nodes.values()]

        entries = _entries(value)
        if type(value).__module__.startswith(("kit.record", "kit.text")):  # It is no user's value.
            self.texts.update(getattr(value, "secrets", ()))
            return [item for key, item in entries if key != "continuation"]
        hidden = hidden_fields(type(value))
        for key, item in entries:
            if isinstance(key, str) and isinstance(item, str):
                self._entries.add((key, item))
                self.texts.update(_credential(item) if key in hidden else ())
        if isinstance(value, Mapping):
            return [each for entry in entries for each in entry]
        return [item for _, item in entries] if entries else [text_of(value)]


def _entries(value: Any) -> list[tuple[Any, Any]]:
    """The items of a container or the fields of an object, each with its key."""
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, list | tuple | set | frozenset | deque):
        return list(enumerate(value))
    return [(name, getattr(value, name)) for name in field_names(value) or ()]


def _is_secret_type(value: Any) -> bool:
    return hasattr(type(value), "get_secret_value")


def _revealed(secret: Any) -> list[str]:
    content = secret.get_secret_value()
    text = content.decode(errors="replace") if isinstance(content, bytes) else str(content)
    return [text] if len(text) >= 4 else []


def _credential(text: str) -> list[str]:
    """A hidden text is masked in other places too, unless it is a short word or a sentence."""
    return [text] if len(text) >= 8 and len(text.split()) == 1 else []


def _pattern_for(secret: str) -> str:
    """A short secret could be a part of another word, so it counts only as a whole word."""
    return re.escape(secret) if len(secret) >= 12 else rf"(?<!\w){re.escape(secret)}(?!\w)"

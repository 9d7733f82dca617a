"""Turn what a person typed into what the graph expects: a value, or a user's message."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, Literal, get_args, get_origin

from kit.record.code import Code
from kit.runners.runner import Runner
from kit.text.messages import as_chat
from kit.view.page.source import codes_in, nodes_in

Form = Literal["dict", "object", "pair", "text"]

_CONSTANTS = {"true": True, "false": False, "none": None, "null": None}
# A text such as 007, +4930 or 1e5 is more often an id than a number.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?")
_FORMS: dict[Any, Form] = {dict: "dict", tuple: "pair", str: "text"}


def typed_value(text: str) -> Any:
    """Read a constant, a number, or Python or JSON in brackets or quotes. All else stays text."""
    source = text.strip()
    if source.lower() in _CONSTANTS:
        return _CONSTANTS[source.lower()]
    with suppress(ValueError):  # Python refuses a number with thousands of digits.
        if _NUMBER.fullmatch(source):
            return json.loads(source.replace(",", ""))
    if source[:1] + source[-1:] in ("[]", "{}", "()", "''", '""') and len(source) > 1:
        for parse in (ast.literal_eval, json.loads):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                value = parse(source)
                if not isinstance(value, tuple) or source[0] == "(":
                    return value
    return text


def input_message(text: str, runner: Runner, key: str, others: Sequence[Any] = ()) -> Any:
    """Like `user_message`, for an input. It goes through the key's reducer."""
    if "add_messages" in runner.wiring.schema.reducers.get(key, ""):  # That converts a dict.
        return {"role": "user", "content": text}
    return user_message(text, runner, key, others)


def user_message(text: str, runner: Runner, key: str, others: Sequence[Any] = ()) -> Any:
    """A user's message for the list under `key`, in the form that the graph's nodes expect.

    The other messages of the list show that form. If there are none, its type or the code does.
    """
    fields = {"role": "user", "content": text}
    hint = runner.input_class.hints.get(key) if runner.input_class else None
    for kind in [*map(type, others[-1:]), *_types_in(hint)]:
        if {"role", "content"} <= getattr(kind, "__annotations__", {}).keys():
            with suppress(TypeError, ValueError):  # It is a class of the user's own.
                return kind(**fields)
    match _form_of(others) or _declared_form(hint) or _form_in_code(runner, key):
        case "text":
            return text
        case "pair":
            return "user", text
        case "object" if runner.framework.user_message:
            return resolve_name(runner.framework.user_message)(text)
    last = others[-1] if others else {}
    return type(last)(fields) if isinstance(last, dict) else fields


def _form_of(messages: Sequence[Any]) -> Form | None:
    """The form of the user's last message or, if the user has not spoken, of the last one."""
    users = [each for each in messages if is_from_user(each)]
    for example in (users or messages)[-1:]:
        return next((_FORMS[kind] for kind in _FORMS if isinstance(example, kind)), "object")
    return None


def is_from_user(message: Any) -> bool:
    if isinstance(message, tuple):
        return message[:1] in (("user",), ("human",))
    chat = as_chat(message)
    return chat.role == "user" if chat else isinstance(message, str)


def _types_in(hint: Any) -> Iterator[Any]:
    """Each class that a type hint names, the outer ones first."""
    yield get_origin(hint) or hint
    for argument in get_args(hint):
        yield from _types_in(argument)


def _declared_form(hint: Any) -> Form | None:
    for kind in _types_in(hint):
        if isinstance(kind, type) and (kind in _FORMS or hasattr(kind, "pretty_repr")):
            return _FORMS.get(kind, "object")
    return None


def _form_in_code(runner: Runner, key: str) -> Form:
    """Code that builds or reads a message as a dict wants dicts, unless it reads `[-1].content`."""
    codes = list(codes_in(runner.wiring))
    if any(_reads_an_attribute(code, key) for code in codes):
        return "object"
    return "dict" if any(map(_uses_dicts, codes)) else "object"


def _reads_an_attribute(code: Code, key: str) -> bool:
    return any(
        isinstance(part, ast.Attribute)
        and isinstance(part.value, ast.Subscript)
        and key in ast.unparse(part.value.value)
        for part in nodes_in(code)
    )


def _uses_dicts(code: Code) -> bool:
    texts = (part.value for part in nodes_in(code) if isinstance(part, ast.Constant))
    return any(text in ("role", "content") for text in texts)

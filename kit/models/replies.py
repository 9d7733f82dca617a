"""Read a model's reply as an object of a schema, or say why that cannot be done.

A broken reply is never fixed by guessing, because a wrong route is worse than manual review.
"""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from kit.models.errors import ReplyError
from kit.models.find_json import parse_object
from kit.models.interface import check_schema
from kit.text.errors import validation_faults
from kit.text.names import join_sentences
from kit.text.translation import tr
from kit.text.values import format_value

Parsed = TypeVar("Parsed", bound=BaseModel)


def parse_reply(text: str, schema: type[Parsed]) -> Parsed:
    """Return the reply's object as a `schema`, or raise a `ReplyError` with the reason."""
    if not isinstance(text, str):
        raise TypeError(
            tr(
                "parse_reply takes text, not {text}. Pass the reply's .content.",
                text=format_value(text),
            )
        )
    check_schema(schema)
    try:
        given = parse_object(text)
        # Strict, or pydantic would read `"confidence": true` as 1.0.
        parsed = schema.model_validate_json(json.dumps(given), strict=True)
        _check_booleans(given, parsed.model_dump(mode="json", by_alias=True, warnings=False))
        return parsed
    except ReplyError as error:
        reason = error.args[0]
    except ValidationError as error:
        faults = join_sentences(*validation_faults(error)[:5])
        reason = tr(
            "The reply does not fit {schema}. {faults}", schema=schema.__name__, faults=faults
        )
    except Exception as error:  # A validator met a value that its author did not expect.
        reason = tr(
            "A validator of {schema} failed on the reply: {error!r}.",
            schema=schema.__name__,
            error=error,
        )
    raise ReplyError(reason, text=text)


def _check_booleans(given: Any, read: Any, path: tuple[object, ...] = ()) -> None:
    """Refuse a bool for a number. Even strict pydantic reads true as 1 in a Literal or Enum."""
    if isinstance(given, bool) and type(read) in (int, float):
        field = ".".join(map(str, path))
        raise ReplyError(
            tr(
                "The reply does not fit. {field} is {given}, which is not a number.",
                field=field,
                given=given,
            )
        )
    if isinstance(given, dict) and isinstance(read, dict):
        for key, value in given.items():
            _check_booleans(value, read.get(key), (*path, key))
    if isinstance(given, list) and isinstance(read, list):
        for index, pair in enumerate(zip(given, read, strict=False)):
            _check_booleans(*pair, (*path, index))

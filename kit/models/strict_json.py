"""Load a JSON object, and refuse what Python's `json` lets through: repeated keys and NaN."""

import json
import math
from typing import Any

from kit.models.errors import ReplyError
from kit.text.translation import tr
from kit.text.values import format_value


def load_object(text: str) -> dict[str, Any]:
    try:
        parsed: dict[str, Any] = json.loads(
            text,
            object_pairs_hook=_without_duplicates,
            parse_constant=_parse_float,
            parse_float=_parse_float,
            parse_int=_parse_int,
        )
    except json.JSONDecodeError as error:
        before = error.doc[: error.pos][-20:]
        raise ReplyError(
            tr("The reply is not valid JSON: it goes wrong after {before!r}.", before=before)
        ) from None
    return parsed


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = {}
    for key, value in pairs:
        if key in values:
            raise ReplyError(tr("The reply gives {key} twice.", key=format_value(key)))
        values[key] = value
    return values


def _parse_float(digits: str) -> float:
    # `NaN < 0.8` is false, so a check for a low value would miss a NaN.
    if not math.isfinite(number := float(digits)):
        raise ReplyError(
            tr("The reply has {digits}, which is not a usable number.", digits=format_value(digits))
        )
    return number


def _parse_int(digits: str) -> int:
    _parse_float(digits)  # In a float field, a long enough integer would turn into infinity.
    return int(digits)

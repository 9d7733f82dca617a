"""Tell whether a node that started again made the same call, or asked the same question."""

import re
from typing import Any

from kit.record.calls import Call, ModelCall
from kit.record.snapshot import is_same
from kit.text.values import format_in_full

# A time or a random id is new at each start of the node.
_ALWAYS_NEW = re.compile(
    r"""
    \b1\d{9}(\d{3})?(\.\d+)?\b                       # Seconds or milliseconds since 1970.
    | \d\d:\d\d:\d\d(\.\d+)?
    | datetime\.datetime\([\d, ]+
    | \b[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b
    """,
    re.VERBOSE,
)
_MOST_CHARACTERS = 1_000_000


def are_alike(one: Any, other: Any) -> bool:
    """Are they equal, apart from any times and random ids?"""
    texts = (_ALWAYS_NEW.sub("", format_in_full(each, _MOST_CHARACTERS)) for each in (one, other))
    return is_same(one, other) or len(set(texts)) == 1


def is_repeat(one: Call, other: Call) -> bool:
    return (one.kind, one.name) == (other.kind, other.name) and are_alike(_sent(one), _sent(other))


def _sent(call: Call) -> Any:
    return [each.text for each in call.input] if isinstance(call, ModelCall) else call.input

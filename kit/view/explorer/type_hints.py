"""Read from a type hint which values it allows: a few options, or numbers within bounds."""

from collections.abc import Iterable, Iterator
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin


def unwrap_hint(hint: Any) -> tuple[Any, dict[str, float]]:
    """Remove `Annotated` and a needless optional None. Return the type and its bounds."""
    if get_origin(hint) is Annotated:
        kind, limits = unwrap_hint(get_args(hint)[0])
        for rule in _rules(hint.__metadata__):
            for limit in ("gt", "ge", "lt", "le", "multiple_of"):
                if getattr(rule, limit, None) is not None:
                    limits[limit] = getattr(rule, limit)
        return kind, limits
    kinds = [kind for kind in get_args(hint) if kind is not NoneType]
    if get_origin(hint) in (Union, UnionType) and len(kinds) == 1 and not options_of(hint):
        return unwrap_hint(kinds[0])
    return hint, {}


def _rules(metadata: Iterable[Any]) -> Iterator[Any]:
    for rule in metadata:
        yield rule
        yield from getattr(rule, "metadata", [])  # pydantic's Field holds its rules there.


def options_of(kind: Any) -> list[Any]:
    """List the values of a bool, a Literal, an Enum or a union of them. Other types give none."""
    if kind is bool:
        return [True, False]
    if kind is NoneType:
        return [None]
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return list(kind)
    if get_origin(kind) in (Union, UnionType):
        each = [
            options_of(part) for part in sorted(get_args(kind), key=lambda k: k is not NoneType)
        ]
        return [option for options in each for option in options] if all(each) else []
    return []

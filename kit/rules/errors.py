"""The errors for writes that a state cannot take. Each names the nodes that wrote."""

from typing import Any

from kit.text.names import START, join_names
from kit.text.values import example_reducer


class InvalidUpdateError(Exception):
    """A node returned something that cannot be written to the state."""


def write_conflict(key: str, value: object, first: str, second: str) -> Exception:
    reducer = f"give {key!r} a reducer: {example_reducer(type(value).__name__)}."
    if first == second:
        return InvalidUpdateError(
            f"Two workers of {first!r} wrote {key!r} in one step. To collect them all, {reducer}"
        )
    return InvalidUpdateError(
        f"{first!r} and {second!r} both wrote {key!r} in one step. "
        f"Let each one write a different key, or {reducer}"
    )


def naming_the_writers(error: Any, updates: list[tuple[str, dict[str, Any]]]) -> Exception:
    """A copy of a ValidationError whose title names the nodes. No other part can be changed."""
    from pydantic_core import InitErrorDetails, PydanticCustomError, ValidationError

    keys = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
    writers = [node for node, update in updates if keys & update.keys()] or list(dict(updates))
    cause = "as given" if writers == [START] else f"after {join_names(writers)} wrote to it"
    details = [
        InitErrorDetails(
            type=PydanticCustomError(fault["type"], fault["msg"]),
            loc=fault["loc"],
            input=fault["input"],
        )
        for fault in error.errors()
    ]
    return ValidationError.from_exception_data(f"{error.title} {cause}", details)

"""Say which node wrote a value that a pydantic state refuses."""

from typing import Any

from kit.text.names import START, join_names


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

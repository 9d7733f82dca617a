"""Plain words for what a state's class refuses."""

from typing import Any

from kit.text.errors import as_sentence, is_validation_error, validation_faults
from kit.text.names import START, join_names


def faults_in(error: Exception) -> list[str]:
    """One sentence for each fault in a ValidationError, or for any other error."""
    if is_validation_error(error):
        return validation_faults(error)
    return [*getattr(error, "__notes__", []), as_sentence(str(error))]


def blaming(error: Any, updates: list[tuple[str, dict[str, Any]]]) -> Exception:
    """pydantic's ValidationError with the writers in its title, the one part that we can word."""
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

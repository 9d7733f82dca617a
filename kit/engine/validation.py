"""Plain words for what a state's class refuses."""

from typing import Any

from kit.engine.names import START, listed


def faults_in(error: Exception) -> list[str]:
    """One sentence for each fault in a ValidationError, or for any other error."""
    if not hasattr(error, "errors"):
        return [*getattr(error, "__notes__", []), f"{error}."]
    faults = []
    for fault in error.errors():
        where = ".".join(map(str, fault["loc"]))
        if fault["type"] == "missing":
            faults.append(f"{where} is missing.")
        elif where:
            faults.append(f"{where} is {fault['input']!r}: {fault['msg']}.")
        else:
            faults.append(f"{fault['msg']}.")
    return faults


def blaming(error: Any, updates: list[tuple[str, dict[str, Any]]]) -> Exception:
    """pydantic's ValidationError with the writers in its title, the one part that we can word."""
    from pydantic_core import InitErrorDetails, PydanticCustomError, ValidationError

    keys = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
    writers = [node for node, update in updates if keys & update.keys()] or list(dict(updates))
    cause = "as given" if writers == [START] else f"after {listed(writers)} wrote to it"
    details = [
        InitErrorDetails(
            type=PydanticCustomError(fault["type"], fault["msg"]),
            loc=fault["loc"],
            input=fault["input"],
        )
        for fault in error.errors()
    ]
    return ValidationError.from_exception_data(f"{error.title} {cause}", details)

"""The errors for writes that a state cannot take, and for answers that a router cannot give."""

from collections.abc import Collection
from typing import Any

from kit.text.names import START, code_name, join_names, suggest
from kit.text.translation import tr
from kit.text.values import example_reducer


class InvalidUpdateError(Exception):
    """A node returned something that cannot be written to the state."""


def write_conflict(key: str, value: object, first: str, second: str) -> Exception:
    values = {"key": key, "first": first, "reducer": example_reducer(type(value).__name__)}
    if first == second:
        return InvalidUpdateError(
            tr(
                "Two workers of {first!r} wrote {key!r} in one step. To collect them all, give "
                "{key!r} a reducer: {reducer}.",
                **values,
            )
        )
    return InvalidUpdateError(
        tr(
            "{first!r} and {second!r} both wrote {key!r} in one step. Let each one write a "
            "different key, or give {key!r} a reducer: {reducer}.",
            second=second,
            **values,
        )
    )


def naming_the_writers(error: Any, updates: list[tuple[str, dict[str, Any]]]) -> Exception:
    """A copy of a ValidationError whose title names the nodes. No other part can be changed."""
    from pydantic_core import InitErrorDetails, PydanticCustomError, ValidationError

    keys = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
    writers = [node for node, update in updates if keys & update.keys()] or list(dict(updates))
    if writers == [START]:
        title = tr("{state} as given", state=error.title)
    else:
        title = tr(
            "{state} after {nodes} wrote to it", state=error.title, nodes=join_names(writers)
        )
    details = [
        InitErrorDetails(
            type=PydanticCustomError(fault["type"], fault["msg"]),
            loc=fault["loc"],
            input=fault["input"],
        )
        for fault in error.errors()
    ]
    named = ValidationError.from_exception_data(title, details)
    vars(named)["own_title"] = title  # pydantic's copy of the title does not know its English.
    return named


def send_to_end() -> Exception:
    return InvalidUpdateError(tr("A Send cannot go to END. Return END itself, or []."))


def no_answer(node: str, answer: object) -> Exception:
    return ValueError(
        tr(
            "The router after {node} returned {answer}. Return a node's name or END in every case.",
            node=code_name(node),
            answer=code_name(answer),
        )
    )


def answer_is_data(node: str, answer: object, declared: Collection[object]) -> Exception:
    return TypeError(
        tr(
            "The router after {node} returned {answer}, but a router only chooses the next node. "
            "Return one of {answers}, and write to the state in a node.",
            node=code_name(node),
            answer=code_name(answer),
            answers=join_names(declared, "or"),
        )
    )


def undeclared_answer(
    node: str, answer: object, declared: Collection[object], *, is_a_node: bool
) -> Exception:
    advice = suggest(answer, declared)
    if is_a_node:
        answers = join_names(declared, "or")
        advice = tr("Add it to the path_map, or choose from {answers}.", answers=answers)
    return KeyError(
        tr(
            "The router after {node} returned {answer}, which is not one of its declared answers. "
            "{advice}",
            node=code_name(node),
            answer=code_name(answer),
            advice=advice,
        )
    )

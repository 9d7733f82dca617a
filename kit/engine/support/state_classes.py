"""Read the user's classes as states of this engine."""

import operator
from collections.abc import Iterable, Mapping
from inspect import signature
from typing import Any

from kit.engine.messages import add_messages
from kit.engine.support.langgraph_objects import refuse_channel
from kit.rules.declared import annotations_of
from kit.rules.hints import Reducer, hints_of, takes_two_values
from kit.rules.state import StateClass
from kit.text.translation import tr


def read_state_class(cls: Any, others: Iterable[StateClass] = ()) -> StateClass:
    """The class, with the reducers that its annotations name."""
    return StateClass(cls, others, find_reducer=_reducer_of)


def class_read_by(action: Any) -> StateClass | None:
    """The class that the first parameter is annotated with. The function sees only its keys."""
    annotations = annotations_of(action)
    hint = annotations and annotations.get(next(iter(signature(action).parameters)))
    try:
        return read_state_class(hint) if hints_of(hint) else None
    except NameError:
        return None


def appending_keys(reducers: Mapping[str, Reducer]) -> set[str]:
    """The keys whose reducer is known to add the new items of a write at the end."""
    return {key for key, reducer in reducers.items() if reducer in (operator.add, add_messages)}


def _reducer_of(key: str, hint: Any) -> Reducer | None:
    """The function at the end of `Annotated[list, function]`."""
    reducer: Reducer | None = getattr(hint, "__metadata__", [None])[-1]
    refuse_channel(key, reducer)
    if not callable(reducer):
        return None
    if takes_two_values(reducer):
        return reducer
    raise ValueError(
        tr(
            "The reducer of {key!r} must take exactly two values. Write lambda old, new: ...",
            key=key,
        )
    )

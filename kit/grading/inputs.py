"""For checks: inputs in order of simplicity, so that the first to fail is the easiest to read."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


def grid(**choices: Sequence[Any]) -> list[dict[str, Any]]:
    """Every combination of the choices, each of which lists its plainest value first."""
    combinations = product(*(enumerate(values) for values in choices.values()))
    ranked = sorted(combinations, key=lambda picks: sum(rank for rank, _ in picks))
    return [dict(zip(choices, (value for _, value in picks), strict=True)) for picks in ranked]


def generated(make: Callable[[Random], T], count: int = 30) -> list[T]:
    """Up to `count` different results of `make(random)`: the same every time, shortest first."""
    random = Random(0)
    made = {repr(value): value for value in (make(random) for _ in range(count))}
    return [made[text] for text in sorted(made, key=lambda text: (len(text), text))]


def value_in(state: Any, key: str) -> Any:
    """Read a key from a state of any style: a TypedDict, a dataclass or a pydantic model."""
    return state[key] if isinstance(state, Mapping) else getattr(state, key)

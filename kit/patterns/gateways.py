"""Gateways: routers that list their destinations and record which conditions were true.

Pass one to `add_conditional_edges`. Its `destinations` is a dict from node to edge label. On
LangGraph, also pass `list(gateway.destinations)` as the `path_map`.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from kit.patterns.user_functions import condition_label, require_bool, require_function
from kit.record.code import name_of
from kit.record.notes import Conditions, Rule
from kit.rules.running import add_note
from kit.text.names import display_name, join_names
from kit.text.translation import tr, tr_later

_CONDITION = tr_later("The condition for {name!r}")


@dataclass
class Case:
    """Go to `destination` if `when(state)` is True. With no `when`, it is the default.

    `label` describes the condition in the picture and in the reasons for a decision.
    """

    destination: str
    _: KW_ONLY
    when: Callable[[Any], bool] | None = None
    priority: int = 0
    label: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.destination, str):
            raise TypeError(
                tr(
                    "A Case starts with the name of a node, not {destination!r}.",
                    destination=self.destination,
                )
            )
        if not isinstance(self.priority, int):
            raise TypeError(
                tr("A priority must be a whole number, not {priority!r}.", priority=self.priority)
            )
        if self.when is not None:
            _require_plain_function(tr(_CONDITION, name=self.destination), self.when, "state")
        self.label = self.label or (condition_label(self.when) if self.when else "default")

    def holds(self, state: Any) -> bool:
        if self.when is None:
            return True
        return require_bool(self.when(state), _CONDITION, self.destination)


class Exclusive:
    """Take the first true case, from the highest priority down. If none, take the default."""

    def __init__(self, *cases: Case) -> None:
        self.__name__ = "exclusive"
        self.cases = _in_test_order("Exclusive", cases)
        self.destinations = _destinations(self.cases)
        self.decides_with = tuple(case.when for case in self.cases if case.when)

    def __call__(self, state: Any) -> str | list[str]:
        held: list[bool | None] = []
        for case in self.cases:
            held.append(None if any(held) else case.holds(state))
        chosen = _record_and_choose(self.cases, held)
        return chosen[0] if chosen else []


class Inclusive:
    """Take every case whose condition is true. If there is none, take the default."""

    def __init__(self, *cases: Case) -> None:
        self.__name__ = "inclusive"
        self.cases = _in_test_order("Inclusive", cases)
        self.destinations = _destinations(self.cases)
        self.decides_with = tuple(case.when for case in self.cases if case.when)
        if ranked := [case.destination for case in cases if case.priority]:
            raise ValueError(
                tr(
                    "Inclusive takes every case that holds, so a priority has no effect. Remove "
                    "it from {cases}, or use Exclusive.",
                    cases=join_names(ranked),
                )
            )

    def __call__(self, state: Any) -> list[str]:
        held: list[bool | None] = []
        for case in self.cases:
            held.append(None if case.when is None and any(held) else case.holds(state))
        return _record_and_choose(self.cases, held)


class MultiSelection:
    """Go to the `targets` that `selection_func(state, target_ids)` returns."""

    def __init__(
        self, targets: Sequence[str], *, selection_func: Callable[[Any, list[str]], Sequence[str]]
    ) -> None:
        if not _is_name_list(targets) or not targets or len(set(targets)) < len(targets):
            raise ValueError(
                tr(
                    "MultiSelection takes a list of node names, each once. It was given "
                    "{targets!r}.",
                    targets=targets,
                )
            )
        _require_plain_function("selection_func", selection_func, "state", "target_ids")
        self.__name__ = name_of(selection_func)
        self.selection_func = selection_func
        self.decides_with = (selection_func,)
        self.destinations = dict.fromkeys(targets, "")

    def __call__(self, state: Any) -> list[str]:
        chosen = self.selection_func(state, list(self.destinations))
        if not _is_name_list(chosen):
            raise TypeError(
                tr(
                    "The selection {name!r} returned {chosen!r}. It must return a list of none, "
                    "some or all of {destinations}.",
                    name=self.__name__,
                    chosen=chosen,
                    destinations=join_names(self.destinations),
                )
            )
        add_note(
            Conditions(
                [
                    (Rule("selected", display_name(name)), name in chosen)
                    for name in self.destinations
                ]
            )
        )
        return list(chosen)


def _in_test_order(gateway: str, cases: Sequence[Case]) -> list[Case]:
    """Check the cases and sort them: highest priority first, ties in order, the default last."""
    if not cases or not all(isinstance(case, Case) for case in cases):
        raise TypeError(
            tr(
                "{gateway} takes one or more cases: {gateway}(Case('a', when=is_a), Case('b')).",
                gateway=gateway,
            )
        )
    defaults = [case.destination for case in cases if case.when is None]
    if len(defaults) > 1:
        raise ValueError(
            tr(
                "A gateway can have one default, but {defaults} have no condition. Give all but "
                "one of them a `when`.",
                defaults=join_names(defaults),
            )
        )
    return sorted(cases, key=lambda case: (case.when is None, -case.priority))


def _destinations(cases: list[Case]) -> dict[str, str]:
    labels: dict[str, list[str]] = {}
    for case in cases:
        rank = f" (priority {case.priority})" if case.priority and case.when else ""
        labels.setdefault(case.destination, []).append(case.label + rank)
    return {destination: " or ".join(each) for destination, each in labels.items()}


def _record_and_choose(cases: list[Case], held: list[bool | None]) -> list[str]:
    """Record each case's result (None if it was not tested). Return the true ones' nodes."""
    answers = list(zip(cases, held, strict=True))
    add_note(Conditions([(_rule_of(case), answer) for case, answer in answers]))
    return list(dict.fromkeys(case.destination for case, answer in answers if answer))


def _rule_of(case: Case) -> Rule:
    way = display_name(case.destination)
    return Rule("if", way, case.label) if case.when else Rule("default", way)


def _is_name_list(value: object) -> bool:
    return isinstance(value, (list, tuple)) and all(isinstance(name, str) for name in value)


def _require_plain_function(what: str, function: object, *arguments: str) -> None:
    require_function(what, function, *arguments)
    if inspect.iscoroutinefunction(function):
        raise TypeError(
            tr(
                "{what} cannot be an `async def`. Await the call in a node, and route on its "
                "result.",
                what=what,
            )
        )

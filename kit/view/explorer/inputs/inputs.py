"""Decide which inputs of an explorer get a control, and which stay fixed.

By default, keys that look like outputs get none: a `result=` key, a key with a reducer, and a
text that starts empty. Nor do `status` and keys that start with `_`. On LangGraph, a key that is
only read with `get` is optional: a text is left out while its box is empty, and another type gets
no control.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, get_type_hints

import ipywidgets as widgets

from kit.record.snapshot import SCALARS
from kit.record.stored import Values
from kit.record.wiring import Wiring
from kit.rules.defaults import default_of
from kit.rules.state import as_update
from kit.runners.runner import Runner
from kit.text.limits import require_count
from kit.text.names import join_sentences, suggest
from kit.text.translation import tr
from kit.view.explorer.inputs.controls import UNSET, control_for_type, custom_control, unwrap_hint
from kit.view.explorer.inputs.first_uses import first_uses
from kit.view.explorer.inputs.typed_text import input_message

Controls = Iterable[str] | Mapping[str, Any] | None

WHOLE_INPUT = "__root__"  # The name of the input, if the state declares no keys.


class Inputs:
    """An explorer's controls and fixed values. Add parameters, then state, then the limit."""

    def __init__(self, given: Any, wanted: Controls) -> None:
        self.controls: dict[str, Any] = {}
        self.message_key: str | None = None  # The key that a typed message is added to.
        self.needs_a_message = False  # A run would have nothing to answer until one is typed.
        opening = {} if given is None else as_update(given)
        self._has_keys = opening is not None
        self._opening = {"input": given} if opening is None else dict(opening)
        self._known: list[str] = []
        self._optional: set[str] = set()  # Keys that are left out while their text box is empty.
        self._wanted: dict[str, Any] | None = None
        if wanted is not None:
            names = [wanted] if isinstance(wanted, str) else wanted
            self._wanted = dict(names) if isinstance(names, Mapping) else dict.fromkeys(names)

    @property
    def values(self) -> Values:
        return self._opening | {
            name: control.value
            for name, control in self.controls.items()
            if name not in self._optional or control.value != ""
        }

    def add_parameters(self, build: Callable[..., Any]) -> list[str]:
        """Add the parameters of the function that builds the graph, and return their names."""
        hints: Values = {}
        with suppress(NameError, TypeError):  # The defaults may still tell the types.
            hints = get_type_hints(build, include_extras=True)
        names = []
        for name, parameter in inspect.signature(build).parameters.items():
            if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                names.append(name)
                default = UNSET if parameter.default is parameter.empty else parameter.default
                hint = hints.get(name, type(self._opening.get(name, default)))
                self._add(name, hint, default, by_default=True)
                if default is UNSET and name not in self.values:
                    raise ValueError(
                        tr(
                            "The function that builds the graph needs {name!r}. Give it a value "
                            "in the inputs, or options: {example}.",
                            name=name,
                            example=_options_for(name),
                        )
                    )
        return names

    def add_state(self, runner: Runner, results: Iterable[str]) -> None:
        """Add the keys of the state that are inputs.

        A TypedDict does not say which keys are inputs. So if there are opening values, their keys
        are taken as the inputs.
        """
        schema, is_real = runner.input_class, runner.framework.runs_real_apps
        if schema is None:
            self._add_whole_input(runner.wiring)
            return
        if is_real or self._wanted is None:
            self.message_key = _message_key(runner.wiring, schema.hints)
        if not self._has_keys and "input" not in schema.hints:
            self._take_as_first_message(self._opening.pop("input"), runner)
        given = [key for key in self._opening if key in schema.hints]
        if self.message_key and is_real:
            has_control = self.message_key in (self._wanted or ())
            self.needs_a_message = not has_control and not given
            given.append(self.message_key)
        outputs = {"status", *results, *schema.reducers}
        if is_real and not (given or schema.is_object or self._wanted is not None):
            outputs |= self._keys_to_leave_out(runner.wiring, schema.hints)
        for key, hint in schema.hints.items():
            default = UNSET
            with suppress(KeyError):
                default = default_of(schema, key, self._opening)
            if schema.is_model and (rules := schema.cls.model_fields[key].metadata):
                hint = Annotated[hint, *rules]
            if hint in (Any, object):
                hint = type(self._opening.get(key, ""))
            is_output = key in outputs or (type(default) is str and not default)
            is_input = key in given or (not is_output and (schema.is_object or not given))
            by_default = is_input and key != "status" and not key.startswith("_")
            self._add(key, hint, default, by_default, runner.thresholds(key))

    def add_limit(self, graphs_own: int, max_steps: int | None) -> None:
        """Add the control for `max_steps`, and refuse any given name that is not an input."""
        limit = self._opening.get("max_steps", graphs_own if max_steps is None else max_steps)
        require_count("max_steps", limit)
        for name in [*self._opening, *(self._wanted or {})]:
            if name not in (*self._known, "max_steps"):
                fault = tr("There is no input {name!r}.", name=name)
                raise ValueError(join_sentences(fault, suggest(name, self._known)))
        if "max_steps" in self.controls:
            raise ValueError(
                tr("max_steps is the name of the explorer's limit. Rename that input.")
            )
        wanted = self._wanted or {}
        self.controls = {name: self.controls[name] for name in wanted if name in self.controls} | (
            self.controls
        )
        custom = wanted.get("max_steps")
        if custom is False:
            self._opening |= {} if max_steps is None else {"max_steps": limit}
            return
        self.controls["max_steps"] = (
            widgets.IntSlider(limit, min=1, max=max(10, 2 * limit), description="max_steps")
            if custom is None
            else custom_control("max_steps", custom, UNSET if max_steps is None else limit)
        )

    def _add_whole_input(self, wiring: Wiring) -> None:
        """Add the input of a state that declares no keys. It is one value, or a dict of values."""
        whole = self._opening if self._has_keys else self._opening["input"]
        if self._has_keys and "input" in wiring.schema.hints:  # A workflow, with one input.
            whole = {key: whole[key] for key in whole if key not in (*self._known, "max_steps")}
            if whole.keys() <= {"input"}:
                whole, self._has_keys = whole.get("input", ""), False
        self._opening = {name: self._opening[name] for name in self._known if name in self._opening}
        self._opening[WHOLE_INPUT] = whole
        self._known.append(WHOLE_INPUT)
        if not self._has_keys:
            self._add("input", type(whole), whole, by_default=type(whole) in SCALARS)
        for key, value in whole.items() if self._has_keys else ():
            if isinstance(key, str) and key != "max_steps" and value is not None:
                self._add(key, type(value), value, by_default=True)

    def _keys_to_leave_out(self, wiring: Wiring, hints: Mapping[str, Any]) -> set[str]:
        """The keys for which a control's 0 or "" would change a run that nobody gave them to."""
        uses = first_uses(wiring)
        optional = {key for key in hints if uses.get(key) == "optional"}
        self._optional = {key for key in optional if unwrap_hint(hints[key])[0] is str}
        return {key for key in hints if uses.get(key) == "written"} | (optional - self._optional)

    def _take_as_first_message(self, text: Any, runner: Runner) -> None:
        if not (self.message_key and isinstance(text, str)):
            raise TypeError(
                tr("The inputs must be a dict of the state's keys, not {given!r}.", given=text)
            )
        self._opening[self.message_key] = [input_message(text, runner, self.message_key)]

    def _add(
        self, name: str, hint: Any, default: Any, by_default: bool, thresholds: Iterable[float] = ()
    ) -> None:
        """Record an input, and give it a control if one was asked for or is the default."""
        if name in self._known:
            return
        self._known.append(name)
        if not (by_default if self._wanted is None else name in self._wanted):
            return
        custom = (self._wanted or {}).get(name)
        if custom is False:
            return
        if custom is not None:
            self.controls[name] = custom_control(
                name, custom, self._opening.get(name, UNSET), default
            )
        elif control := control_for_type(name, hint, self._opening.get(name, default), thresholds):
            self.controls[name] = control
        elif self._wanted is not None:
            raise ValueError(
                tr(
                    "No stock control fits {name!r}. Give it options or a widget: {example}.",
                    name=name,
                    example=_options_for(name),
                )
            )


def _options_for(name: str) -> str:
    return f"controls={{{name!r}: [...]}}"


def _message_key(wiring: Wiring, input_keys: Iterable[str]) -> str | None:
    """Find the input that collects a conversation: its reducer or its name says so."""
    reducers = wiring.schema.reducers
    keys = [key for key in input_keys if key in reducers]
    return next((key for key in keys if "add_messages" in reducers[key] or key == "messages"), None)

"""Choose an ipywidget for one input from its type, and list the values that it can have."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import ipywidgets as widgets

from kit.text.terminal import columns
from kit.text.translation import tr
from kit.text.values import format_unquoted

UNSET: Any = object()  # No opening value was given, and there is no default.
_CHOICES = (widgets.Dropdown, widgets.ToggleButtons, widgets.RadioButtons, widgets.Select)
MAX_SLIDER_VALUE = 1e14  # A browser cannot count exactly much beyond this.


def control_for_type(name: str, hint: Any, opening: Any, thresholds: Iterable[float] = ()) -> Any:
    """Return a control for a type hint, or None if no control fits.

    `opening` is its first value. A slider with no declared bounds reaches past `thresholds`.
    """
    kind, limits = unwrap_hint(hint)
    if options := options_of(kind):
        if kind is bool and (opening is UNSET or type(opening) is bool):
            return widgets.Checkbox(bool(opening), description=name, indent=False)
        return choice(name, options, opening)
    is_number = (
        type(opening) in (int, kind) and kind in (int, float) and abs(opening) < MAX_SLIDER_VALUE
    )
    if kind in (int, float) and (opening is UNSET or is_number):
        return slider(name, kind, limits, None if opening is UNSET else opening, thresholds)
    if kind is str and (opening is UNSET or type(opening) is str):
        text = "" if opening is UNSET else opening
        box = widgets.Textarea if "\n" in text or len(text) > 70 else widgets.Text
        return box(text, description=name)
    return None


def custom_control(name: str, custom: Any, opening: Any, default: Any = UNSET) -> Any:
    """Make a control from what the caller gave: a widget, a range or options."""
    if isinstance(custom, range) and custom:
        custom = widgets.IntSlider(
            custom[0], min=min(custom), max=max(custom), step=abs(custom.step)
        )
        opening = default if opening is UNSET and type(default) is int else opening
    if isinstance(custom, widgets.ValueWidget):
        custom.description = getattr(custom, "description", "") or name
        if opening is not UNSET:
            custom.value = opening
        return custom
    if not isinstance(custom, (Mapping, list, tuple, range)):
        raise TypeError(
            tr(
                "The control for {name!r} must be a widget, or a list or dict of options, "
                "not {given!r}.",
                name=name,
                given=custom,
            )
        )
    options = custom.values() if isinstance(custom, Mapping) else custom
    return choice(name, custom, default if opening is UNSET and default in options else opening)


def choice(name: str, options: Mapping[Any, Any] | Iterable[Any], opening: Any) -> Any:
    """Make buttons for a few short options, or else a menu. A dict's keys are the labels."""
    if isinstance(options, Mapping):
        pairs = [(format_unquoted(label), value) for label, value in options.items()]
    else:
        pairs = [(_label(value), value) for value in options]
    if not pairs:
        raise ValueError(
            tr("The control for {name!r} has no options. Give it at least one.", name=name)
        )
    places = [at for at, (_, value) in enumerate(pairs) if _same(value, opening)]
    places += [at for at, (label, _) in enumerate(pairs) if _same(label, opening)]
    if opening is not UNSET and not places:
        pairs.insert(0, (_label(opening), opening))
    pairs = _with_unique_labels(pairs)
    fits = len(pairs) <= 4 and sum(columns(label) + 4 for label, _ in pairs) <= 32
    kind = widgets.ToggleButtons if fits else widgets.Dropdown
    control = kind(options=pairs, index=places[0] if places else 0, description=name)

    def keep_none_selected(_: object = None) -> None:
        # ipywidgets takes the value None to mean that nothing is selected.
        if control.index is None:
            control.index = next((at for at, pair in enumerate(pairs) if pair[1] is None), 0)
            control.send_state("index")

    keep_none_selected()
    control.observe(keep_none_selected, "index")
    return control


def settings_of(control: Any) -> Sequence[tuple[str, Any]] | Sequence[float]:
    """List a slider's numbers, or a choice's labels and values. Other controls give none."""
    if isinstance(control, (widgets.Checkbox, widgets.ToggleButton)):
        return [("False", False), ("True", True)]
    if isinstance(control, (*_CHOICES, widgets.SelectionSlider)):
        return list(zip(control._options_labels, control._options_values, strict=True))
    if isinstance(control, widgets.IntSlider):
        return range(control.min, control.max + 1, control.step)
    if isinstance(control, widgets.FloatSlider):
        step = max(control.step or 0, (control.max - control.min) / 10_000) or 1
        steps = round((control.max - control.min) / step)
        return [min(round(control.min + at * step, 10), control.max) for at in range(steps + 1)]
    return []


def _label(value: Any) -> str:
    if isinstance(value, Enum):
        return value.name
    return format_unquoted(getattr(value, "__name__", value), 90)


def _same(one: Any, other: Any) -> bool:
    """Compare two values and their types, so that 1 and True differ."""
    return one is other or (type(one) is type(other) and bool(one == other))


def _with_unique_labels(pairs: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Number the labels if two are equal, because ipywidgets finds an option by its label."""
    if len(dict(pairs)) == len(pairs):
        return pairs
    return [(f"{at}. {label}", value) for at, (label, value) in enumerate(pairs, 1)]


def slider(
    name: str, kind: type, limits: dict[str, float], opening: Any, thresholds: Iterable[float]
) -> Any:
    """Make a slider within `limits`. An end with no limit lies beyond the known values."""
    known = [*thresholds, *([] if opening is None else [opening])]
    known = [value for value in known if abs(value) < MAX_SLIDER_VALUE]
    low, high = limits.get("ge", limits.get("gt")), limits.get("le", limits.get("lt"))
    if low is None:
        lowest = min([0, *known, *([] if high is None else [high - 1])])
        low = -_round_above(-lowest, kind) if lowest < 0 else 0
    if high is None:
        high = _round_above(max([low, *map(abs, known)]) or (50 if kind is int else 0.5), kind)
    step = 1 if kind is int else 10 ** math.floor(math.log10((high - low or 1) / 100))
    step = limits.get("multiple_of", step)
    # Each end is a multiple of the step. With `gt` or `lt`, the bound itself is not included.
    first = math.floor(low / step + 1e-9) + 1 if "gt" in limits else math.ceil(low / step - 1e-9)
    last = math.ceil(high / step - 1e-9) - 1 if "lt" in limits else math.floor(high / step + 1e-9)
    low, high = (kind(round(end * step, 12)) for end in (first, last))
    value = min(max(0, low), high) if opening is None else opening
    ends = {"min": min(low, value), "max": max(high, value)}  # So that a bad input is not hidden.
    if kind is int:
        return widgets.IntSlider(value, step=step, description=name, **ends)
    digits = max(len(f"{step:.10f}".rstrip("0").partition(".")[2]), 1)
    return widgets.FloatSlider(
        value, step=step, description=name, readout_format=f".{digits}f", **ends
    )


def _round_above(value: float, kind: type) -> float:
    """Return a round number of at least twice `value`, or 1 for a float between -1 and 1."""
    if kind is float and abs(value) <= 1:
        return 1
    wanted = max(2 * value, 10)
    power: int = 10 ** math.floor(math.log10(wanted))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= wanted)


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

"""Choose an ipywidget for one input, and list the values that it can have."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

import ipywidgets as widgets

from kit.text.values import format_unquoted
from kit.view.explorer.sliders import MAX_SLIDER_VALUE, slider
from kit.view.explorer.type_hints import options_of, unwrap_hint

UNSET: Any = object()  # No opening value was given, and there is no default.

_CHOICES = (widgets.Dropdown, widgets.ToggleButtons, widgets.RadioButtons, widgets.Select)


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
            f"The control for {name!r} must be a widget, or a list or dict of options, "
            f"not {custom!r}."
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
        raise ValueError(f"The control for {name!r} has no options. Give it at least one.")
    places = [at for at, (_, value) in enumerate(pairs) if _same(value, opening)]
    places += [at for at, (label, _) in enumerate(pairs) if _same(label, opening)]
    if opening is not UNSET and not places:
        pairs.insert(0, (_label(opening), opening))
    pairs = _with_unique_labels(pairs)
    fits = len(pairs) <= 4 and sum(len(label) + 4 for label, _ in pairs) <= 32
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

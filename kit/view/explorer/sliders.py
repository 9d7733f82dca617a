"""Make a slider for a number, with a range and a step that fit it."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

MAX_SLIDER_VALUE = 1e14  # A browser cannot count exactly much beyond this.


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

"""Find where a value differs from its earlier version, so that the page can show that place."""

from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

from kit.record.as_text import AsText
from kit.record.snapshot import field_names, is_same
from kit.text.values import format_value, one_line

MISSING: Any = object()  # There is no earlier version.

_CONTEXT = 30  # The characters that are shown before the first difference in a text.
_DEEPEST = 8


def changed_places(old: Sequence[Any], new: Sequence[Any]) -> Sequence[int]:
    """Return the indexes of the items in `new` that were added or changed."""
    shorter = min(len(old), len(new))
    if is_same(old[:shorter], new[:shorter]):
        return range(shorter, len(new))
    for dropped in range(1, min(len(old), 20)):  # A list that keeps only its latest items.
        if len(old) - dropped > 1 and is_same(old[dropped:], new[: len(old) - dropped]):
            return range(len(old) - dropped, len(new))
    if len(old) == len(new):
        return [at for at in range(shorter) if not is_same(old[at], new[at])]
    start = next((at for at in range(shorter) if not is_same(old[at], new[at])), shorter)
    same_end = 0
    while same_end < shorter - start and is_same(old[-1 - same_end], new[-1 - same_end]):
        same_end += 1
    return range(start, len(new) - same_end)


def describe_change(old: Any, new: Any, most: int) -> str:
    """Write the first changed part of a long value, such as `… ['rows'][40]: 'paid'`."""
    path = ""
    if isinstance(old, AsText) and isinstance(new, AsText):
        old, new = old.text, new.text
    for _ in range(_DEEPEST):
        if not (inside := _first_changed_part(old, new)):
            break
        step, old, new = inside
        path += step
    text = format_value(new, most)
    if isinstance(old, str) and isinstance(new, str) and len(new) > most - 2:
        start = len(commonprefix([old, new])) - _CONTEXT  # noqa: RUF071
        text = f"…{format_value(new[start:], most)[1:]}" if start > 0 else text
    return one_line(f"… {path}: {text}", most + 60) if path else text


def _first_changed_part(old: Any, new: Any) -> tuple[str, Any, Any] | None:
    """Return how Python reaches the first changed part, and its old and its new value."""
    if type(old) is not type(new):
        return None
    if isinstance(new, (list, tuple)):
        for at in changed_places(old, new)[:1]:
            return f"[{at}]", old[at] if len(old) == len(new) else MISSING, new[at]
    elif isinstance(new, dict):
        for key, part in new.items():
            if not is_same(old.get(key, MISSING), part):
                return f"[{format_value(key, 30)}]", old.get(key, MISSING), part
    else:
        for name in field_names(new) or ():
            before, after = getattr(old, name, MISSING), getattr(new, name, MISSING)
            if not is_same(before, after):
                return f".{name}", before, after
    return None

"""Write any value as short text that is the same in every run and on every machine."""

import re
from typing import Any

from kit.text.translation import tr_plural


def without_addresses(text: str) -> str:
    """Remove the memory addresses that Python writes in the `repr` of many objects."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def truncate(text: str, most: int) -> str:
    """Cut a text to at most `most` characters, and mark the cut with an ellipsis."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def one_line(text: str, most: int) -> str:
    """Truncate a text, and replace its line breaks and other control characters with spaces."""
    return "".join(c if c.isprintable() else " " for c in truncate(text, most))


def format_value(value: Any, most: int = 80) -> str:
    """Write a value as Python does, on one short line. A huge value is as quick as a small one."""
    from kit.text.short_repr import ShortRepr  # Slow to import, and most runs write no value.

    return one_line(without_addresses(ShortRepr(most).repr(value)), most)


def format_in_full(value: Any, most: int) -> str:
    """Like `format_value`, but every item that fits is written, and a text keeps its lines."""
    from kit.text.short_repr import FullRepr

    if type(value) is str and "\n" in value:
        text = f"'''{value[:most]}'''"
    else:
        text = without_addresses(FullRepr(most).repr(value))
    return truncate(text, most).encode(errors="backslashreplace").decode()


def format_unquoted(value: Any, most: int = 80) -> str:
    """Like `format_value`, but a text has no quotes."""
    is_text = type(value) is str and value.strip()
    return one_line(value, most) if is_text else format_value(value, most)


def format_end(value: Any, most: int) -> str:
    """Like `format_value`, but a long list shows its last item, which is what routers read."""
    text = format_value(value, most)
    if isinstance(value, list) and len(value) > 1 and text.endswith("…"):
        return tr_plural(
            "[… {count} more, {last}]",
            "[… {count} more, {last}]",
            len(value) - 1,
            last=format_value(value[-1], most),
        )
    return text


def example_reducer(kind: str) -> str:
    """An annotation with a reducer that could combine two values of the class with this name."""
    if kind in ("list", "tuple", "int", "float"):
        return f"Annotated[{kind}, operator.add]"
    if kind in ("dict", "set"):
        return f"Annotated[{kind}, operator.or_]"
    return f"Annotated[{kind}, lambda old, new: ...]"

"""What saving and loading a run agree on. The file is one JSON object:

    format, version  "whichway-run" and 2
    run              the fields of the Run. An `inner` is the run of a subgraph or a called graph
    wirings          each graph once, subgraphs first. `wiring` and `subgraph` are positions here
    parts            each large value, and each item of a long one, once. It can use earlier parts
    series           lists of positions in `parts`

A note and a call name their class under `class`. A failure keeps the English of its message under
`english`. A mapping whose keys are not always texts is a list of pairs. A value that JSON has no
form for is an object with one key:

    {"$tuple": [...]}                        also "$set" and "$frozenset"
    {"$float": "nan"}                        also "inf" and "-inf"
    {"$dict": [[key, value], ...]}           a key is not a text, or starts with $
    {"$message": [[key, value], ...]}        a message that the kit's `add_messages` made
    {"$chat": {...}}                         LangChain's. A tool call: [name, arguments, id, error]
    {"$send": [node, arg]}                   a Send
    {"$command": [update, goto, to_parent]}  a Command that a tool returned
    {"$text": [type, text, data]}            a value that was kept as text
    {"$part": position}                      that part
    {"$prefix": [type, series, length]}      a long value: the first `length` parts of that series

A step that only adds to a long list holds the new items, under `appended`. A long value that is
written whole in every step is one series, with a larger `length` each time.

The file names each field as the record's classes do. To rename or remove a field there is to
change the format, which then needs a new version and a way to read the old one.
"""

import dataclasses
from collections.abc import Hashable
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from kit.record.calls import Call
from kit.record.notes import Note
from kit.text.translation import tr

T = TypeVar("T")

FORMAT = "whichway-run"
VERSION = 2
MOST_BYTES = 100_000_000
MOST_DEPTH = 50  # A part of a value that is nested deeper than this is kept as text.

ANY_VALUE = (Any, object, Hashable)  # The types of the fields that hold the user's own values.
# A field of one of these types holds a subclass, which the file names.
KINDS = {base: {cls.__name__: cls for cls in base.__subclasses__()} for base in (Note, Call)}
_NEVER_SAVED = ("continuation", "exception", "secrets")


class DamagedError(Exception):
    """A part of a file is not what `Run.save` writes. The message says what is wrong."""

    place = ""  # The fields that lead to the part, such as `run.history.tasks`.


def expect(data: Any, *kinds: type) -> Any:
    """Return a part of a file, if it has one of these types."""
    if type(data) not in kinds:
        found = "null" if data is None else type(data).__name__
        raise DamagedError(
            tr("expected {wanted}, but found {found}", wanted=kinds[0].__name__, found=found)
        )
    return data


def entry(table: list[T], number: Any) -> T:
    """Return the entry of a table that a part of a file refers to."""
    if not 0 <= expect(number, int) < len(table):
        raise DamagedError(tr("the number {number} refers to nothing", number=number))
    return table[int(number)]


@cache
def saved_fields(cls: Any) -> dict[str, Any]:
    """The type of each saved field of a dataclass or a NamedTuple."""
    hints = get_type_hints(cls)
    is_dataclass = dataclasses.is_dataclass(cls)
    names = [field.name for field in dataclasses.fields(cls)] if is_dataclass else cls._fields
    return {name: hints[name] for name in names if name not in _NEVER_SAVED}


@cache
def split_type(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """Turn `list[str]` into `(list, (str,))`, and `str` into `(None, ())`."""
    return get_origin(hint), get_args(hint)


def item_types(hint: Any, count: int) -> tuple[Any, ...]:
    """The type of each of the `count` items of a list, a set or a tuple."""
    kind, arguments = split_type(hint)
    return arguments if kind is tuple and arguments[-1] is not ... else arguments[:1] * count

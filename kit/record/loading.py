"""Open a saved run. Each part of the file is checked against the type of its field."""

import json
import math
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union

from kit.record import notes
from kit.record.calls import Call
from kit.record.consistency import check_run, check_wirings
from kit.record.file_format import (
    ANY_VALUE,
    FORMAT,
    MOST_BYTES,
    VERSION,
    DamagedError,
    expect,
    item_types,
    saved_fields,
    split_type,
)
from kit.record.json_values import value_from_json
from kit.record.run import Run
from kit.record.stored import Prefix, peek
from kit.record.wiring import Wiring
from kit.text.values import format_value

_NOTES = {cls.__name__: cls for cls in notes.Note.__subclasses__()}
_CALLS = {cls.kind: cls for cls in Call.__subclasses__()}
_PREFIX_KINDS = {kind.__name__: kind for kind in (list, tuple, dict, set, str)}
_SAVE_AGAIN = "Save the run again with run.save(path)."


def load_run(path: str | PathLike[str]) -> Run:
    """Open a file that `run.save` wrote. No code in it runs, so it cannot be resumed or forked.

    A file that is damaged, too large or of a newer format raises ValueError.
    """
    document = _document_in(Path(path).expanduser())
    try:
        return _Reader().run_in(document)
    except DamagedError as error:
        fault = f"in {error.place}, {error}" if error.place else str(error)
    except RecursionError:
        fault = "it is nested too deeply"
    except (TypeError, ValueError, OverflowError) as error:  # A missing field, or a list as a key.
        fault = str(error)
    raise ValueError(f"{path} is damaged: {fault}. {_SAVE_AGAIN}")


def _document_in(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise ValueError(
            f"{path} is too large: a saved run has at most {MOST_BYTES // 10**6} MB. "
            "Check that this is the file that run.save(path) wrote."
        )
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        fault = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise ValueError(f"{path} cannot be read as JSON: {fault}. {_SAVE_AGAIN}") from None
    match document:
        case {"format": str(name), "version": int(version)} if name == FORMAT and version > VERSION:
            raise ValueError(
                f"{path} has format version {version}, and this Whichway reads only up to version "
                f"{VERSION}. Upgrade Whichway to open it."
            )
        case {"format": str(name), "version": int(version)} if (name, version) == (FORMAT, VERSION):
            return dict(document)
    raise ValueError(f"{path} is not a saved run. Give a file that run.save(path) wrote.")


class _Reader:
    def __init__(self) -> None:
        self._wirings: list[Wiring] = []
        self._series: list[list[Any]] = []
        self._checked: set[tuple[type, int]] = set()

    def run_in(self, document: dict[str, Any]) -> Run:
        parts = [value_from_json(part) for part in _table(document, "parts")]
        for numbers in _table(document, "series"):
            self._series.append([_entry(parts, number) for number in expect(numbers, list)])
        for data in _table(document, "wirings"):
            self._wirings.append(self._record(data, Wiring))
        check_wirings(self._wirings)
        run: Run = self._record(document.get("run"), Run)
        check_run(run)
        return run

    def _record(self, data: Any, cls: Any) -> Any:
        hints, values = saved_fields(cls), {}
        for name, item in expect(data, dict).items():
            if name not in hints:
                raise DamagedError(f"a {cls.__name__} has no field {format_value(name, 30)}")
            try:
                values[name] = self._value(item, Run | None if name == "inner" else hints[name])
            except DamagedError as error:
                error.place = f"{name}.{error.place}".rstrip(".")
                raise
        return cls(**values)

    def _value(self, data: Any, hint: Any) -> Any:
        kind, arguments = split_type(hint)
        if hint in ANY_VALUE:
            is_prefix = type(data) is dict and "$prefix" in data
            return self._prefix(data["$prefix"]) if is_prefix else value_from_json(data)
        if hint in (str, int, bool):
            return expect(data, hint)
        if hint is float:
            if not math.isfinite(expect(data, float, int)):
                raise DamagedError(f"{data} is not a time")
            return data
        if kind is Literal:
            return _one_of(data, arguments)
        if kind in (Union, UnionType):  # Every union in the record has the form `X | None`.
            return None if data is None else self._value(data, arguments[0])
        if kind in (dict, Mapping):
            if arguments[0] is str:
                return {k: self._value(v, arguments[1]) for k, v in expect(data, dict).items()}
            return dict(self._items(pair, arguments) for pair in expect(data, list))
        if kind in (list, tuple, frozenset):
            return kind(self._items(data, item_types(hint, len(expect(data, list)))))
        if hint is Wiring:
            return _entry(self._wirings, data)
        if hint is Call:
            hint = _CALLS[_one_of(expect(data, dict).pop("call", None), tuple(_CALLS))]
        if hint is notes.Note:
            hint = _NOTES[_one_of(expect(data, dict).pop("note", None), tuple(_NOTES))]
        return self._record(data, hint)

    def _items(self, data: Any, hints: tuple[Any, ...]) -> list[Any]:
        if len(expect(data, list)) != len(hints):
            raise DamagedError(f"expected {len(hints)} items, but found {len(data)}")
        return list(map(self._value, data, hints))

    def _prefix(self, data: Any) -> Prefix:
        name, number, length = self._items(data, (str, int, int))
        kind = _PREFIX_KINDS[_one_of(name, tuple(_PREFIX_KINDS))]
        parts = _entry(self._series, number)
        if not 0 <= length <= len(parts):
            raise DamagedError(f"a value has {length} parts, but {len(parts)} were saved")
        if (kind, number) not in self._checked:
            peek(Prefix(kind, parts, len(parts)))  # It raises if these cannot make such a value.
            self._checked.add((kind, number))
        return Prefix(kind, parts, length)


def _table(document: dict[str, Any], name: str) -> list[Any]:
    if not isinstance(table := document.get(name), list):
        raise DamagedError(f"it has no list of {name}")
    return table


def _entry(table: list[Any], number: Any) -> Any:
    if not 0 <= expect(number, int) < len(table):
        raise DamagedError(f"the number {number} refers to nothing")
    return table[number]


def _one_of(data: Any, choices: tuple[Any, ...]) -> Any:
    if data not in choices:
        raise DamagedError(f"{format_value(data, 30)} is not a known kind")
    return data

"""Write a run to a JSON file. The type of each field decides how that field is written."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union

from kit.record.atomic import write_atomically
from kit.record.calls import Call
from kit.record.file_format import (
    ANY_VALUE,
    FORMAT,
    MOST_BYTES,
    VERSION,
    item_types,
    saved_fields,
    split_type,
)
from kit.record.json_values import value_to_json
from kit.record.notes import Note
from kit.record.stored import Prefix
from kit.record.wiring import Wiring


def save_run(run: object, path: str | PathLike[str]) -> None:
    """Replace the file in one step, so that a failure leaves the old file as it was."""
    writer = _Writer()
    document = {"format": FORMAT, "version": VERSION, "run": writer.fields(run), **writer.tables}
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    content = f"{text}\n".encode(errors="backslashreplace")  # JSON's own form of a lone surrogate.
    if len(content) > MOST_BYTES:
        raise ValueError(
            f"This run was not saved: its file would have more than {MOST_BYTES // 10**6} MB. "
            "Keep large values, such as documents and images, outside the state."
        )
    write_atomically(Path(path).expanduser(), content)


class _Writer:
    """What a run holds many times goes into a table once, and is then known by its number."""

    def __init__(self) -> None:
        self.tables: dict[str, list[Any]] = {"wirings": [], "series": [], "parts": []}
        self._number_by_id: dict[tuple[str, int], int] = {}
        self._part_by_text: dict[str, int] = {}

    def fields(self, record: Any) -> dict[str, Any]:
        data = {}
        for name, hint in saved_fields(record.__class__).items():
            value = getattr(record, name)
            data[name] = self.fields(value) if name == "inner" and value else self.data(value, hint)
        return data

    def data(self, value: Any, hint: Any) -> Any:
        kind, arguments = split_type(hint)
        if hint in ANY_VALUE:
            return self._prefix(value) if type(value) is Prefix else value_to_json(value)
        if value is None or hint in (str, int, float, bool) or kind is Literal:
            return value
        if kind in (Union, UnionType):  # Every union in the record has the form `X | None`.
            return self.data(value, arguments[0])
        if kind in (dict, Mapping):
            key_type, item_type = arguments
            if key_type is str:
                return {key: self.data(item, item_type) for key, item in value.items()}
            return [[self.data(k, key_type), self.data(v, item_type)] for k, v in value.items()]
        if kind in (list, tuple, frozenset):
            items = sorted(value) if kind is frozenset else value
            return list(map(self.data, items, item_types(hint, len(items))))
        if hint is Wiring:
            return self._wiring(value)
        if hint is Call:
            return {"call": value.kind, **self.fields(value)}
        if hint is Note:
            return {"note": type(value).__name__, **self.fields(value)}
        return self.fields(value)

    def _wiring(self, wiring: Wiring) -> int:
        if ("wirings", id(wiring)) not in self._number_by_id:
            self._add("wirings", wiring, self.fields(wiring))  # So its subgraphs come before it.
        return self._number_by_id["wirings", id(wiring)]

    def _prefix(self, prefix: Prefix) -> dict[str, Any]:
        if ("series", id(prefix.parts)) not in self._number_by_id:
            self._add("series", prefix.parts, [])
        number = self._number_by_id["series", id(prefix.parts)]
        series = self.tables["series"][number]
        # The parts after `length` may belong to a later run, such as a fork of this one.
        series.extend(map(self._part, prefix.parts[len(series) : prefix.length]))
        return {"$prefix": [prefix.kind.__name__, number, prefix.length]}

    def _part(self, part: Any) -> int:
        if ("parts", id(part)) not in self._number_by_id:
            data, parts = value_to_json(part), self.tables["parts"]
            number = self._part_by_text.setdefault(json.dumps(data), len(parts))
            if number == len(parts):
                parts.append(data)
            self._number_by_id["parts", id(part)] = number
        return self._number_by_id["parts", id(part)]

    def _add(self, table: str, original: object, data: Any) -> None:
        self._number_by_id[table, id(original)] = len(self.tables[table])
        self.tables[table].append(data)

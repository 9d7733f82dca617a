"""Write a run to a JSON file. The type of each field decides how that field is written."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union

from kit.record.atomic import write_atomically
from kit.record.file.format import (
    ANY_VALUE,
    FORMAT,
    KINDS,
    MOST_BYTES,
    VERSION,
    item_types,
    saved_fields,
    split_type,
)
from kit.record.file.value_writer import ValueWriter
from kit.record.secrets import Secrets
from kit.record.wiring import Wiring
from kit.text.messages import ChatMessage
from kit.text.translation import tr


def save_run(run: object, path: str | PathLike[str]) -> None:
    """Replace the file in one step, so that a failure leaves the old file as it was."""
    writer = RunWriter(Secrets([run]))
    document = {"format": FORMAT, "version": VERSION, "run": writer.fields(run), **writer.tables}
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    content = f"{text}\n".encode(errors="backslashreplace")  # JSON's own form of a lone surrogate.
    if len(content) > MOST_BYTES:
        raise ValueError(
            tr(
                "This run was not saved: its file would have more than {limit} MB. Keep large "
                "values, such as documents and images, outside the state.",
                limit=MOST_BYTES // 10**6,
            )
        )
    write_atomically(Path(path).expanduser(), content)


class RunWriter:
    """What a run holds many times goes into a table once, and is then known by its number."""

    def __init__(self, secrets: Secrets) -> None:
        self._mask = secrets.mask
        self._values = values = ValueWriter(secrets)
        self._wiring_numbers: dict[Wiring, int] = {}
        self.tables: dict[str, list[Any]] = {
            "wirings": [],
            "series": values.series,
            "parts": values.parts,
        }

    def fields(self, record: Any) -> dict[str, Any]:
        data = {}
        for name, hint in saved_fields(record.__class__).items():
            value = getattr(record, name)
            is_run = name == "inner" and value
            data[name] = self.fields(value) if is_run else self._data(value, hint)
        return data

    def _data(self, value: Any, hint: Any) -> Any:
        kind, arguments = split_type(hint)
        if hint in ANY_VALUE or hint is ChatMessage:
            return self._values.write(value)
        if value is None or hint in (int, float, bool) or kind is Literal:
            return value
        if hint is str:  # A name may be the member of an enum.
            return self._values.write(str.__str__(value))
        if kind in (Union, UnionType):  # Every union in the record has the form `X | None`.
            return self._data(value, arguments[0])
        if kind in (dict, Mapping):
            return self._mapping(value, *arguments)
        if kind in (list, tuple, frozenset):
            items = sorted(value) if kind is frozenset else value
            return list(map(self._data, items, item_types(hint, len(items))))
        if hint is Wiring:
            return self._wiring(value)
        if hint in KINDS:
            return {"class": type(value).__name__, **self.fields(value)}
        return self.fields(value)

    def _mapping(self, value: Mapping[Any, Any], key_type: Any, item_type: Any) -> Any:
        if key_type is not str:
            return [[self._data(k, key_type), self._data(v, item_type)] for k, v in value.items()]
        if item_type is Any:  # These are keys of a state.
            return {self._mask(key): self._values.write(item, key) for key, item in value.items()}
        return {self._mask(key): self._data(item, item_type) for key, item in value.items()}

    def _wiring(self, wiring: Wiring) -> int:
        if wiring not in self._wiring_numbers:
            self.tables["wirings"].append(self.fields(wiring))  # So its subgraphs come before it.
            self._wiring_numbers[wiring] = len(self.tables["wirings"]) - 1
        return self._wiring_numbers[wiring]

"""Open a saved run. Each part of the file is checked against the type of its field."""

import json
import math
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union

from kit.record.file.consistency import check_run, check_wirings
from kit.record.file.format import (
    ANY_VALUE,
    FORMAT,
    KINDS,
    MOST_BYTES,
    VERSION,
    DamagedError,
    entry,
    expect,
    item_types,
    saved_fields,
    split_type,
)
from kit.record.file.format_1 import upgrade
from kit.record.file.value_reader import ValueReader
from kit.record.notes import Rule
from kit.record.run import Run
from kit.record.wiring import Wiring
from kit.text.messages import ChatMessage
from kit.text.translation import tr, tr_later, tr_plural
from kit.text.values import format_value

_SAVE_AGAIN = tr_later("Save the run again with run.save(path).")


def load_run(path: str | PathLike[str]) -> Run:
    """Open a file that `run.save` wrote. No code in it runs, so it cannot be resumed or forked.

    A file that is damaged, too large or of a newer format raises ValueError.
    """
    document = _document_in(Path(path).expanduser())
    try:
        run = document.get("run")
        return RunReader(document).run(upgrade(run) if document["version"] == 1 else run)
    except DamagedError as error:
        fault = (
            tr("in {place}, {fault}", place=error.place, fault=error) if error.place else str(error)
        )
    except RecursionError:
        fault = tr("it is nested too deeply")
    except (TypeError, ValueError, OverflowError) as error:  # A missing field, or a list as a key.
        fault = str(error)
    raise ValueError(
        tr("{path} is damaged: {fault}. {advice}", path=path, fault=fault, advice=tr(_SAVE_AGAIN))
    )


def _document_in(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise ValueError(
            tr(
                "{path} is too large: a saved run has at most {limit} MB. Check that this is the "
                "file that run.save(path) wrote.",
                path=path,
                limit=MOST_BYTES // 10**6,
            )
        )
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        fault = tr("it is nested too deeply") if isinstance(error, RecursionError) else error
        raise ValueError(
            tr(
                "{path} cannot be read as JSON: {fault}. {advice}",
                path=path,
                fault=fault,
                advice=tr(_SAVE_AGAIN),
            )
        ) from None
    match document:
        case {"format": str(name), "version": int(version)} if name == FORMAT and version > VERSION:
            raise ValueError(
                tr(
                    "{path} has format version {version}, and this Whichway reads only up to "
                    "version {newest}. Upgrade Whichway to open it.",
                    path=path,
                    version=version,
                    newest=VERSION,
                )
            )
        case {"format": str(name), "version": int(version)} if name == FORMAT and version >= 1:
            return dict(document)
    raise ValueError(
        tr("{path} is not a saved run. Give a file that run.save(path) wrote.", path=path)
    )


class RunReader:
    """Reads the runs that refer to the tables of one file."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self._values = ValueReader(_table(tables, "parts"), _table(tables, "series"))
        self._wirings: list[Wiring] = []
        for data in _table(tables, "wirings"):
            self._wirings.append(self._record(data, Wiring))
        check_wirings(self._wirings)

    def run(self, data: Any) -> Run:
        run: Run = self._record(data, Run)
        check_run(run)
        return run

    def _record(self, data: Any, cls: Any) -> Any:
        hints, values = saved_fields(cls), {}
        for name, item in expect(data, dict).items():
            if name not in hints:
                raise DamagedError(
                    tr(
                        "a {kind} has no field {field}",
                        kind=cls.__name__,
                        field=format_value(name, 30),
                    )
                )
            try:
                values[name] = self._value(item, Run | None if name == "inner" else hints[name])
            except DamagedError as error:
                error.place = f"{name}.{error.place}".rstrip(".")
                raise
        return cls(**values)

    def _value(self, data: Any, hint: Any) -> Any:
        kind, arguments = split_type(hint)
        if hint in ANY_VALUE:
            return self._values.read(data)
        if hint in (str, ChatMessage):
            return expect(self._values.read(data), hint)
        if hint in (int, bool):
            return expect(data, hint)
        if hint is float:
            if not math.isfinite(expect(data, float, int)):
                raise DamagedError(tr("{value} is not a time", value=data))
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
            return entry(self._wirings, data)
        if hint is Rule and not (type(data) is dict and "form" in data):  # It was saved in words.
            return Rule("text", self._value(data, str))
        if hint in KINDS:
            hint = KINDS[hint][_one_of(expect(data, dict).pop("class", None), tuple(KINDS[hint]))]
        return self._record(data, hint)

    def _items(self, data: Any, hints: tuple[Any, ...]) -> list[Any]:
        if len(expect(data, list)) != len(hints):
            raise DamagedError(
                tr_plural(
                    "expected {count} item, but found {found}",
                    "expected {count} items, but found {found}",
                    len(hints),
                    found=len(data),
                )
            )
        return list(map(self._value, data, hints))


def _table(document: dict[str, Any], name: str) -> list[Any]:
    if not isinstance(table := document.get(name), list):
        raise DamagedError(tr("it has no list of {name}", name=name))
    return table


def _one_of(data: Any, choices: tuple[Any, ...]) -> Any:
    if data not in choices:
        raise DamagedError(tr("{value} is not a known kind", value=format_value(data, 30)))
    return data

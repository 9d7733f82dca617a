"""Open the file of a SQLite checkpointer in a way that cannot change it."""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from kit.runners.langgraph import savers
from kit.runners.thread_source import is_sqlite_file
from kit.text.translation import tr

# They are always loaded, and a secret that became a plain text could not be masked.
_SECRET_TYPES = [
    (module, name)
    for module in ("pydantic.types", "pydantic.v1.types")
    for name in ("SecretStr", "SecretBytes")
]
_LOG = logging.getLogger(JsonPlusSerializer.__module__)


class PlainData(JsonPlusSerializer):
    """Imports no class that a file names. An object of the app's own comes back as its fields.

    LangGraph still makes the types on its own list of safe ones, such as messages and dates.
    """

    def __init__(self) -> None:
        super().__init__(allowed_msgpack_modules=_SECRET_TYPES)

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        kind, content = data
        if kind == "json":
            return json.loads(content)
        if kind not in ("msgpack", "null", "bytes", "bytearray"):
            raise ValueError(
                tr(
                    "It is stored as {kind!r}, which only the app's own serializer can read. Give "
                    "the app too, with the checkpointer that saved the thread.",
                    kind=kind,
                )
            )
        was_disabled, _LOG.disabled = _LOG.disabled, True  # It would warn of each class.
        try:
            return super().loads_typed(data)
        finally:
            _LOG.disabled = was_disabled


class SqliteFile:
    """Gives a checkpointer within `with`. Blocks inside one another share one connection."""

    def __init__(self, path: Path, app: Any) -> None:
        self._path, self._depth = path.resolve(), 0
        own = getattr(app and app.checkpointer, "serde", None)
        self._serde = (own or JsonPlusSerializer()) if app else PlainData()
        if not is_sqlite_file(path):
            raise ValueError(
                tr(
                    "{path} is not a SQLite database. Give the file that SqliteSaver wrote.",
                    path=path,
                )
            )
        try:
            with closing(self._connect()) as connection:
                columns = connection.execute(
                    "SELECT name FROM pragma_table_info('writes')"
                ).fetchall()
        except sqlite3.DatabaseError as error:
            raise self._refusal(error) from None
        if ("checkpoint_ns",) not in columns:
            raise ValueError(
                tr(
                    "{path} is a SQLite database, but it has no threads of LangGraph. Give the "
                    "file that SqliteSaver wrote, together with its -wal file if it has one.",
                    path=path,
                )
            )

    def __enter__(self) -> Any:
        if not self._depth:
            self._connection = self._connect()
            self._saver = savers.for_reading(SqliteSaver(self._connection, serde=self._serde))
        self._depth += 1
        return self._saver

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._connection.close()
        if isinstance(error, sqlite3.DatabaseError):
            raise self._refusal(error) from None

    def _connect(self) -> sqlite3.Connection:
        # Even to read, SQLite would leave two files beside one that no program has open.
        is_in_use = any(Path(f"{self._path}-{end}").exists() for end in ("wal", "journal"))
        address = f"{self._path.as_uri()}?{'mode=ro' if is_in_use else 'immutable=1'}"
        return sqlite3.connect(address, uri=True, check_same_thread=False)

    def _refusal(self, error: sqlite3.DatabaseError) -> ValueError:
        return ValueError(
            tr(
                "SQLite cannot read {name}: {error}. If the file is damaged, copy it again while "
                "the app is stopped, or try the command .recover of sqlite3.",
                name=self._path.name,
                error=error,
            )
        )

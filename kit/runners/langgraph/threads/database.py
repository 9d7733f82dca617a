"""All the threads of a checkpointer."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Self
from uuid import UUID

from langgraph.checkpoint.base import BaseCheckpointSaver

from kit.record.run import Run
from kit.record.secrets import secret_settings
from kit.runners.langgraph import savers
from kit.runners.langgraph.threads.queries import threads_of
from kit.runners.langgraph.threads.read import read_turns
from kit.runners.langgraph.threads.sqlite_file import SqliteFile
from kit.runners.langgraph.wiring import describe_app
from kit.runners.thread_source import Listing
from kit.text.translation import tr

_SECONDS_FROM_1582_TO_1970 = 12_219_292_800


class Database:
    """Implements `ThreadSource`. `open` gives the checkpointer for as long as it is needed."""

    def __init__(self, open: Callable[[], AbstractContextManager[Any]], app: Any) -> None:
        self._open, self._app = open, app
        self.wiring = describe_app(app) if app else None
        self._secrets = secret_settings(app.config) if app else frozenset()

    @classmethod
    def of_checkpointer(cls, saver: Any, app: Any) -> Self:
        saver = saver or app.checkpointer
        if not isinstance(saver, BaseCheckpointSaver):
            raise ValueError(
                tr(
                    "This graph has no checkpointer, so it has no saved threads. Compile it with "
                    "the one that saved them: builder.compile(checkpointer=...)."
                )
            )
        return cls(partial(nullcontext, savers.for_reading(saver)), app)

    @classmethod
    def in_file(cls, path: Path, app: Any) -> Self:
        file = SqliteFile(path, app)
        return cls(lambda: file, app)

    def opened(self) -> AbstractContextManager[Any]:
        return self._open()

    def listing(self) -> list[Listing]:
        with self.opened() as saver:
            rows = threads_of(saver)
            return [Listing(id, _time_in(oldest), _time_in(newest)) for id, oldest, newest in rows]

    def runs_of(self, thread: str) -> list[Run]:
        with self.opened() as saver:
            turns = read_turns(saver, thread, self._app, self.wiring, secrets=self._secrets)
        return [turn.run for turn in turns]


def _time_in(checkpoint_id: str) -> float:
    """The id is a UUID of version 6, which starts with a time in tenths of a microsecond."""
    try:
        digits = UUID(checkpoint_id).hex
    except (ValueError, AttributeError, TypeError):  # Reading this thread will say what is wrong.
        return 0
    return int(digits[:12] + digits[13:16], 16) / 10**7 - _SECONDS_FROM_1582_TO_1970

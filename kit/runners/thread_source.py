"""`ThreadSource`: what a survey asks of the place that holds the threads."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from kit.record.run import Run
from kit.record.wiring import Wiring


class Listing(NamedTuple):
    """A thread, with the times of its first and its last activity, as `time.time` gives them."""

    id: str
    first: float
    last: float


class ThreadSource(Protocol):
    wiring: Wiring | None  # That of the graph, if it is known.

    def opened(self) -> AbstractContextManager[object]:
        """Within this block, many reads share one connection."""

    def listing(self) -> list[Listing]:
        """Every thread, in any order. This reads none of them."""

    def runs_of(self, thread: str) -> Sequence[Run]:
        """The turns of one thread, in order."""


def is_sqlite_file(path: Path) -> bool:
    header = b"SQLite format 3\0"
    with path.open("rb") as file:
        return file.read(len(header)) == header

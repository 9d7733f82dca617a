"""Write a file so that no reader ever sees half of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kit.catalog.errors import CourseError


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace a file in one step. If `durable`, wait until the content is on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(place: Path) -> Iterator[None]:
    """Turn an OSError from writing to `place` into a CourseError."""
    try:
        yield
    except OSError as error:
        raise CourseError(
            f"Cannot write to {place}: {error.strerror}. Choose a place that you can write to."
        ) from error

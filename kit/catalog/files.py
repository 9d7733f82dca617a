"""Write files safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kit.catalog.errors import CourseError


def write_atomically(path: Path, content: bytes) -> None:
    """A kill halfway leaves either the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(place: Path) -> Iterator[None]:
    """Turn the system's refusal to write there into one clear line."""
    try:
        yield
    except OSError as error:
        raise CourseError(
            f"Cannot write to {place}: {error.strerror}. Choose a place that you can write to."
        ) from error

"""Write the files of a course, and say clearly when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kit.catalog.errors import CourseError
from kit.record.atomic import write_atomically
from kit.text.translation import tr

__all__ = ["write_atomically", "writing"]


@contextmanager
def writing(place: Path) -> Iterator[None]:
    """Turn an OSError from writing to `place` into a CourseError."""
    try:
        yield
    except OSError as error:
        raise CourseError(
            tr(
                "Cannot write to {place}: {reason}. Choose a place that you can write to.",
                place=place,
                reason=error.strerror,
            )
        ) from error

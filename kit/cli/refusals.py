"""How every command ends when its request cannot be met."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kit.catalog.errors import CourseError


@contextmanager
def refusals() -> Iterator[None]:
    """Turn a request that cannot be met into one line and exit status 2."""
    try:
        yield
    except CourseError as error:
        print(error, file=sys.stderr)
        sys.exit(2)

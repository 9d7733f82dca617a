"""Make a temporary copy of a lesson, so that running it changes no file and no progress."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.catalog.course import Course
from kit.catalog.lookup import link_to_course

CELL_SECONDS = 300


@contextmanager
def lesson_copy(lesson: Path, course: Course) -> Iterator[tuple[Path, dict[str, str]]]:
    """A temporary copy of the lesson's folder, and an environment with empty progress."""
    with TemporaryDirectory(prefix="whichway-", ignore_cleanup_errors=True) as temporary:
        home = Path(temporary).resolve()
        hidden = shutil.ignore_patterns(".*", "__*")
        folder = shutil.copytree(lesson.parent, home / "notebooks", ignore=hidden)
        link_to_course(folder, course)
        own = {"WHICHWAY_PROGRESS": str(home / "progress"), "IPYTHONDIR": str(home)}
        yield folder, {**os.environ, **own}

"""A place to run a lesson where it can change nothing, and finds nothing of this machine's."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

CELL_SECONDS = 300


@contextmanager
def lesson_copy(lesson: Path) -> Iterator[tuple[Path, dict[str, str]]]:
    """A temporary copy of the lesson's folder, and an environment with empty progress."""
    with TemporaryDirectory(prefix="whichway-", ignore_cleanup_errors=True) as temporary:
        home = Path(temporary).resolve()
        hidden = shutil.ignore_patterns(".*", "__*")
        folder = shutil.copytree(lesson.parent, home / "notebooks", ignore=hidden)
        own = {"WHICHWAY_PROGRESS": str(home / "progress"), "IPYTHONDIR": str(home)}
        yield folder, {**os.environ, **own}

"""Make a temporary copy of a lesson, so that running it changes no file and no progress."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.catalog.course import Course
from kit.catalog.folders import BUNDLED, edition_folder
from kit.catalog.lookup import link_to_course
from kit.text.translation import LANGUAGE_VARIABLE

CELL_SECONDS = 300


@contextmanager
def lesson_copy(course: Course) -> Iterator[tuple[Path, dict[str, str]]]:
    """A temporary workspace of the course, and an environment with empty progress."""
    with TemporaryDirectory(prefix="whichway-", ignore_cleanup_errors=True) as temporary:
        home = Path(temporary).resolve()
        folder = edition_folder(home, course.language)  # conftest.py reads the language from it.
        for_nbval = {"conftest.py": BUNDLED / "notebooks" / "conftest.py"}
        for name, original in (for_nbval | course.workspace_files()).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, folder / name)
        link_to_course(folder, course)
        own = {"WHICHWAY_PROGRESS": str(home / "progress"), "IPYTHONDIR": str(home)}
        yield folder, {**os.environ, **own, LANGUAGE_VARIABLE: course.language}

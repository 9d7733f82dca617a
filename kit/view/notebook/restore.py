"""`%restore LESSON` gives a fresh copy of a lesson, and `%load_ext kit` tells of a newer one."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.error import UsageError

from kit.catalog.errors import CourseError
from kit.catalog.fresh_copies import fresh_copy, outdated_lessons, restore_command
from kit.catalog.lookup import find_course, find_workspace
from kit.text.translation import tr
from kit.view.cards.card import Card
from kit.view.cards.fresh_copy import fresh_copy_card, newer_version_card


def register(ipython: Any) -> None:
    folder = Path.cwd()  # The notebook's, before any cell can change directory.
    load_extension = ipython.find_line_magic("load_ext")

    def restore(line: str) -> Card:
        """Put a fresh copy of a lesson next to yours, which is not changed: `%restore 4`."""
        name = line.partition("#")[0].strip()
        if not name:
            raise UsageError(tr("Give the number or the name of the lesson, as in `%restore 1`."))
        try:
            course, workspace = find_course(folder), find_workspace(folder)
            copy = fresh_copy(workspace, course.lesson(name), course)
        except CourseError as error:
            raise UsageError(str(error)) from None
        return fresh_copy_card(copy, link=copy.path.relative_to(folder))

    def load_ext(line: str) -> None:
        """Load an IPython extension by its module name."""
        if line.partition("#")[0].strip() != "kit":
            load_extension(line)
        # The kit is loaded already. IPython would say so, and advise reloading it.
        elif notebook := ipython.user_ns.get("__session__"):
            _tell_of_newer_version(folder, Path(notebook).name)

    ipython.register_magic_function(restore, "line")
    ipython.register_magic_function(load_ext, "line")


def _tell_of_newer_version(folder: Path, notebook: str) -> None:
    with suppress(CourseError):  # The first exercise reports it.
        course = find_course(folder)
        for lesson in outdated_lessons(folder, course):
            if lesson.file == notebook:
                newer_version_card(restore_command(lesson, course)).show()

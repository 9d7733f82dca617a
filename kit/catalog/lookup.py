"""Find the course that a folder belongs to."""

import json
import os
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from kit.catalog.course import Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.folders import BUNDLED
from kit.catalog.settings import SETTINGS_FILE
from kit.text.names import join_sentences
from kit.text.translation import tr

# Every workspace has the first file. It has the second if its course is not the bundled one.
MANIFEST = Path(".whichway", "workspace.json")
COURSE_LINK = Path(".whichway", "course.json")
# Not hidden, since JupyterLab cannot open a hidden folder.
BACKUPS = "whichway-backups"


class _CourseLink(BaseModel):
    version: Literal[1]
    folder: str  # The bytes of the path read as UTF-8, so that it is the same in any locale.


def find_course(folder: Path) -> Course:
    """The course of the nearest workspace or `course.toml` at or above `folder`.

    If there is neither, it is the bundled course.
    """
    folder = folder.resolve()
    for place in [folder, *folder.parents]:
        if (place / COURSE_LINK).is_file():
            return _follow(place / COURSE_LINK)
        if (place / SETTINGS_FILE).is_file():
            return read_course(place)
        if (place / MANIFEST).is_file():
            break
    return read_course()


def find_workspace(folder: Path) -> Path:
    """The workspace that `folder` is in, as a path from `folder`. If there is none, `folder`.

    A backup is in a folder below its workspace, and a learner may make such folders too.
    """
    absolute = folder.resolve()
    for levels, place in enumerate([absolute, *absolute.parents]):
        if (place / MANIFEST).is_file():
            return folder.joinpath(*[".."] * levels)
        if (place / SETTINGS_FILE).is_file():
            break
    return folder


def link_to_course(workspace: Path, course: Course) -> None:
    """Make `find_course` give this course for the workspace."""
    file = workspace / COURSE_LINK
    if course.root == BUNDLED:  # Its folder changes with each installation, so it is not stored.
        file.unlink(missing_ok=True)
    else:
        link = _CourseLink(
            version=1, folder=os.fsencode(course.root).decode(errors="surrogateescape")
        )
        write_atomically(file, json.dumps(link.model_dump()).encode())


def _follow(file: Path) -> Course:
    fix = tr("Name the course again with `kit init --course DIR`.")
    try:
        link = _CourseLink.model_validate(json.loads(file.read_bytes()))
    except (ValueError, OSError):
        cause = tr("{file} is damaged, or is from a newer Whichway.", file=file)
        raise CourseError(join_sentences(cause, fix)) from None
    root = Path(os.fsdecode(link.folder.encode(errors="surrogateescape")))
    if not root.is_dir():
        cause = tr("The course of this workspace is no longer in {folder}.", folder=root)
        raise CourseError(join_sentences(cause, fix))
    return read_course(root)

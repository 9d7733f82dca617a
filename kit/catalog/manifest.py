"""What the kit last put in a workspace, so that it can tell a learner's edit from an upgrade."""

import hashlib
import json
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from pydantic import BaseModel, ValidationError

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.folders import BUNDLED
from kit.catalog.lookup import MANIFEST
from kit.text.translation import tr

VERSION = 2


class _Versioned(BaseModel):
    version: int


class Manifest(_Versioned):
    """What `workspace.json` holds. Version 1 had only `files`."""

    files: dict[str, str]  # The fingerprint of each file as it was copied, by its path.
    fresh_copies: dict[str, str] = {}  # The same for each copy that `%restore` made.
    release: str = "0"  # The newest Whichway that has put its own lessons here.

    def is_newer_than(self, course: Course) -> bool:
        """Did the lessons of this workspace come from a later release than `course`?"""
        return _numbers(self.release) > _numbers(release_of(course) or self.release)


def release_of(course: Course) -> str | None:
    """The version of Whichway, if this is the course that comes with it."""
    return metadata.version("whichway") if course.root == BUNDLED else None


def read_manifest(workspace: Path) -> Manifest:
    """The manifest of a workspace in the current format. It is empty if there is none yet."""
    path = workspace / MANIFEST
    if not path.exists():
        return Manifest(version=VERSION, files={})
    content = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        if _Versioned.model_validate_json(content).version > VERSION:
            raise CourseError(
                tr("{file} was written by a newer Whichway. Upgrade this one.", file=path)
            )
        return Manifest.model_validate_json(content).model_copy(update={"version": VERSION})
    except ValidationError:
        raise CourseError(
            tr(
                "{file} is damaged. Move it away and try again: your lessons will be kept.",
                file=path,
            )
        ) from None


def write_manifest(workspace: Path, manifest: Manifest) -> None:
    write_atomically(workspace / MANIFEST, manifest.model_dump_json(indent=2).encode("utf-8"))


def fingerprint(path: Path) -> str:
    """A hash of what a person can have written in the file.

    For a notebook that is the text of its cells. Running it changes outputs and metadata, and
    Shift+Enter on the last cell adds an empty one: neither is an edit.
    """
    content = path.read_bytes()
    if path.suffix == ".ipynb":
        # A damaged notebook matches no lesson, and so it is kept like any other edit.
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            cells = json.loads(content)["cells"]
            texts = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
            content = json.dumps([(kind, text) for kind, text in texts if text.strip()]).encode()
    return hashlib.sha256(content).hexdigest()


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]

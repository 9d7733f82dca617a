"""What the kit last put in a workspace, so that it can tell a learner's edit from an upgrade."""

import hashlib
import json
from pathlib import Path

from pydantic import BaseModel, ValidationError

from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.lookup import MANIFEST
from kit.course.notebooks import read_notebook

VERSION = 1


class _Versioned(BaseModel):
    version: int


class _Manifest(_Versioned):
    files: dict[str, str]


def read_manifest(workspace: Path) -> dict[str, str]:
    """The fingerprint of each file as it was copied, by its path in the workspace."""
    path = workspace / MANIFEST
    if not path.exists():
        return {}
    content = path.read_bytes()
    try:
        if _Versioned.model_validate_json(content).version > VERSION:
            raise CourseError(f"{path} was written by a newer Whichway. Upgrade this one.")
        return _Manifest.model_validate_json(content).files
    except ValidationError:
        raise CourseError(
            f"{path} is damaged. Move it away and try again: your lessons will be kept."
        ) from None


def write_manifest(workspace: Path, files: dict[str, str]) -> None:
    manifest = _Manifest(version=VERSION, files=files)
    write_atomically(workspace / MANIFEST, manifest.model_dump_json(indent=2).encode("utf-8"))


def fingerprint(path: Path) -> str:
    """A hash of what a person can have written in the file.

    For a notebook that is the text of its cells. Running it changes outputs and metadata, and
    Shift+Enter on the last cell adds an empty one: neither is an edit.
    """
    content = path.read_bytes()
    if path.suffix == ".ipynb":
        try:
            cells = read_notebook(path).cells
        except CourseError:
            pass  # Damaged, so it matches no lesson and is kept like any other edit.
        else:
            written = [(cell.cell_type, cell.source) for cell in cells if cell.source.strip()]
            content = json.dumps(written).encode("utf-8")
    return hashlib.sha256(content).hexdigest()

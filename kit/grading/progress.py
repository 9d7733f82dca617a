"""Which exercises a learner has passed.

Each pass is a small file of its own, written atomically. So two notebooks never overwrite each
other's passes, and a damaged file loses only one exercise.
"""

import os
from pathlib import Path

from pydantic import BaseModel, PositiveInt

from kit.catalog.files import write_atomically
from kit.catalog.lookup import BACKUPS, find_workspace
from kit.text.translation import tr

VERSION = 1


class _Pass(BaseModel, strict=True):
    version: PositiveInt


def passed(folder: str | Path = ".") -> set[str]:
    """The exercises passed in the notebooks of this folder, or of the workspace that it is in."""
    return {file.stem for file in _records(folder) if not _fault_in(file)}


def faults(folder: str | Path = ".") -> list[str]:
    """What is wrong with each record that cannot be used, and what to do about it."""
    return [fault for file in _records(folder) if (fault := _fault_in(file))]


def has_records(folder: Path) -> bool:
    """Are any passes stored in this folder itself?"""
    return any(_store(folder).glob("*.json"))


def record_pass(folder: str | Path, exercise: str) -> None:
    """Remember a pass, or raise a ValueError that says why it cannot be."""
    file = _store(find_workspace(Path(folder)).resolve()) / f"{exercise}.json"
    try:
        if not file.exists():
            write_atomically(file, _Pass(version=VERSION).model_dump_json().encode())
    except OSError as error:
        raise ValueError(
            tr(
                "This pass could not be saved in {folder}: {problem}. "
                "Make that a folder you can write to, then run the exercise again.",
                folder=file.parent,
                problem=error.strerror,
            )
        ) from None
    if fault := _fault_in(file):
        raise ValueError(fault)


def progress_folder(workspace: Path) -> Path:
    """Where the passes and the choices of a workspace are stored."""
    return Path(os.environ.get("WHICHWAY_PROGRESS") or Path(workspace, ".whichway"))


def _records(folder: str | Path) -> list[Path]:
    workspace = find_workspace(Path(folder)).resolve()
    # The first release stored a pass next to its notebook, even in a folder of the workspace.
    stores = {_store(each) for each in (workspace, workspace / BACKUPS, Path(folder).resolve())}
    return sorted(file for store in stores for file in store.glob("*.json"))


def _store(folder: Path) -> Path:
    return progress_folder(folder) / "passed"


def _fault_in(file: Path) -> str | None:
    try:
        version = _Pass.model_validate_json(file.read_text(encoding="utf-8-sig")).version
    except (OSError, ValueError):
        return tr(
            "{file} is damaged, and was left as it is. Delete it, then run the exercise again.",
            file=file,
        )
    if version > VERSION:
        return tr(
            "{file} is from a newer Whichway, and was left as it is. Upgrade to read it.", file=file
        )
    return None

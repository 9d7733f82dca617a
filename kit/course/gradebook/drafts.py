"""Replace earlier results with new ones only when all are ready, and lose none of the earlier."""

import os
from collections.abc import Mapping
from contextlib import suppress
from filecmp import cmp
from itertools import count
from pathlib import Path
from typing import Self

from kit.catalog.files import write_atomically, writing
from kit.catalog.lookup import BACKUPS


class Drafts:
    """Hidden files that wait beside their places. The end of a `with` removes any that remain."""

    def __init__(self) -> None:
        self._drafts: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for draft in self._drafts.values():
            with suppress(OSError):
                draft.unlink()

    def write(self, file: Path, content: bytes) -> None:
        place = file.resolve()
        draft = self._drafts[place] = place.with_name(f".whichway-{os.urandom(8).hex()}.tmp")
        with writing(file):
            write_atomically(draft, content)

    def publish(self, earlier: Mapping[Path, Path]) -> list[Path]:
        """Put the drafts in their places, and return the folders that keep what was there.

        `earlier` has the files that must not stay, each with the folder that gets its backup.
        """
        homes = {file: file.parent for file in self._drafts} | dict(earlier)
        outdated = {file: home for file, home in homes.items() if self._is_outdated(file)}
        backups = {home: _new_backup_folder(home) for home in outdated.values()}
        for file, home in outdated.items():
            kept = backups[home] / file.relative_to(home)
            with writing(kept):
                kept.parent.mkdir(parents=True, exist_ok=True)
                file.replace(kept)
        for file, draft in self._drafts.items():
            with writing(file):
                draft.replace(file)
        return list(backups.values())

    def _is_outdated(self, file: Path) -> bool:
        draft = self._drafts.get(file)
        return file.is_file() and not (draft and cmp(file, draft, shallow=False))


def _new_backup_folder(home: Path) -> Path:
    folders = (home / BACKUPS / f"grades-{number}" for number in count(1))
    return next(folder for folder in folders if not folder.exists())

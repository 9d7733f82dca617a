"""Where the results of a class are written. Each file is replaced in one step, or not at all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import get_args
from unicodedata import normalize

from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically, writing
from kit.course.gradebook.gradebook import Gradebook
from kit.course.gradebook.platforms import Platform
from kit.course.gradebook.tables import scores_table, upload_table, verdicts_table

CLASS_PAGE = "class.html"


@dataclass(frozen=True)
class Outputs:
    csv: Path | None = None
    scores: Path | None = None
    feedback: Path | None = None

    @classmethod
    def beside(cls, download: Path) -> "Outputs":
        """Every kind of output, in a folder that is named after the download."""
        download = download.resolve()
        name = download.name if download.is_dir() else download.stem
        folder = download.parent / f"{name}-grades"
        return cls(folder / "verdicts.csv", folder / "scores.csv", folder / "feedback")

    @property
    def paths(self) -> set[Path]:
        """The paths of the outputs. They must not be read as a student's work."""
        paths = [self.csv, self.scores, self.feedback, *self._uploads.values()]
        return {path.resolve() for path in paths if path}

    def prepare(self) -> None:
        """Fail now, and not after the grading, if Excel has a file open or a folder is missing."""
        tables = [table for table in (self.csv, self.scores) if table]
        for table in tables:
            if table.suffix.lower() != ".csv":  # A mistyped command must not overwrite a hand-in.
                raise CourseError(f"{table} does not end in .csv. Name the table to write.")
        if len({table.resolve() for table in tables}) < len(tables):
            raise CourseError("--csv and --scores name the same file. Give each its own.")
        if self.feedback:
            with writing(self.feedback):
                self.feedback.mkdir(parents=True, exist_ok=True)
        for table in [*tables, *self._uploads.values()]:
            with writing(table), TemporaryFile(dir=table.parent):
                if table.exists():
                    table.open("ab").close()

    def write_tables(self, gradebook: Gradebook) -> Iterator[str]:
        """Write each table, and say what it is."""
        if self.csv:
            write(self.csv, verdicts_table(gradebook))
            yield f"The verdicts are in {self.csv}"
        if self.scores:
            write(self.scores, scores_table(gradebook))
            yield f"The scores are in {self.scores}"
            for platform, file in self._uploads.items():
                if any(row.platform == platform for row in gradebook.rows):
                    write(file, upload_table(gradebook, platform, self.scores.stem))
                    yield f"The file to import into {platform.title()} is {file}"

    @property
    def _uploads(self) -> dict[Platform, Path]:
        if not self.scores:
            return {}
        return {
            name: self.scores.with_stem(f"{self.scores.stem}-{name}") for name in get_args(Platform)
        }


def write(file: Path, content: bytes) -> None:
    with writing(file):
        write_atomically(file.resolve(), content)


def page_names(students: list[str]) -> list[str]:
    """A file name for each student's page, which is safe and is unique on every system."""
    stems = [re.sub(r"[^\w -]+", "_", student)[:50].strip() or "_" for student in students]
    # Windows does not allow con, prn, aux or nul as the name of a file.
    reserved = [Path(CLASS_PAGE).stem, "con", "prn", "aux", "nul"]
    return [f"{stem}.html" for stem in made_unique(stems, reserved)]


def made_unique(names: list[str], reserved: list[str]) -> list[str]:
    """Add a number to each name that differs from an earlier one only in case, or not at all."""
    taken, unique = set(reserved), []
    for name in names:
        candidate, number = name, 1
        while (key := normalize("NFC", candidate).casefold()) in taken:
            number += 1
            candidate = f"{name} ({number})"
        taken.add(key)
        unique.append(candidate)
    return unique

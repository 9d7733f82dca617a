"""Where the results of a class are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import get_args
from unicodedata import normalize

from kit.catalog.errors import CourseError
from kit.catalog.files import writing
from kit.course.gradebook.drafts import Drafts
from kit.course.gradebook.feedback import class_page, is_feedback_page
from kit.course.gradebook.gradebook import Gradebook
from kit.course.gradebook.platforms import Platform
from kit.course.gradebook.tables import scores_table, upload_table, verdicts_table
from kit.course.gradebook.worksheet import WHERE_TO_GET
from kit.text.translation import speaking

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

    def publish(self, gradebook: Gradebook, drafts: Drafts) -> list[str]:
        """Write the results, of which `drafts` has the students' pages, and say where they are."""
        written = list(self._write(gradebook, drafts))
        backups = drafts.publish(self._earlier_results())
        return written + [f"The earlier results, with any edits, are in {each}" for each in backups]

    def _write(self, gradebook: Gradebook, drafts: Drafts) -> Iterator[str]:
        if self.csv:
            drafts.write(self.csv, verdicts_table(gradebook))
            yield f"The verdicts are in {self.csv}"
        if self.feedback:
            with speaking(gradebook.language):
                drafts.write(self.feedback / CLASS_PAGE, class_page(gradebook))
            yield f"The feedback pages are in {self.feedback}"
        if not self.scores:
            return
        drafts.write(self.scores, scores_table(gradebook))
        yield f"The scores are in {self.scores}"
        for platform in gradebook.platforms:
            if gradebook.can_import_to(platform):
                file = self._uploads[platform]
                drafts.write(file, upload_table(gradebook, platform, self.scores.stem))
                yield f"The file to import into {platform.title()} is {file}"
            else:
                yield (
                    f"There is no file to import yet, because a download from {platform.title()} "
                    "does not tell a group from a person. Run this again with `--worksheet FILE`. "
                    f"{WHERE_TO_GET[platform]}"
                )

    def _earlier_results(self) -> dict[Path, Path]:
        """Each with the folder for its backup. Old pages leave the folder that is handed out."""
        tables = [table for table in (self.csv, self.scores, *self._uploads.values()) if table]
        earlier = {table.resolve(): table.resolve().parent for table in tables}
        if self.feedback:
            folder = self.feedback.resolve()
            with writing(folder):
                pages = [page for page in folder.glob("*.html") if page.is_file()]
                earlier |= {p: folder.parent for p in pages if is_feedback_page(p.read_bytes())}
        return earlier

    @property
    def _uploads(self) -> dict[Platform, Path]:
        if not self.scores:
            return {}
        return {
            name: self.scores.with_stem(f"{self.scores.stem}-{name}") for name in get_args(Platform)
        }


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

"""An exercise: one folder below `exercises/`, and the matching one below `solutions/`."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from kit.catalog.errors import CourseError
from kit.catalog.folders import lesson_files, passages_file
from kit.catalog.lesson import Lesson
from kit.catalog.passages import Translate
from kit.catalog.passages.compiled import translator
from kit.catalog.passages.python import translated_python
from kit.text.errors import validation_faults
from kit.text.translation import ENGLISH

PRIVATE_CHECKS = "private_checks.py"


class Mistake(NamedTuple):
    """A wrong answer that learners really give, and the id or some words of its cause."""

    name: str
    source: str
    message: str


class _MistakeEntry(TypedDict):
    edits: list[tuple[str, str]]
    message: str


class _Settings(BaseModel, extra="forbid"):
    version: Literal[1]
    needs: list[Literal["langgraph", "langchain", "agent-framework", "agno"]] = []


@dataclass(frozen=True)
class Exercise:
    """Each file is read when it is asked for. A missing or damaged one raises a CourseError."""

    name: str
    root: Path  # The folder of its course.
    folder: Path  # Holds the starter, the checks and the hints.
    uses_private_checks: bool = False
    language: str = ENGLISH  # Of its hints, its explanation and the comments in its code.

    def in_language(self, language: str) -> "Exercise":
        return replace(self, language=language)

    @property
    def solution_folder(self) -> Path:
        return self.root / "solutions" / self.folder.relative_to(self.root / "exercises")

    @property
    def checks_file(self) -> Path:
        if self.uses_private_checks:
            return self.solution_folder / PRIVATE_CHECKS
        return self.folder / "checks.py"

    @property
    def needs(self) -> list[str]:
        """The optional packages that its `exercise.toml` asks for."""
        file = self.folder / "exercise.toml"
        return list(self._table(file, _Settings)["needs"]) if file.exists() else []

    @property
    def starter(self) -> str:
        return self._code(self.folder / "starter.py")

    @property
    def hints(self) -> list[str]:
        """The hints, in Markdown. The first says little, and the last nearly gives the answer."""
        parts = re.split(r"^---$", self._read(self.folder / "hints.md"), flags=re.MULTILINE)
        return [self._markdown(part) for part in parts if part.strip()]

    @property
    def explanation(self) -> str:
        """Markdown to read after a pass, or "" if the exercise has none."""
        file = self.folder / "explanation.md"
        return self._markdown(self._read(file)) if file.exists() else ""

    @property
    def has_solution(self) -> bool:
        """Is its solution there? The learners' copy of a course has no solutions."""
        return (self.solution_folder / "solution.py").exists()

    @property
    def has_alternative(self) -> bool:
        return (self.solution_folder / "alternative.py").exists()

    @property
    def solution(self) -> str:
        return self._code(self.solution_folder / "solution.py")

    @property
    def alternative(self) -> str:
        """A second right answer, which is written in another way than the solution."""
        return self._code(self.solution_folder / "alternative.py")

    @property
    def mistakes(self) -> list[Mistake]:
        entries = self._table(self.solution_folder / "mistakes.toml", dict[str, _MistakeEntry])
        return [
            Mistake(name, self._edited(name, entry["edits"]), entry["message"])
            for name, entry in entries.items()
        ]

    @property
    def equivalents(self) -> dict[str, str]:
        """The mutants of the solution that are also right answers, each with the reason."""
        if not (self.solution_folder / "equivalents.toml").exists():
            return {}
        return self._table(self.solution_folder / "equivalents.toml", dict[str, str])

    def path_in_course(self, file: Path) -> str:
        """A file's path from the course's folder, for a message."""
        return file.relative_to(self.root).as_posix()

    @cached_property
    def _translate(self) -> Translate:
        """Its passages are in the catalog of its lesson, after which its folder is often named."""
        files = lesson_files(self.root)
        files.sort(key=lambda file: file.stem != self.folder.parent.name)
        lesson = next((file.stem for file in files if self.name in Lesson(file).exercises), "")
        return translator(passages_file(self.root, self.language, lesson))

    def _code(self, file: Path) -> str:
        code = self._read(file)
        return code if self.language == ENGLISH else translated_python(code, self._translate, "")

    def _markdown(self, text: str) -> str:
        if self.language == ENGLISH:
            return text.strip()
        # Its parser takes time to import, which `kit check` can save.
        from kit.catalog.passages.markdown import translated_markdown

        return translated_markdown(text.strip(), self._translate, "")

    def _edited(self, mistake: str, edits: list[tuple[str, str]]) -> str:
        source = self.in_language(ENGLISH).solution
        table = self.path_in_course(self.solution_folder / "mistakes.toml")
        for old, new in edits:
            if source.count(old) != 1:
                raise CourseError(
                    f"The mistake {mistake!r} in {table} replaces "
                    f"{old!r}, which solution.py holds {source.count(old)} times. "
                    "Quote text that it holds once."
                )
            source = source.replace(old, new)
        return source

    def _table(self, file: Path, shape: Any) -> dict[str, Any]:
        text = self._read(file)
        try:
            return dict(TypeAdapter(shape).validate_python(tomllib.loads(text)))
        except ValidationError as error:
            faults = " ".join(validation_faults(error))
            raise CourseError(f"Fix {self.path_in_course(file)}: {faults}") from None
        except ValueError as error:
            raise CourseError(f"Fix {self.path_in_course(file)}: {error}") from None

    def _read(self, file: Path) -> str:
        try:
            return file.read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            raise CourseError(f"{self.path_in_course(file)} is missing. Add it.") from None
        except UnicodeDecodeError:
            raise CourseError(f"Save {self.path_in_course(file)} as UTF-8.") from None

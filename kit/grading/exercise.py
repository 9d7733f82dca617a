"""An exercise as its two folders format_traceback it: exercises/NAME and solutions/NAME."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from kit.grading.materials import ROOT
from kit.text.names import suggest


class Mistake(NamedTuple):
    """A wrong answer that learners really give, and words that its verdict must contain."""

    name: str
    source: str
    message: str


class _MistakeEntry(TypedDict):
    edits: list[tuple[str, str]]
    message: str


@dataclass(frozen=True)
class Exercise:
    """Its files are read when asked for. One that is missing or damaged is a ValueError."""

    name: str
    root: Path = ROOT

    @property
    def starter(self) -> str:
        return self._read("exercises", "starter.py")

    @property
    def hints(self) -> list[str]:
        """Markdown texts, from a nudge to nearly the answer."""
        parts = re.split(r"^---$", self._read("exercises", "hints.md"), flags=re.MULTILINE)
        return [part.strip() for part in parts if part.strip()]

    @property
    def solution(self) -> str:
        return self._read("solutions", "solution.py")

    @property
    def alternative(self) -> str:
        """A right answer of another shape."""
        return self._read("solutions", "alternative.py")

    @property
    def mistakes(self) -> list[Mistake]:
        entries = self._table("mistakes.toml", dict[str, _MistakeEntry])
        return [
            Mistake(name, self._edited(name, entry["edits"]), entry["message"])
            for name, entry in entries.items()
        ]

    @property
    def equivalents(self) -> dict[str, str]:
        """The mutants of the solution that are right all the same, each with the reason."""
        if not (self.root / "solutions" / self.name / "equivalents.toml").exists():
            return {}
        return self._table("equivalents.toml", dict[str, str])

    def _edited(self, mistake: str, edits: list[tuple[str, str]]) -> str:
        source = self.solution
        for old, new in edits:
            if source.count(old) != 1:
                raise ValueError(
                    f"The mistake {mistake!r} in solutions/{self.name}/mistakes.toml replaces "
                    f"{old!r}, which solution.py holds {source.count(old)} times. "
                    "Quote text that it holds once."
                )
            source = source.replace(old, new)
        return source

    def _table(self, file: str, shape: Any) -> dict[str, Any]:
        text = self._read("solutions", file)
        try:
            return dict(TypeAdapter(shape).validate_python(tomllib.loads(text)))
        except ValueError as error:
            raise ValueError(f"Fix solutions/{self.name}/{file}: {error}") from None

    def _read(self, folder: str, file: str) -> str:
        try:
            return (self.root / folder / self.name / file).read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            raise ValueError(f"{folder}/{self.name}/{file} is missing. Add it.") from None
        except UnicodeDecodeError:
            raise ValueError(f"Save {folder}/{self.name}/{file} as UTF-8.") from None


def names(root: Path = ROOT) -> list[str]:
    """Every exercise, in alphabetical order."""
    return sorted({file.parent.name for file in root.glob("exercises/*/*.py")})


def load(name: str, root: Path = ROOT) -> Exercise:
    """The exercise of this name, or a ValueError that offers the nearest."""
    known = names(root)
    if name not in known:
        raise ValueError(f"There is no exercise {name!r}. {suggest(name, known)}")
    return Exercise(name, root)

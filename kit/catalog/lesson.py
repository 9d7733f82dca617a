"""A lesson: one notebook of a course."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from kit.catalog.cells import exercise_cells, first_heading, prediction_cells
from kit.catalog.errors import CourseError
from kit.text.translation import tr


class _Contents(NamedTuple):
    heading: str | None
    exercises: list[str]
    predictions: dict[str, str]


@dataclass(frozen=True)
class Lesson:
    """The notebook is read on first use. If it is damaged, that raises a CourseError."""

    path: Path

    @property
    def file(self) -> str:
        """The notebook's name in a workspace, such as `04_loops.ipynb`."""
        return self.path.name

    @property
    def title(self) -> str:
        return self._contents.heading or self.path.stem

    @property
    def exercises(self) -> list[str]:
        """The names in its `%%exercise` cells, in order."""
        return self._contents.exercises

    @property
    def predictions(self) -> dict[str, str]:
        """The id of each `%%predict` cell, by the address of its question, in order."""
        return self._contents.predictions

    def is_called(self, name: str) -> bool:
        """Is `name` this lesson's number, its name with or without the number, or its path?"""
        stem = Path(name).stem
        number, _, rest = self.path.stem.partition("_")
        return stem in (self.path.stem, rest) or (stem.isdigit() and stem.zfill(2) == number)

    @cached_property
    def _contents(self) -> _Contents:
        try:
            notebook = json.loads(self.path.read_bytes())
            names = dict.fromkeys(name for name, _ in exercise_cells(notebook))
            return _Contents(first_heading(notebook), list(names), dict(prediction_cells(notebook)))
        except (ValueError, TypeError, KeyError):
            raise CourseError(
                tr("{file} is damaged, or is not a notebook.", file=self.path)
            ) from None

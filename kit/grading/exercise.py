"""Load an exercise by its name, for `kit.grading.grader.grade`."""

from pathlib import Path

from kit.catalog.course import read_course
from kit.catalog.exercise import Exercise
from kit.catalog.folders import BUNDLED


def load(name: str, root: Path = BUNDLED) -> Exercise:
    """An exercise of the course in `root`, or a ValueError that offers the nearest name."""
    return read_course(root).exercise(name)

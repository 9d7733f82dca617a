"""Find a course's lessons by what a person calls them."""

from collections.abc import Sequence
from pathlib import Path

from kit.catalog.errors import CourseError
from kit.grading.materials import lesson_files


def find_lessons(root: Path, wanted: Sequence[str] = ()) -> list[Path]:
    """The lessons asked for, by number, name or path. With none asked for, all of them."""
    lessons = lesson_files(root)
    return sorted({_pick(name, lessons) for name in wanted}) if wanted else lessons


def _pick(name: str, lessons: list[Path]) -> Path:
    stem = Path(name).stem
    for lesson in lessons:
        number, _, title = lesson.stem.partition("_")
        if stem in (lesson.stem, title) or (stem.isdigit() and stem.zfill(2) == number):
            return lesson
    known = ", ".join(lesson.stem for lesson in lessons)
    raise CourseError(f"There is no lesson {name!r}. Give the number or the name of one: {known}.")

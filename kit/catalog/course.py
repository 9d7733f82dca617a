"""A course: a folder with `course.toml`, `notebooks/`, `exercises/` and `solutions/`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kit.catalog.errors import CourseError
from kit.catalog.exercise import Exercise
from kit.catalog.folders import BUNDLED, exercise_folders, lesson_files
from kit.catalog.lesson import Lesson
from kit.catalog.settings import SETTINGS_FILE, Settings, read_settings
from kit.text.names import suggest


@dataclass(frozen=True)
class Course:
    """The lessons and exercises of one course. Make one with `read_course`."""

    root: Path
    settings: Settings

    @cached_property
    def lessons(self) -> list[Lesson]:
        """The lessons, in the order of their file names."""
        return [Lesson(path) for path in lesson_files(self.root)]

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        """Every exercise by its name, in alphabetical order."""
        folders = exercise_folders(self.root)
        return {name: Exercise(name, self.root, folder) for name, folder in folders.items()}

    @property
    def start(self) -> Lesson:
        """The lesson that JupyterLab opens first."""
        if not self.lessons:
            raise CourseError(f"There are no lessons in {self.root / 'notebooks'}.")
        if self.settings.start is None:
            return self.lessons[0]
        try:
            return self.lesson(self.settings.start)
        except CourseError as error:
            raise CourseError(f"Fix `start` in {self.root / SETTINGS_FILE}. {error}") from None

    def exercise(self, name: str) -> Exercise:
        """The exercise of this name, or a CourseError that offers the nearest name."""
        if name not in self.exercises:
            raise CourseError(f"There is no exercise {name!r}. {suggest(name, self.exercises)}")
        return self.exercises[name]

    def lesson(self, name: str) -> Lesson:
        """The lesson with this number, name or path, or a CourseError that lists them all."""
        for lesson in self.lessons:
            if lesson.is_called(name):
                return lesson
        known = ", ".join(lesson.path.stem for lesson in self.lessons)
        raise CourseError(
            f"There is no lesson {name!r}. Give the number or the name of one: {known}."
        )

    def select_lessons(self, names: Sequence[str]) -> list[Lesson]:
        """The named lessons in the course's order, or all of them if no name is given."""
        named = {self.lesson(name) for name in names}
        return [lesson for lesson in self.lessons if lesson in named or not names]

    def workspace_files(self) -> dict[str, Path]:
        """Each file that a learner gets, by its path in their workspace."""
        folder = self.root / "notebooks"
        names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
        return {
            name.as_posix(): folder / name
            for name in names
            if not any(part.startswith((".", "__")) for part in name.parts)
        }


def read_course(root: Path = BUNDLED) -> Course:
    """The course in a folder. By default it is the one that comes with Whichway."""
    if not any((root / name).exists() for name in (SETTINGS_FILE, "notebooks", "exercises")):
        raise CourseError(
            f"There is no course in {root}. Name the folder that holds its {SETTINGS_FILE}."
        )
    return Course(root.resolve(), read_settings(root))

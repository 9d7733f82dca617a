"""A course: a folder with `course.toml`, `notebooks/`, `exercises/` and `solutions/`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kit.catalog.errors import CourseError
from kit.catalog.exercise import Exercise
from kit.catalog.folders import (
    BUNDLED,
    TRANSLATED_SUFFIXES,
    edition_folder,
    exercise_folders,
    files_in,
    lesson_files,
    translated_languages,
)
from kit.catalog.lesson import Lesson
from kit.catalog.settings import SETTINGS_FILE, Settings, read_settings
from kit.text.names import join_items, join_sentences, join_words, suggest
from kit.text.translation import ENGLISH, current_language, tr

# `kit release` writes this file into the learners' copy of a course.
RELEASE_FILE = "release.json"
# For each folder of bundled files, what stands before a file's name where a lesson uses it.
_BEFORE_NAME = {"questions": r"(quiz|predict)\W+", "apps": r"\bapps\b.*\b"}


@dataclass(frozen=True)
class Course:
    """The lessons and exercises of one course. Make one with `read_course`.

    A course can include bundled lessons, together with their exercises. A lesson or an exercise of
    its own replaces a bundled one of the same name.

    Its texts are in its `language`. Any that have no translation are in English.
    """

    root: Path
    settings: Settings
    language: str = ENGLISH

    @property
    def languages(self) -> list[str]:
        """English, and each language in which it has its own lessons or the bundled ones."""
        roots = [self.root, BUNDLED] if self.settings.bundled_lessons else [self.root]
        found = {language for root in roots for language in translated_languages(root)}
        return [ENGLISH, *sorted(found - {ENGLISH})]

    def in_language(self, language: str) -> "Course":
        """Another edition. Its files have the same names, and its cells the same ids."""
        return self if language == self.language else replace(self, language=language)

    @cached_property
    def lessons(self) -> list[Lesson]:
        """The lessons, in the order of their file names."""
        by_file = {lesson.file: lesson for lesson in [*self._bundled_lessons, *self.own_lessons]}
        return [by_file[file] for file in sorted(by_file)]

    @cached_property
    def own_lessons(self) -> list[Lesson]:
        return [Lesson(self._translated(path.name)) for path in lesson_files(self.root)]

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        """Every exercise by its name, in alphabetical order."""
        names = [name for lesson in self._bundled_lessons for name in lesson.exercises]
        bundled = self._bundled.own_exercises if names else {}
        taken = {name: bundled[name] for name in names}
        return dict(sorted((taken | self.own_exercises).items()))

    @cached_property
    def own_exercises(self) -> dict[str, Exercise]:
        folders = exercise_folders(self.root)
        return {
            name: Exercise(name, self.root, folder, language=self.language)
            for name, folder in folders.items()
        }

    @cached_property
    def points(self) -> dict[str, float]:
        """The points for each exercise, in the order in which the lessons hold the exercises."""
        given = self.given_points
        taught = [name for lesson in self.lessons for name in lesson.exercises]
        names = [name for name in [*taught, *self.exercises] if name in self.exercises]
        return {name: given.get(name, 1) for name in names}

    @property
    def given_points(self) -> dict[str, float]:
        """The table [points] of course.toml."""
        for name in self.settings.points:
            if name not in self.exercises:
                raise CourseError(
                    f"Fix [points] in {self.root / SETTINGS_FILE}. "
                    f"There is no exercise {name!r}. {suggest(name, self.exercises)}"
                )
        return self.settings.points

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

    @property
    def is_release(self) -> bool:
        return (self.root / RELEASE_FILE).exists()

    def require_original(self) -> None:
        """Raise if this is the learners' copy, which has no solutions and no private checks."""
        if self.is_release:
            raise CourseError(
                f"{self.root} is a learners' copy, which has no solutions and no private checks. "
                "Name the instructor's copy with `--course DIR`."
            )

    def exercise(self, name: str) -> Exercise:
        """The exercise of this name, or a CourseError that offers the nearest name."""
        if name not in self.exercises:
            cause = tr("There is no exercise {name!r}.", name=name)
            raise CourseError(join_sentences(cause, suggest(name, self.exercises)))
        return self.exercises[name]

    def lesson(self, name: str) -> Lesson:
        """The lesson with this number, name or path, or a CourseError that lists them all."""
        found = [lesson for lesson in self.lessons if lesson.path.stem == name]
        # A later version may bundle a lesson with a number that the instructor already uses.
        found = found or [lesson for lesson in self.own_lessons if lesson.is_called(name)]
        found = found or [lesson for lesson in self.lessons if lesson.is_called(name)]
        if len(found) > 1:
            choices = join_words((lesson.path.stem for lesson in found), "or")
            raise CourseError(
                tr(
                    "{name!r} can mean {choices}. Give the lesson's whole name.",
                    name=name,
                    choices=choices,
                )
            )
        if not found:
            known = join_items(lesson.path.stem for lesson in self.lessons)
            raise CourseError(
                tr(
                    "There is no lesson {name!r}. Give the number or the name of one: {known}.",
                    name=name,
                    known=known,
                )
            )
        return found[0]

    def select_lessons(self, names: Sequence[str]) -> list[Lesson]:
        """The course's own lessons that have these names, in order. With no name, all of them."""
        named = {self.lesson(name) for name in names}
        if bundled := sorted(lesson.file for lesson in named.difference(self.own_lessons)):
            raise CourseError(
                f"{bundled[0]} comes with Whichway, and is not a lesson of your own. "
                f"To change it, copy it to {self.root / 'notebooks'}."
            )
        return [lesson for lesson in self.own_lessons if lesson in named or not names]

    def workspace_files(self) -> dict[str, Path]:
        """Each file that a learner gets, by its path in their workspace."""
        files = {}
        if self._bundled_lessons:
            left_out = {
                each.path for each in self._bundled.lessons if each not in self._bundled_lessons
            }
            text = b"".join(each.path.read_bytes() for each in self.in_language(ENGLISH).lessons)
            files = {
                name: path
                for name, path in self._bundled.own_files().items()
                if path not in left_out and _is_used(path, text)
            }
        return dict(sorted((files | self.own_files()).items()))

    def own_files(self) -> dict[str, Path]:
        """The files of a workspace that do not come from the bundled course."""
        return {name: self._translated(name) for name in files_in(self.root / "notebooks")}

    def name_of(self, file: Path) -> str:
        """One of its own files in a message. An English lesson goes by its name alone."""
        return file.relative_to(self.root).as_posix().removeprefix("notebooks/")

    def _translated(self, name: str) -> Path:
        file = edition_folder(self.root, self.language) / name
        is_translated = name.endswith(TRANSLATED_SUFFIXES) and file.exists()
        return file if is_translated else self.root / "notebooks" / name

    @cached_property
    def _bundled(self) -> "Course":
        return read_course().in_language(self.language)

    @cached_property
    def _bundled_lessons(self) -> list[Lesson]:
        names = self.settings.bundled_lessons
        try:
            return self._bundled.select_lessons([*map(str, names)]) if names else []
        except CourseError as error:
            file = self.root / SETTINGS_FILE
            raise CourseError(f"Fix `bundled_lessons` in {file}. {error}") from None


def _is_used(bundled_file: Path, lessons: bytes) -> bool:
    """A file of questions or an app is used only if the text of the lessons names it."""
    before = _BEFORE_NAME.get(bundled_file.parent.name)
    return not before or bool(re.search(rf"{before}{bundled_file.stem}\b".encode(), lessons))


def read_course(root: Path = BUNDLED) -> Course:
    """The course in a folder, in the current language. By default it is the bundled one."""
    if not any((root / name).exists() for name in (SETTINGS_FILE, "notebooks", "exercises")):
        raise CourseError(
            tr(
                "There is no course in {folder}. Name the folder that holds its {file}.",
                folder=root,
                file=SETTINGS_FILE,
            )
        )
    return Course(root.resolve(), read_settings(root), current_language())

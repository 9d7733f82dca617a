"""The progress board: what is passed, what is next, and what to review."""

from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import Element

from kit.catalog.course import Course
from kit.catalog.fresh_copies import outdated_lessons, restore_command
from kit.catalog.lesson import Lesson
from kit.catalog.lookup import find_course, find_workspace
from kit.grading.progress import faults, has_records, passed
from kit.text.translation import tr, tr_as, tr_later, tr_plural
from kit.view.cards.card import Card, phrase
from kit.view.cards.review import Review
from kit.view.picture.markup import tag

_ALL_DONE = tr_later("Nothing is left to do. Well done!")


def progress(folder: str | Path = ".") -> Card:
    """The board for the lessons in a folder. A notebook shows it with links, and `str` as text."""
    return progress_in(Path(folder), find_course(Path(folder)))


def progress_in(folder: Path, course: Course) -> Card:
    """The board for a folder that holds lessons of this course."""
    if any(folder.glob("*.ipynb")):  # It may hold backups, below the folder of the lessons.
        folder = find_workspace(folder)
    has_lessons = any((folder / lesson.file).exists() for lesson in course.lessons)
    if not (has_lessons or has_records(folder)):
        advice = tr(
            "There are no lessons in {folder}. Name your workspace, or make one with `kit init`.",
            folder=folder.resolve(),
        )
        return Card(advice, tag("p", "ww-card-aside", advice), "board.css")
    board = _Board(folder, course)
    return Card(board.text(), board.html(), "board.css")


class _Board:
    def __init__(self, folder: Path, course: Course) -> None:
        self.folder = folder
        self.lessons = course.lessons
        self.passed = passed(folder)
        self.review = Review(folder, self.lessons)
        self.faults = faults(folder) + self.review.faults
        self.updates = [
            tr(
                "The lesson “{title}” has a newer version. "
                "To get it, run `{command}` in a new cell.",
                title=lesson.title,
                command=restore_command(lesson, course),
            )
            for lesson in outdated_lessons(folder, course)
        ]
        everything = [(lesson, name) for lesson in self.lessons for name in lesson.exercises]
        left = [(lesson, name) for lesson, name in everything if name not in self.passed]
        self.next = left[0] if left else None
        self.done, self.total = len(everything) - len(left), len(everything)
        self.score = tr_plural(
            "{done} of {count} exercise passed",
            "{done} of {count} exercises passed",
            self.total,
            done=self.done,
        )

    def text(self) -> str:
        lines = [self.score, ""]
        for lesson in self.lessons:
            lines.append(f"{lesson.title} ({self._tally(lesson)})")
            lines += [
                f"  [{'x' if name in self.passed else ' '}] {name}" for name in lesson.exercises
            ]
        advice = tr(_ALL_DONE)
        if self.next:
            advice = tr(
                "Next: {exercise}, in {file}", exercise=self.next[1], file=self.next[0].file
            )
        return "\n".join([*lines, "", advice, *self.faults, *self.updates, *self.review.lines()])

    def html(self) -> Element:
        advice = tag("span", "", tr(_ALL_DONE))
        if self.next:
            lesson, name = self.next
            label = tr_as("before an exercise", "Next: ")
            advice = tag("span", "", tag("span", "", f" {label}"), self._link(lesson, name))
        percent = f"{self.done / (self.total or 1):.0%}"
        return tag(
            "div",
            "ww-board",
            tag("div", "ww-board-header", tag("strong", "", self.score), advice),
            tag("div", "ww-board-bar", tag("div", "", " ", style=f"width: {percent}")),
            *(tag("p", "ww-card-warning", f"! {fault}") for fault in self.faults),
            tag("table", "", tag("tbody", "", *map(self._row, self.lessons))),
            *self.review.elements(),
            *(tag("p", "", phrase(update)) for update in self.updates),
            tag("p", "ww-card-aside", tr("Run this cell again to bring the board up to date.")),
        )

    def _row(self, lesson: Lesson) -> Element:
        return tag(
            "tr",
            "",
            tag("th", "", self._link(lesson, lesson.title)),
            tag("td", "", *map(self._chip, lesson.exercises), " "),
            tag("td", "ww-board-tally", self._tally(lesson)),
        )

    def _chip(self, name: str) -> Element:
        if name in self.passed:
            return tag("span", "ww-board-chip ww-board-passed", f"✓ {name} ")
        if self.next and name == self.next[1]:
            return tag("span", "ww-board-chip ww-board-next", f"→ {name} ")
        return tag("span", "ww-board-chip", f"○ {name} ")

    def _link(self, lesson: Lesson, text: str) -> Element:
        return tag("a", "", text, href=quote((self.folder / lesson.file).as_posix()))

    def _tally(self, lesson: Lesson) -> str:
        return f"{len(self.passed.intersection(lesson.exercises))}/{len(lesson.exercises)}"

"""The part of the progress board that lists the predictions which the learner got wrong."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element

from kit.catalog.errors import CourseError
from kit.catalog.lesson import Lesson
from kit.catalog.questions import Option, Question, read_questions
from kit.grading.choices import Choice, chosen_option, read_choices
from kit.text.translation import tr, tr_plural
from kit.view.cards.card import phrase
from kit.view.picture.markup import tag


class _Prediction(NamedTuple):
    lesson: Lesson
    cell_id: str
    question: Question
    chosen: Option

    @property
    def reminder(self) -> tuple[str, str]:
        """The question's first paragraph and the learner's choice. Neither gives the answer."""
        asked = " ".join(self.question.question.partition("\n\n")[0].split())
        return asked, tr("You chose: {option}", option=self.chosen.shown)


class Review:
    """It shows nothing until the learner has made a prediction."""

    def __init__(self, folder: Path, lessons: Sequence[Lesson]) -> None:
        self.folder = folder
        choices, self.faults = read_choices(folder)
        self.made = [each for lesson in lessons for each in _made_in(lesson, folder, choices)]
        self.wrong = [each for each in self.made if not each.chosen.right]
        right, made = len(self.made) - len(self.wrong), len(self.made)
        self.score = _score(right, made)

    def lines(self) -> list[str]:
        items = [f"  {each.lesson.file}: {' '.join(each.reminder)}" for each in self.wrong]
        return ["", self.score, *items] if self.made else []

    def elements(self) -> list[Element]:
        if not self.made:
            return []
        heading = tag("p", "", tag("strong", "", self.score))
        rows = [*map(self._row, self.wrong)]
        table = tag("table", "ww-board-review", tag("tbody", "", *rows))
        return [heading, table] if rows else [heading]

    def _row(self, wrong: _Prediction) -> Element:
        notebook = quote((self.folder / wrong.lesson.file).as_posix())
        link = tag("a", "", wrong.lesson.title, href=f"{notebook}#cell-id={quote(wrong.cell_id)}")
        asked, chosen = map(phrase, wrong.reminder)
        about = tag("td", "", asked, tag("div", "ww-card-aside", chosen))
        return tag("tr", "", tag("th", "", link), about)


def _score(right: int, made: int) -> str:
    if right == made:
        return tr_plural(
            "{right} of {count} prediction right",
            "{right} of {count} predictions right",
            made,
            right=right,
        )
    return tr_plural(
        "{right} of {count} prediction right. Review these:",
        "{right} of {count} predictions right. Review these:",
        made,
        right=right,
    )


def _made_in(lesson: Lesson, folder: Path, choices: Sequence[Choice]) -> Iterator[_Prediction]:
    answered = {choice.question for choice in choices}
    for address, cell_id in lesson.predictions.items():
        if address in answered:
            with suppress(CourseError):  # The prediction's own cell reports it.
                for question in read_questions(folder, address):
                    if chosen := chosen_option(address, question, choices):
                        yield _Prediction(lesson, cell_id, question, chosen)

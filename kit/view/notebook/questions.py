"""`%%predict FILE/NAME` asks what a cell will do, and `%quiz LESSON` shows its quiz."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.error import UsageError
from IPython.display import display
from IPython.utils.capture import capture_output

from kit.catalog.errors import CourseError
from kit.catalog.lookup import find_course
from kit.catalog.questions import Question, find_file, read_questions
from kit.text.errors import format_error
from kit.text.translation import tr
from kit.view.cards.prediction import Output, other_result_card, prediction_card, result_text
from kit.view.cards.quiz import quiz_card
from kit.view.notebook.evaluate import evaluate

# The key in an output's metadata by which `kit verify` knows that a prediction's answer is wrong.
WRONG_ANSWER = "whichway_wrong_answer"


def register(ipython: Any) -> None:
    folder = Path.cwd()  # The notebook's, before any cell can change directory.

    def predict(line: str, cell: str) -> None:
        """Run this cell, and show its result only after a guess: `%%predict FILE/NAME`."""
        question, *others = _read(folder, line, "%%predict")
        if others:
            raise UsageError(
                tr("{name} has several questions. A prediction needs exactly one.", name=line)
            )
        outputs = _run_hidden(ipython, cell)
        if question.fits(result_text(outputs)):
            prediction_card(question, outputs).show()
        else:
            card = other_result_card(outputs)
            display(card, metadata={WRONG_ANSWER: True})  # type: ignore[no-untyped-call]

    def quiz(line: str) -> None:
        """Show a quiz: `%quiz 4` for that of lesson 4, `%quiz FILE` or `%quiz FILE/NAME`."""
        for question in _read(folder, line, "%quiz"):
            quiz_card(question).show()

    ipython.register_magic_function(predict, "cell")
    ipython.register_magic_function(quiz, "line")


def _read(folder: Path, line: str, magic: str) -> list[Question]:
    address = line.partition("#")[0].strip()
    if magic == "%quiz" and address and "/" not in address:
        address += "/quiz"
    if "/" not in address:
        raise UsageError(
            tr("Name the file and the question, as in `{magic} FILE/NAME`.", magic=magic)
        )
    file, _, name = address.partition("/")
    try:
        return read_questions(folder, f"{_file_called(folder, file)}/{name}")
    except CourseError as error:
        raise UsageError(str(error)) from None


def _file_called(folder: Path, name: str) -> str:
    """A file of questions goes by its own name, and by any name that `%restore` takes."""
    if find_file(folder, name):
        return name
    with suppress(CourseError):  # Reading the file says that it is missing.
        stem = find_course(folder).lesson(name).path.stem
        number, _, rest = stem.partition("_")
        return next((each for each in (stem, number, rest) if find_file(folder, each)), name)
    return name


def _run_hidden(ipython: Any, cell: str) -> list[Output]:
    """Run a cell. Return what it printed and displayed, and then its last value or its error."""
    last: list[Output] = []
    with capture_output() as captured:
        try:
            code = ipython.transform_cell(cell)
            if (value := evaluate(ipython, code, ipython.user_ns)) is not None:
                last.append(ipython.display_formatter.format(value)[0])
        except Exception as error:
            last.append({"text/plain": format_error(error)})
    printed = [{"text/plain": text} for text in (captured.stdout, captured.stderr) if text]
    return [*printed, *(output.data for output in captured.outputs), *last]

"""Read the questions of predictions and quizzes from the folder `questions` beside the lessons.

They are kept out of the notebook so that no cell's source shows an answer.
"""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, StringConstraints, TypeAdapter, ValidationError, model_validator

from kit.catalog.errors import CourseError
from kit.catalog.passages import Translate
from kit.catalog.passages.markdown import has_words, translated_markdown
from kit.text.errors import validation_faults
from kit.text.names import suggest
from kit.text.translation import tr

FOLDER = "questions"
VERSION = 1

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Option(BaseModel, extra="forbid", frozen=True):
    """One possible answer. Its text is in `right` or in `wrong`."""

    right: _Text | None = None
    wrong: _Text | None = None
    why: _Text
    shows: _Text | None = None  # Text in a prediction's result that proves this option right.
    label: _Text | None = None  # A translation. The option is still judged and stored by its text.

    @property
    def text(self) -> str:
        return self.right or self.wrong or ""

    @property
    def shown(self) -> str:
        return self.label or self.text

    def describes(self, result: str) -> bool:
        """Does the result contain `shows`? Without `shows`, is the option a line of the result?"""
        if self.shows:
            return bool(re.search(rf"(?<!\w){re.escape(self.shows)}(?!\w)", result))
        return self.text.replace("`", "") in map(str.strip, [result, *result.splitlines()])

    @model_validator(mode="after")
    def _is_right_or_wrong(self) -> Self:
        if bool(self.right) == bool(self.wrong):
            raise ValueError("give the option either `right` or `wrong`")
        if self.wrong and self.shows:
            raise ValueError("only a right option can have `shows`")
        return self


class Question(BaseModel, extra="forbid", frozen=True):
    question: _Text
    options: list[Option]
    explanation: str = ""  # Shown after any option is chosen.

    def fits(self, result: str) -> bool:
        """Do the right options, and no others, describe this result of a prediction's code?"""
        return all(option.describes(result) == bool(option.right) for option in self.options)

    def translated(self, translate: Translate) -> Self:
        question = translated_markdown(self.question, translate, "Question")
        options = []
        for option in self.options:
            note = "Right option" if option.right else "Wrong option"
            label = translate(option.text, note) if has_words(option.text) else None
            why = translated_markdown(option.why, translate, f"{note}: why")
            options.append(option.model_copy(update={"label": label, "why": why}))
        explanation = translated_markdown(self.explanation, translate, "Shown after any option")
        changes = {"question": question, "options": options, "explanation": explanation}
        return self.model_copy(update=changes)

    @model_validator(mode="after")
    def _offers_a_choice(self) -> Self:
        if len({bool(option.right) for option in self.options}) != 2:
            raise ValueError("give at least one right option and one wrong option")
        if len({option.text for option in self.options}) != len(self.options):
            raise ValueError("two options have the same text")
        return self


def read_questions(folder: Path, address: str) -> list[Question]:
    """The questions at an address such as `02/quiz`: the tables `[[quiz]]` of questions/02.toml."""
    stem, _, name = address.partition("/")
    path = f"{FOLDER}/{stem}.toml"
    tables = _read_file(find_file(folder, stem), path)
    if name not in tables:
        raise CourseError(f"{path} has no question called {name!r}. {suggest(name, tables)}")
    return _questions(tables[name], name, path)


def read_question_file(file: Path) -> dict[str, list[Question]]:
    """All the questions of a file, by their name."""
    path = f"{FOLDER}/{file.name}"
    return {name: _questions(each, name, path) for name, each in _read_file(file, path).items()}


def _questions(tables: object, name: str, path: str) -> list[Question]:
    found = tables if isinstance(tables, list) else [tables]
    try:
        return TypeAdapter(list[Question]).validate_python(found)
    except ValidationError as error:
        raise CourseError(f"Fix [[{name}]] in {path}: {validation_faults(error)[0]}") from None


def find_file(folder: Path, stem: str) -> Path | None:
    """The file of questions with this name, for a notebook in `folder`."""
    # A backup of a lesson is in a folder below the lessons.
    files = (each / FOLDER / f"{stem}.toml" for each in [folder, *folder.parents])
    return next((file for file in files if file.exists()), None)


def _read_file(file: Path | None, path: str) -> dict[str, Any]:
    if file is None:
        raise CourseError(
            tr(
                "The file {file} is missing. It belongs beside the lessons. "
                "In a workspace, `kit init` adds it again.",
                file=path,
            )
        )
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise CourseError(f"Save {path} as UTF-8.") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise CourseError(f"Fix {path}: {error}") from None
    version = tables.pop("version", None)
    if isinstance(version, int) and version > VERSION:
        raise CourseError(
            tr("{file} is for a newer Whichway. Upgrade Whichway to read it.", file=path)
        )
    if version != VERSION:
        raise CourseError(f"Begin {path} with the line `version = {VERSION}`.")
    return tables

"""Read a platform's own table of a class. It is the only sure source of the students' ids."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kit.catalog.errors import CourseError
from kit.course.gradebook.platforms import Platform

WHERE_TO_GET: dict[Platform, str] = {
    "canvas": "In Canvas, open Grades and choose Export.",
    "moodle": (
        'In Moodle, switch to English, open the submissions and choose "Download grading '
        'worksheet".'
    ),
    "blackboard": "In Blackboard, download the assignment's column of the Grade Center as CSV.",
}

_ID_COLUMNS: dict[Platform, str] = {
    "moodle": "identifier",
    "blackboard": "username",
    "canvas": "id",
}
_NAME_COLUMNS = ("full name", "student", "lastname", "firstname", "last name", "first name")
_BLACKBOARD_COLUMN = re.compile(r".*\|\d+")  # Week 3 [Total Pts: 5 Score] |81234


class Account(NamedTuple):
    id: str
    name: str
    group: str = ""  # Moodle gives it if the assignment is handed in by groups.


@dataclass(frozen=True)
class Worksheet:
    platform: Platform
    accounts: dict[str, Account]  # By id.
    grade_column: str = ""  # Blackboard finds the assignment by this heading.

    @property
    def names(self) -> dict[str, str]:
        return {id: account.name for id, account in self.accounts.items()}


def read_worksheet(file: Path) -> Worksheet:
    text = _text_of(file)
    for separator in ",;\t":  # Canvas and Excel choose one by the user's language.
        header, *rows = _rows(file, text, separator) or [[]]
        columns = [heading.casefold() for heading in header]
        for platform, id_column in _ID_COLUMNS.items():
            if id_column in columns:
                records = [dict(zip(columns, row, strict=False)) for row in rows]
                accounts = _by_id(file, [_account(platform, record) for record in records])
                column = _grade_column(file, header) if platform == "blackboard" else ""
                return Worksheet(platform, accounts, column)
    raise CourseError(
        f"The first row of {file} has no column called Identifier, ID or Username. Give the "
        f"table as the platform made it. {' '.join(WHERE_TO_GET.values())}"
    )


def _text_of(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise CourseError(f"{file} could not be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CourseError(f"{file} is not UTF-8 text. Save it as CSV UTF-8.") from None


def _rows(file: Path, text: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
    except csv.Error as error:
        raise CourseError(f"{file} is not a CSV table: {error}. Download it again.") from None


def _account(platform: Platform, record: dict[str, str]) -> Account:
    id = record.get(_ID_COLUMNS[platform], "")
    name = ", ".join(filter(None, map(record.get, _NAME_COLUMNS)))
    if platform != "moodle":
        return Account(id, name)
    number = re.fullmatch(r"\D*(\d+)", id)  # Participant 501
    return Account(number[1] if number else "", name, record.get("group", ""))


def _by_id(file: Path, accounts: list[Account]) -> dict[str, Account]:
    found: dict[str, Account] = {}
    for account in accounts:
        if account.id and found.setdefault(account.id, account) != account:
            raise CourseError(f"Two rows of {file} have the id {account.id}. Download it again.")
    if not found:
        raise CourseError(f"{file} lists no student. Download it again.")
    return found


def _grade_column(file: Path, header: list[str]) -> str:
    columns = list(filter(_BLACKBOARD_COLUMN.fullmatch, header))
    if len(columns) != 1:
        raise CourseError(
            f"{file} must have one column of grades, and it has {len(columns)}. "
            f"{WHERE_TO_GET['blackboard']}"
        )
    return columns[0]

"""Decide whose account on the platform each mark belongs to. Where that is not sure, say why."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kit.catalog.errors import CourseError
from kit.course.gradebook.platforms import Identity, name_key
from kit.course.gradebook.worksheet import WHERE_TO_GET, Account, Worksheet


class Owners(NamedTuple):
    """The accounts that get one mark. If there are none, `doubt` says why."""

    accounts: Sequence[Account] = ()
    doubt: str = ""


def find_owners(students: list[Identity], worksheet: Worksheet | None) -> list[Owners]:
    """The owners of each student's mark, in the same order."""
    platforms = {student.platform for student in students if student.platform}
    if worksheet and worksheet.platform not in platforms:
        raise CourseError(
            f"The worksheet is from {worksheet.platform.title()}, but no file in the download has "
            "a name from there. Give both as the platform made them."
        )
    if not platforms:
        return [Owners() for _ in students]
    found = [_owners(student, worksheet) for student in students]
    claims = Counter(account.id for owners in found for account in owners.accounts)
    twice = Owners(doubt="Other work in the download belongs to the same account.")
    return [twice if any(claims[a.id] > 1 for a in each.accounts) else each for each in found]


def _owners(student: Identity, worksheet: Worksheet | None) -> Owners:
    if not student.platform:
        return Owners(doubt="Its name is not one that the platform makes, so it has no id.")
    if student.platform == "canvas" and not student.id:
        return _without_a_canvas_id(student)
    if not worksheet or worksheet.platform != student.platform:
        # Even for a group, Canvas gives the id of a person.
        return Owners([Account(student.id, student.name)] if student.platform == "canvas" else [])
    if student.platform == "moodle":
        return _in_moodle(student, worksheet)
    if account := worksheet.accounts.get(student.id):
        return Owners([account])
    return Owners(doubt=f"The worksheet has no student with the id {student.id}.")


def _without_a_canvas_id(student: Identity) -> Owners:
    if student.name.startswith("anon_"):
        return Owners(doubt="A download from anonymous grading has no ids.")
    return Owners(
        doubt="More than one number in the file's name can be the student's id. To tell which, "
        f"give the gradebook with `--worksheet FILE`. {WHERE_TO_GET['canvas']}"
    )


def _in_moodle(student: Identity, worksheet: Worksheet) -> Owners:
    name = name_key(student.name)
    members = [a for a in worksheet.accounts.values() if a.group and name_key(a.group) == name]
    if len({member.group for member in members}) > 1:
        return Owners(doubt="Several groups in the worksheet have nearly this name.")
    if members:
        return Owners(members)
    if account := worksheet.accounts.get(student.id):
        # Older versions of Moodle give each member of a group a folder, as `GROUP-PERSON`.
        people = (account.name, "Participant")  # With anonymous grading, that is everyone's name.
        if name in {name_key(account.group + person) for person in people}:
            return Owners([account])
    return Owners(
        doubt="The worksheet has no group of this name, and no student with this name and id."
    )

"""Read the names that Canvas, Moodle and Blackboard give to the files and folders of a download."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple
from unicodedata import category, normalize

Platform = Literal["canvas", "moodle", "blackboard"]

# doejane_LATE_1102_900003_04_loops.ipynb: the name, a late mark, the user's id and the file's id.
# A group has its own name and the id of one member. With anonymous grading, `anon_CODE` stands
# for both the name and the user's id.
_CANVAS_FILE = r"_(?:(?P<order>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<code>anon_[A-Za-z0-9]{5})" + _CANVAS_FILE)
_CANVAS_NAME = re.compile(r"[^\sA-Z.]*(?<!_late)")
_CANVAS_AFTER_NAME = re.compile(r"(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)" + _CANVAS_FILE)
# Jane Doe_501_assignsubmission_file is a folder. Without folders, the file's name follows.
# A group has its own name and its own id, which can equal a person's. The default group has no id.
_MOODLE = re.compile(
    r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)"
)
# Week 3_jdoe_attempt_2026-10-14-12-00-00_04_loops.ipynb: the assignment, the user or the group, a
# word in the teacher's language, and the time. Each attempt also has a receipt that ends in .txt.
_BLACKBOARD = re.compile(
    r"(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)


class Identity(NamedTuple):
    name: str
    platform: Platform | None = None
    id: str = ""


class Upload(NamedTuple):
    student: Identity
    file: str  # The name that the student gave it. Empty for a folder that the platform made.
    order: int = 0  # A later upload has a higher number. Moodle gives none.
    is_late: bool = False
    is_typed: bool = False  # It is text that was typed into the platform's page.
    is_receipt: bool = False


def read_uploads(
    names: Collection[str], course_names: Collection[str] = (), users: Mapping[str, str] = {}
) -> dict[str, Upload]:
    """What each name at the top of a download says, if a platform made it.

    `users` has the name for each id in the platform's worksheet.
    """
    return (
        _from_canvas(names, course_names, users)
        | _from_blackboard(names, users)
        | _from_moodle(names)
    )


def name_key(name: str) -> str:
    """What is left of a name in any platform's file names: its letters and digits."""
    return "".join(
        each for each in normalize("NFKC", name).casefold() if category(each)[0] in "LMN"
    )


def _from_moodle(names: Iterable[str]) -> dict[str, Upload]:
    return {
        name: Upload(
            Identity(found["student"], "moodle", found["id"] or ""),
            found["file"],
            is_typed=found["kind"] == "onlinetext",
        )
        for name in names
        if (found := _MOODLE.fullmatch(name))
    }


def _from_blackboard(names: Iterable[str], users: Collection[str]) -> dict[str, Upload]:
    matches = {name: found for name in names if (found := _BLACKBOARD.fullmatch(name))}
    title = _blackboard_title({found["head"] for found in matches.values()}, users)
    uploads = {}
    for name, found in matches.items():
        user = found["head"].removeprefix(title) if title else found["head"].rpartition("_")[2]
        student, order = Identity(user, "blackboard", user), int(found["time"].replace("-", ""))
        uploads[name] = Upload(student, found["file"] or "", order, is_receipt=not found["file"])
    return uploads


def _blackboard_title(heads: set[str], users: Collection[str]) -> str:
    """Both the title and a user's name can hold `_`, but all the files share the title."""
    first = min(heads, default="")
    beginnings = (first[: found.end()] for found in re.finditer("_", first))
    shared = [each for each in beginnings if all(head.startswith(each) for head in heads)]
    return max(
        reversed(shared),
        key=lambda title: sum(head.removeprefix(title) in users for head in heads),
        default="",
    )


def _from_canvas(
    names: Iterable[str], course_names: Collection[str], users: Mapping[str, str]
) -> dict[str, Upload]:
    """team_2_1105_901_w.ipynb can be from user 2 or from user 1105, so look for evidence."""
    readings = {name: found for name in names if (found := list(_canvas_readings(name)))}
    beyond_doubt = {found[0].student for found in readings.values() if len(found) == 1}
    evidence: list[Callable[[Upload], bool]] = [
        lambda each: each.student.id in users,
        lambda each: name_key(users.get(each.student.id, "?")) == name_key(each.student.name) != "",
        lambda each: each.student in beyond_doubt,
        lambda each: each.file.startswith(tuple(course_names)),
    ]
    uploads = {}
    for name, found in readings.items():
        for speaks_for in evidence:
            found = list(filter(speaks_for, found)) or found
        *others, last = found
        unknown = Identity(f"{last.student.name}_{last.student.id}", "canvas")
        uploads[name] = last._replace(student=unknown) if others else last
    return uploads


def _canvas_readings(name: str) -> Iterator[Upload]:
    def upload(student: Identity, found: re.Match[str]) -> Upload:
        file, order = found["file"] or found["typed"], int(found["order"] or 0)
        return Upload(student, file, order, bool(found["late"]), bool(found["typed"]))

    if found := _CANVAS_ANONYMOUS.fullmatch(name):
        yield upload(Identity(found["code"], "canvas"), found)
        return
    for gap in re.finditer("_", name):
        student, rest = name[: gap.start()], name[gap.end() :]
        if _CANVAS_NAME.fullmatch(student) and (found := _CANVAS_AFTER_NAME.fullmatch(rest)):
            yield upload(Identity(student, "canvas", found["id"]), found)

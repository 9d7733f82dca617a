"""Read the names that Canvas and Moodle give to the files and folders of a download."""

import re
from typing import Literal, NamedTuple

Platform = Literal["canvas", "moodle"]

# doejane_LATE_1102_900003_04_loops.ipynb: the name, a late mark, the user's id and the file's id.
# With anonymous grading, `anon_CODE` stands for both the name and the user's id.
_CANVAS = re.compile(
    r"(?:(?P<anonymous>(?P<anonymous_late>LATE_)?anon_[A-Za-z0-9]{5})"
    r"|(?P<student>[^\sA-Z]*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*))"
    r"_(?:[1-9]\d*_(?P<file>.+)|(?P<typed>text|link)\.html)"
)
# Jane Doe_501_assignsubmission_file is a folder. Without folders, the file's name follows.
_MOODLE = re.compile(
    r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)"
)


class Identity(NamedTuple):
    name: str
    platform: Platform | None = None
    id: str = ""


class Upload(NamedTuple):
    student: Identity
    file: str  # The name that the student gave it. Empty for a folder that the platform made.
    is_late: bool = False
    is_typed: bool = False  # It is text that was typed into the platform's page.


def parse_upload(name: str) -> Upload | None:
    """What a name at the top of a download says, if a platform made it."""
    if found := _MOODLE.fullmatch(name):
        student = Identity(found["student"], "moodle", found["id"])
        return Upload(student, found["file"], is_typed=found["kind"] == "onlinetext")
    if found := _CANVAS.fullmatch(name):
        anonymous = (found["anonymous"] or "").removeprefix("LATE_")
        student = Identity(anonymous or found["student"], "canvas", found["id"] or "")
        is_late = bool(found["late"] or found["anonymous_late"])
        return Upload(student, found["file"] or "", is_late, bool(found["typed"]))
    return None

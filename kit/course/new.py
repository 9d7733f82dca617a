"""Start a course of one's own from the template that comes with Whichway."""

import json
import shutil
from importlib.metadata import distribution
from pathlib import Path

from kit.catalog.course import Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.files import writing
from kit.catalog.folders import BUNDLED
from kit.course.authoring.refresh import refresh_all

TEMPLATE = BUNDLED / "template"


def new_course(folder: Path) -> Course:
    """Copy the template, and run its lesson so that the stored outputs are this version's."""
    with writing(folder):
        if {entry.name for entry in folder.glob("*")} - {".git", ".venv"}:
            raise CourseError(f"{folder} already holds other files. Name a new or empty folder.")
        for original in TEMPLATE.rglob("*"):
            if original.is_file() and "__pycache__" not in original.parts:
                copy = folder / original.relative_to(TEMPLATE)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original, copy)  # An installed file may be read-only.
        with (folder / "requirements.txt").open("a", encoding="utf-8") as requirements:
            print(_requirement(), file=requirements)
    course = read_course(folder)
    _, problems = refresh_all(course)
    if problems:
        raise CourseError(f"The course is in {folder}, but its lesson did not run. {problems[0]}")
    return course


def _requirement() -> str:
    """The line that makes pip install this same Whichway."""
    origin = json.loads(distribution("whichway").read_text("direct_url.json") or "{}")
    if source := origin.get("vcs_info"):
        return f"whichway[langgraph] @ {source['vcs']}+{origin['url']}@{source['commit_id']}"
    # A bare name would fetch whatever package has that name on PyPI.
    return f"whichway[langgraph] @ {origin.get('url', 'file:///path/to/whichway')}"

"""Start a course of one's own from the template that comes with Whichway."""

import json
from importlib.metadata import distribution
from pathlib import Path

from kit.catalog.course import Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically, writing
from kit.catalog.folders import BUNDLED
from kit.course.authoring.refresh import refresh_all

TEMPLATE = BUNDLED / "template"
UNFINISHED = ".whichway-unfinished"  # While this file is in the folder, `kit new` can go on.


def new_course(folder: Path) -> Course:
    """Copy the template, and run its lesson so that the stored outputs are this version's."""
    with writing(folder):
        present = {entry.name for entry in folder.glob("*")} - {".git", ".venv"}
        if present and UNFINISHED not in present:
            raise CourseError(f"{folder} already holds other files. Name a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / UNFINISHED).touch()
        for name, content in _template_files().items():
            if not (folder / name).exists():  # An earlier try wrote it, and it may have edits.
                write_atomically(folder / name, content)
    course = read_course(folder)
    _, problems = refresh_all(course)
    if problems:
        raise CourseError(
            f"The lesson in {folder} did not run. Fix this, then run `kit new` again. {problems[0]}"
        )
    (folder / UNFINISHED).unlink()
    return course


def _template_files() -> dict[str, bytes]:
    files = {
        path.relative_to(TEMPLATE).as_posix(): path.read_bytes()
        for path in TEMPLATE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    files["notebooks/conftest.py"] = (BUNDLED / "notebooks/conftest.py").read_bytes()  # For nbval.
    files["requirements.txt"] += f"{_requirement()}\n".encode()
    return files


def _requirement() -> str:
    """The line that makes pip install this same Whichway."""
    origin = json.loads(distribution("whichway").read_text("direct_url.json") or "{}")
    if source := origin.get("vcs_info"):
        return f"whichway[langgraph] @ {source['vcs']}+{origin['url']}@{source['commit_id']}"
    # A bare name would fetch whatever package has that name on PyPI.
    return f"whichway[langgraph] @ {origin.get('url', 'file:///path/to/whichway')}"

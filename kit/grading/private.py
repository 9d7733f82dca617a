"""Grade an answer as the instructor does: with the public checks, and then the private ones."""

import re
from dataclasses import replace
from pathlib import Path

from kit.catalog.errors import CourseError
from kit.catalog.exercise import PRIVATE_CHECKS, Exercise
from kit.catalog.folders import exercise_folders
from kit.grading.causes import Cause
from kit.grading.grader import LIMITS, grade
from kit.grading.limits import Limits
from kit.grading.verdict import Verdict

NAMED_AS_PRIVATE_CHECKS = re.compile(r"(private|hidden)[ _-]?(check|test)", flags=re.IGNORECASE)

_DEFINES_CHECK = re.compile(rb"^(\xef\xbb\xbf)?def check\(", flags=re.MULTILINE)


def grade_fully(exercise: Exercise, source: str, *, limits: Limits = LIMITS) -> Verdict:
    """Grade with both kinds of checks. An answer that meddles with them does not pass.

    A notebook never calls this, so no stored output can show a private check.
    """
    verdict = grade(exercise, source, limits=limits)
    if verdict.verdict == "passed" and (private := _with_private_checks(exercise)):
        final = grade(private, source)
        remarks = tuple(dict.fromkeys(verdict.remarks + final.remarks))
        verdict = replace(final, is_private=final.verdict != "passed", remarks=remarks)
    if verdict.verdict == "passed" and verdict.remarks:
        return replace(verdict, verdict="could_not_grade", coded_cause=Cause("suspect_pass"))
    return verdict


def refuse_unused_checks(root: Path, below: str = "**") -> None:
    """Raise if a file in the course looks like private checks, but would never be run.

    `below` is a pattern for the folders to search, inside `exercises/` and `solutions/`.
    """
    for file in sorted(root.glob(f"exercises/{below}/[!.]*.py")):
        if NAMED_AS_PRIVATE_CHECKS.match(file.name):
            raise CourseError(
                f"Learners would get {file.relative_to(root).as_posix()}. "
                f"Move it to the folder solutions/, as {_right_place(file, root)}."
            )
    for file in sorted(root.glob(f"solutions/{below}/[!.]*")):
        if _looks_like_checks(file) and not _is_used(file, root):
            raise CourseError(
                f"{file.relative_to(root).as_posix()} looks like private checks, but it would "
                f"not be run. Make it {_right_place(file, root)}, or move it out of solutions/."
            )


def _with_private_checks(exercise: Exercise) -> Exercise | None:
    for below in (exercise.name, f"*/{exercise.name}"):
        refuse_unused_checks(exercise.root, below)
    private = replace(exercise, uses_private_checks=True)
    return private if private.checks_file.exists() else None


def _looks_like_checks(file: Path) -> bool:
    if file.parent.name in ("__pycache__", ".ipynb_checkpoints") or not file.is_file():
        return False
    if NAMED_AS_PRIVATE_CHECKS.match(file.name):
        return True
    may_be = file.suffix == ".py" and file.stem not in ("solution", "alternative")
    return may_be and bool(_DEFINES_CHECK.search(file.read_bytes()))


def _is_used(file: Path, root: Path) -> bool:
    """Is it an exercise's private checks, an editor's backup of them, or a module of theirs?"""
    if file.name.startswith(PRIVATE_CHECKS):
        public = root / "exercises" / file.parent.relative_to(root / "solutions")
        return (public / "checks.py").exists() and file.with_name(PRIVATE_CHECKS).exists()
    imported = re.compile(rf"^\s*(from|import) .*\b{re.escape(file.stem)}\b", flags=re.MULTILINE)
    checks = root.glob(f"solutions/**/{PRIVATE_CHECKS}")
    texts = (each.read_text(encoding="utf-8-sig", errors="replace") for each in checks)
    # Private checks import the public file, which is also called `checks`.
    return file.stem != "checks" and any(map(imported.search, texts))


def _right_place(file: Path, root: Path) -> str:
    folder = exercise_folders(root).get(file.parent.name)
    place = folder.relative_to(root / "exercises").as_posix() if folder else "LESSON/NAME"
    return f"solutions/{place}/{PRIVATE_CHECKS}"

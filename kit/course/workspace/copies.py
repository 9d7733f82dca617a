"""Copy lessons to a workspace. Nothing here overwrites an edit without a backup."""

import json
from enum import Enum
from itertools import count
from pathlib import Path

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically, writing
from kit.catalog.fresh_copies import lesson_of_copy, restore_command
from kit.catalog.language import other_editions, remember_language
from kit.catalog.lookup import BACKUPS, MANIFEST, link_to_course
from kit.catalog.manifest import fingerprint, read_manifest, release_of, write_manifest
from kit.catalog.switching import in_edition
from kit.course.workspace.trust import pass_on_trust, trust
from kit.text.translation import current_language, tr, tr_later

DEFAULT = Path("whichway-course")


class Change(Enum):
    """What `init` did with one file, in the words that the learner reads."""

    ADDED = tr_later("Added {name}.")
    UPDATED = tr_later("Updated {name}.")
    CURRENT = tr_later("{name} is up to date.")
    EDITED = tr_later("Kept your edited {name}.")
    EDITED_AND_OUTDATED = tr_later(
        "Kept your edited {name}. It has a newer version. To get that, run `{restore}` in a cell."
    )
    SWITCHED = tr_later(
        "Changed the language of {name}, and kept your edits. Its backup is in {backups}."
    )
    SWITCHED_AND_OUTDATED = tr_later(
        "Changed the language of a part of {name}, and kept your edits. Its backup is in "
        "{backups}. To get the lesson's newer version, run `{restore}` in a cell."
    )
    NEWER = tr_later("Kept {name}, which is from a newer Whichway than this one. Upgrade this one.")

    def describe(self, name: str, course: Course) -> str:
        commands = {lesson.file: restore_command(lesson, course) for lesson in course.lessons}
        return tr(self.value, name=name, restore=commands.get(name), backups=BACKUPS)


def locate(folder: Path | None) -> Path:
    """The folder given, else the current folder if it is a workspace, else the default one."""
    return folder or (Path() if MANIFEST.exists() else DEFAULT)


def existing(folder: Path | None) -> Path:
    """As `locate`, for a workspace that has to be there already."""
    workspace = locate(folder)
    if not (workspace / MANIFEST.parent).is_dir():
        raise CourseError(
            tr(
                "There is no workspace in {folder}. Name its folder, or make one with `kit init`.",
                folder=workspace,
            )
        )
    return workspace


def init(workspace: Path, course: Course) -> dict[str, Change]:
    """Add what is missing, update what was not edited, and say what became of each file.

    The workspace takes the current language, also in what is not edited of an edited notebook.
    """
    with writing(workspace):
        update = _Update(workspace, course)
        link_to_course(workspace, course)
        remember_language(workspace, current_language())
        fresh_copies = update.switch_fresh_copies()
        changes = {name: update.bring(name) for name in update.originals} | fresh_copies
        manifest = update.manifest
        if not manifest.is_newer_than(course):
            manifest.release = release_of(course) or manifest.release
        # This comes last. If the command is stopped earlier, the next run finishes the job.
        if manifest != read_manifest(workspace):
            write_manifest(workspace, manifest)
    trust(lesson.path for lesson in course.lessons)
    return changes


def reset(workspace: Path, name: str, course: Course) -> tuple[Path, Path | None]:
    """Restore one lesson. Returns its path, and its backup's if there was a file to keep."""
    original = course.lesson(name).path
    lesson = workspace / original.name
    with writing(workspace):
        manifest = read_manifest(workspace)
        backup = _back_up(lesson) if lesson.exists() else None
        write_atomically(lesson, original.read_bytes())
        manifest.files[lesson.name] = fingerprint(original)
        write_manifest(workspace, manifest)
    trust([original])
    return lesson, backup


class _Update:
    """One run of `init`. It judges each file by its content, so a stopped run can be repeated."""

    def __init__(self, workspace: Path, course: Course) -> None:
        self.workspace, self.course = workspace, course
        self.manifest = read_manifest(workspace)
        self.originals = course.workspace_files()
        self._editions = [each.workspace_files() for each in other_editions(course)]
        self._lessons = {lesson.file for lesson in course.lessons}

    def bring(self, name: str) -> Change:
        """Bring one of the course's files up to date, as far as the learner's edits allow."""
        copy, original, files = self.workspace / name, self.originals[name], self.manifest.files
        latest, now = fingerprint(original), fingerprint(copy) if copy.exists() else None
        if now == latest:
            files[name] = latest
            return Change.CURRENT
        versions = self._versions(name)
        if now and self.manifest.is_newer_than(self.course) and files.get(name) not in versions:
            return Change.NEWER
        if not now or now == files.get(name) or now in versions:
            write_atomically(copy, original.read_bytes())
            files[name] = latest
            return Change.UPDATED if now else Change.ADDED
        if files.get(name) in versions:
            files[name] = latest
        is_switched = self._switch(copy, name)
        given = [files.get(name, latest), *self.manifest.fresh_copies.values()]
        if name in self._lessons and latest not in given:
            return Change.SWITCHED_AND_OUTDATED if is_switched else Change.EDITED_AND_OUTDATED
        return Change.SWITCHED if is_switched else Change.EDITED

    def switch_fresh_copies(self) -> dict[str, Change]:
        """The copies that `%restore` made change their language too, but never their version."""
        changes, fresh_copies = {}, self.manifest.fresh_copies
        for name, as_copied in fresh_copies.items():
            copy, lesson = self.workspace / name, lesson_of_copy(name)
            if lesson not in self.originals:
                continue
            original, versions = self.originals[lesson], self._versions(lesson)
            if as_copied in versions:
                fresh_copies[name] = fingerprint(original)
            if not copy.exists():
                continue
            if fingerprint(copy) in versions - {fingerprint(original)}:
                write_atomically(copy, original.read_bytes())
                changes[name] = Change.UPDATED
            elif self._switch(copy, lesson):
                changes[name] = Change.SWITCHED
        return changes

    def _in_other_languages(self, name: str) -> list[Path]:
        paths = dict.fromkeys(files[name] for files in self._editions if name in files)
        return [path for path in paths if path != self.originals[name]]

    def _versions(self, name: str) -> set[str]:
        """The fingerprints of the course's file, in every language."""
        return set(map(fingerprint, [self.originals[name], *self._in_other_languages(name)]))

    def _switch(self, copy: Path, name: str) -> bool:
        """Change the language of an edited notebook. Returns whether that changed the file."""
        if copy.suffix != ".ipynb" or not (paths := self._in_other_languages(name)):
            return False
        wanted, *others = (json.loads(path.read_bytes()) for path in [self.originals[name], *paths])
        before = copy.read_bytes()
        try:
            notebook = json.loads(before)
            switched = in_edition(notebook, wanted, others)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return False  # A damaged notebook is kept like any other edit.
        if switched == notebook:
            return False
        # The backslashes that stand for half of a surrogate pair are also valid JSON.
        after = json.dumps(switched, indent=1, ensure_ascii=False).encode(errors="backslashreplace")
        pass_on_trust(before, after)
        _back_up(copy)
        write_atomically(copy, after)
        return True


def _back_up(lesson: Path) -> Path:
    names = (lesson.parent / BACKUPS / f"{lesson.stem}-{n}.ipynb" for n in count(1))
    backup = next(name for name in names if not name.exists())
    write_atomically(backup, lesson.read_bytes())
    return backup

"""Set up a kernel in the browser. web/start.mjs calls `prepare`."""

import json
import os
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from kit.catalog.course import Course, read_course
from kit.catalog.errors import CourseError
from kit.catalog.language import remember_language, speaks
from kit.catalog.manifest import fingerprint, read_manifest, write_manifest
from kit.catalog.switching import in_edition
from kit.course.site.on_demand import BundleFinder
from kit.course.site.thread_pools import work_without_threads
from kit.grading.hosts import timer
from kit.text.translation import ENGLISH, tr, tr_later

DRIVE = Path("/drive")  # Where JupyterLite shows Python the files that the browser keeps.

_NEEDED_AT_ONCE = ["kit.view.notebook.magic", "kit.view.explorer.explore"]
_NO_DRIVE = tr_later(
    "This window does not let Python save files, so the exercises that you pass will not be "
    "remembered. Reload the page. If you see this again, open the course in a window that is not "
    "private, at an address that begins with https."
)


def prepare() -> None:
    """Do all that can be done while the page loads. The learner's files are not there yet."""
    ipython: Any = get_ipython()
    vars(time).update(sleep=timer.sleep)
    work_without_threads()
    sys.meta_path.append(BundleFinder())
    _send_none_as_null()
    ipython.Completer.use_jedi = False
    for module in _NEEDED_AT_ONCE:
        import_module(module)
    course = read_course()

    def run_first_cell(code: str) -> Any:
        del ipython.kernel.run
        _use_drive(ipython, course)
        ipython.extension_manager.load_extension("kit")
        return ipython.kernel.run(code)

    ipython.kernel.run = run_first_cell


def _use_drive(ipython: Any, course: Course) -> None:
    if DRIVE.is_dir():
        from js import whichway  # Set by web/start.mjs.

        whichway.supportDatabases(str(DRIVE))
        if not speaks(DRIVE, course.language):
            remember_language(DRIVE, course.language)
        with suppress(CourseError, OSError):  # Without it, only the notice of an update is lost.
            note_versions(DRIVE, course)
    else:
        os.chdir(course.root / "notebooks")  # The lessons need the files beside them.
        ipython.events.register("pre_run_cell", lambda _: print(tr(_NO_DRIVE), file=sys.stderr))


def _send_none_as_null() -> None:
    """A widget's page expects `null`, as from any other kernel. Pyodide would send `undefined`."""
    from pyodide.ffi import jsnull
    from pyodide_kernel.comm import Comm

    def with_nulls(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: with_nulls(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [*map(with_nulls, value)]
        return jsnull if value is None else value

    def publish(comm: Any, kind: str, data: Any = None, *others: Any, **options: Any) -> None:
        original(comm, kind, with_nulls(data or {}), *others, **options)

    original, Comm.publish_msg = Comm.publish_msg, publish


def note_versions(workspace: Path, course: Course) -> None:
    """Note which version of each lesson the learner has, so that the board can tell of a newer one.

    No lesson is written here. The browser shows the site's own file until the learner edits it.
    """
    manifest = read_manifest(workspace)
    before = dict(manifest.files)
    # The English lesson stands for the version, so that another language is not taken for one.
    for english, lesson in zip(course.in_language(ENGLISH).lessons, course.lessons, strict=True):
        latest, copy = fingerprint(english.path), workspace / lesson.file
        is_outdated = manifest.files.setdefault(lesson.file, latest) != latest
        if is_outdated and copy.exists() and fingerprint(copy) == fingerprint(lesson.path):
            manifest.files[lesson.file] = latest
    if manifest.files != before:
        write_manifest(workspace, manifest)


def switch_language(notebooks: str) -> str:
    """For web/lessons.js: a learner's notebook in another language. All is JSON."""
    stored, wanted, old = json.loads(notebooks)
    stamp = wanted["metadata"]["whichway"]
    metadata = stored["metadata"] | {"whichway": stamp}
    return json.dumps({**in_edition(stored, wanted, [old]), "metadata": metadata})

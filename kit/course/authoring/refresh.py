"""Run a lesson again and store it, so that an unchanged lesson gives an unchanged file."""

import re
import subprocess
import sysconfig
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from kit.catalog.cells import TRANSLATED_ID, cell_id
from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.folders import LOCALES, edition_folder
from kit.catalog.lesson import Lesson
from kit.course.authoring.lesson_copy import CELL_SECONDS, lesson_copy
from kit.course.authoring.minutes import with_true_minutes
from kit.course.authoring.predictions import wrong_predictions
from kit.course.notebooks import code_cells, filled_in, name_of, read_notebook, write_notebook
from kit.course.parallel import run_all
from kit.course.saving import drop_widgets
from kit.course.translating.catalogs import compile_catalog
from kit.course.translating.files import side_files, translated_notebook
from kit.course.translating.translate import chosen_languages
from kit.text.translation import ENGLISH
from kit.view.cards.prediction import PICTURE_PREFIX

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
KEPT_CELL_METADATA = ("tags", "jupyter", TRANSLATED_ID)


def refresh_all(
    course: Course,
    wanted: Sequence[str] = (),
    *,
    languages: Sequence[str] = (),
    redraw: bool = False,
) -> tuple[list[Path], list[str]]:
    """The lessons that changed, and why any could not be refreshed. Those are left as they were."""
    course = course.in_language(ENGLISH)
    lessons = course.select_lessons(wanted)
    changed, problems = [], []

    def attempt(lesson: Lesson, language: str) -> None:
        file = edition_folder(course.root, language) / lesson.file
        try:
            if _refresh(file, lesson, course.in_language(language), redraw):
                changed.append(file)
        except ValueError as error:
            problems.append(f"{course.name_of(file)}: {error}")
            if language == ENGLISH:  # Its translations would fail in the same way.
                lessons.remove(lesson)

    for language in chosen_languages(course, languages):
        if language != ENGLISH:
            _prepare_edition(course, language, lessons)
        titles = _titles(course, language)
        run_all([partial(attempt, lesson, language) for lesson in lessons], "Refreshing")
        # The board on the start page shows the titles that were stored when it ran.
        if _titles(course, language) != titles and course.start in lessons:
            attempt(course.start, language)
    return sorted(set(changed)), sorted(set(problems))


def _titles(course: Course, language: str) -> list[str] | None:
    with suppress(CourseError):  # Refreshing a damaged lesson reports it.
        return [lesson.title for lesson in replace(course, language=language).lessons]
    return None


def _prepare_edition(course: Course, language: str, lessons: Sequence[Lesson]) -> None:
    """Write what its lessons need in order to run."""
    for file in (course.root / LOCALES / language).glob("*/[!.]*.po"):
        compile_catalog(file)
    for name, content in side_files(course, language, lessons).items():
        write_atomically(edition_folder(course.root, language) / name, content, durable=False)


def _refresh(file: Path, lesson: Lesson, course: Course, redraw: bool) -> bool:
    """Store the lesson's starters and outputs as they are now. Says whether the file changed."""
    if course.language == ENGLISH:
        fresh = _english_notebook(lesson, course)
    else:
        fresh = translated_notebook(lesson, course.in_language(ENGLISH), course.language)
    with lesson_copy(course) as (folder, environment):
        _run(fresh, folder, environment)
    if problems := list(wrong_predictions(fresh)):
        raise CourseError("\n".join(problems))
    _remove_local_details(fresh)
    _refuse_paths(fresh, [course.root, folder, *map(sysconfig.get_path, ["stdlib", "purelib"])])

    stored = _stored(file)
    # Pictures vary with a machine's fonts and a run's timing, so by themselves they are no change.
    if stored and not redraw and _compared_content(fresh) == _compared_content(stored):
        for new, old in zip(code_cells(fresh), code_cells(stored), strict=True):
            new.outputs = deepcopy(old.outputs)
    drop_widgets(fresh)
    if fresh != stored:
        write_notebook(file, fresh)
    return fresh != stored


def _english_notebook(lesson: Lesson, course: Course) -> NotebookNode:
    """With today's starters and minutes, and the ids that its cells have in every language."""
    notebook = filled_in(read_notebook(lesson.path), lambda name: course.exercise(name).starter)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = with_true_minutes(cell.source, course)
        seen[cell.source] += 1
        cell.id = cell_id(cell.source, seen[cell.source])
    return notebook


def _stored(file: Path) -> NotebookNode | None:
    """A translated lesson may be missing or damaged, as after a merge. It is made again."""
    with suppress(FileNotFoundError, CourseError):
        return read_notebook(file)
    return None


def _run(notebook: NotebookNode, folder: Path, environment: dict[str, str]) -> None:
    for cell in code_cells(notebook):
        cell.outputs, cell.execution_count = [], None
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_SECONDS,
        skip_cells_with_tag="nbval-skip",
        coalesce_streams=True,
    )
    try:
        client.execute(cwd=str(folder), env=environment, stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        last = [cell for cell in code_cells(notebook) if cell.execution_count][-1]
        raise CourseError(
            f"{name_of(last)} raised {error.ename}: {error.evalue}\n"
            "Fix it, or tag it raises-exception if it is meant to."
        ) from None
    except (RuntimeError, TimeoutError) as error:
        raise CourseError(f"The lesson did not run to its end: {error}") from None


def _remove_local_details(notebook: NotebookNode) -> None:
    """Remove what depends on this machine or on the time of the run."""
    notebook.update(metadata=METADATA, nbformat_minor=5)  # type: ignore[no-untyped-call]
    for cell in notebook.cells:
        cell.metadata = {
            key: cell.metadata[key] for key in KEPT_CELL_METADATA if key in cell.metadata
        }
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]


def _refuse_paths(notebook: NotebookNode, paths: list[Path | str]) -> None:
    for cell in code_cells(notebook):
        for path in paths:
            # `repr` doubles the backslashes of a Windows path, so it is used on both sides.
            if repr(str(path)).strip("'") in repr(cell.outputs):
                raise CourseError(
                    f"{name_of(cell)} shows the path {path}, which no other machine has. "
                    "Fix the warning or the print that shows it."
                )


def _compared_content(notebook: NotebookNode) -> list[object]:
    """The outputs that nbval compares, and each cell's id, which is a hash of its code."""
    notebook = deepcopy(notebook)
    drop_widgets(notebook)
    for cell in code_cells(notebook):
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            cell.outputs = []
        for output in cell.outputs:
            data = output.get("data", {})
            data.pop("image/svg+xml", None)
            if "text/html" in data:
                data["text/html"] = re.sub(
                    f'{re.escape(PICTURE_PREFIX)}[^"]*', "", data["text/html"]
                )
    return [(cell.get("id"), cell.execution_count, cell.outputs) for cell in code_cells(notebook)]

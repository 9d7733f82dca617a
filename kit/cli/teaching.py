"""The commands for writing, publishing and grading a course."""

from pathlib import Path
from typing import Annotated

import typer

from kit.catalog.language import language_called, languages_with
from kit.cli.options import CourseFolder, chosen_course, chosen_edition, language_option
from kit.text.translation import ENGLISH, set_language

Lessons = Annotated[
    list[str] | None, typer.Argument(metavar="[LESSON]...", help="Numbers or names. Default: all.")
]
Languages = Annotated[
    list[str] | None,
    typer.Option("--lang", metavar="CODE", help="Only this edition, such as en. Default: all."),
]


def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Start a course of your own, with one lesson and one exercise."""
    from kit.course.new import new_course

    course = new_course(folder)
    print(f"Your course is in {course.root}. Its README.md says what to do next.")


def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the copy.")],
    course: CourseFolder = None,
) -> None:
    """Write the learners' copy of a course, without solutions or private checks."""
    from kit.course.release.release import release, spare_files

    original = chosen_course(course)
    copy = release(original, folder)
    for name in spare_files(original):
        print(f"{name} is left out, because it is named as a backup or a copy.")
    print(f"Lessons: {len(copy.lessons)}. Exercises: {len(copy.exercises)}.")
    print(f"The learners' copy is in {copy.root}. They open it with `kit lab --course DIR`.")


def grade(
    path: Annotated[
        Path,
        typer.Argument(help="A download from Canvas, Moodle or Blackboard, or any folder or zip."),
    ],
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the verdicts.")] = None,
    scores: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the points.")] = None,
    feedback: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a page for each student.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAMES", help="Exercises or lessons, with commas. Default: all."),
    ] = None,
    worksheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The platform's CSV of the class, which gives the ids."),
    ] = None,
    name_encoding: Annotated[
        str, typer.Option(metavar="NAME", help="The encoding of the file names, such as gbk.")
    ] = "utf-8",
    course: CourseFolder = None,
    language: Annotated[
        str | None, language_option("The feedback's language. Default: that of each hand-in.")
    ] = None,
) -> None:
    """Grade a class. It runs the students' code, and is no sandbox.

    Without --csv, --scores and --feedback, it writes all three to the folder PATH-grades.
    """
    from kit.course.gradebook.grade_class import grade_class
    from kit.course.gradebook.outputs import Outputs
    from kit.course.gradebook.summary import summary

    outputs = Outputs(csv, scores, feedback) if csv or scores or feedback else Outputs.beside(path)
    set_language(ENGLISH)  # The tables and the summary are the same for every class.
    chosen = chosen_course(course)
    if language is not None:
        language = language_called(language, languages_with(chosen))
    gradebook, written = grade_class(
        path, outputs, chosen, only or [], name_encoding, worksheet, language
    )
    print(summary(gradebook), "", *written, sep="\n")


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the site.")],
    course: CourseFolder = None,
    language: Annotated[
        str | None, language_option("The language that the site opens in. Default: en.")
    ] = None,
) -> None:
    """Build the course as a static site, which runs in a browser with nothing to install."""
    from kit.course.site.build import build_site

    build_site(chosen_edition(course, language or ENGLISH), folder)
    print(f"The site is in {folder}. Publish that folder with any static web server.")


def verify(
    lessons: Lessons = None, languages: Languages = None, course: CourseFolder = None
) -> None:
    """Check the course, or some lessons and their exercises. Exit status: 0 or 1."""
    from kit.course.authoring.verify import verify

    found = verify(chosen_course(course), lessons or [], languages=languages or [])
    for lesson, minutes in found.minutes.items():
        print(f"{lesson} takes {minutes.whole} minutes, and its core takes {minutes.core}.")
    _conclude(found.problems, f"Lessons: {len(found.lessons)}. Exercises: {len(found.exercises)}.")


def refresh(
    lessons: Lessons = None,
    languages: Languages = None,
    redraw: Annotated[
        bool, typer.Option("--redraw", help="Store new pictures even where nothing else changed.")
    ] = False,
    course: CourseFolder = None,
) -> None:
    """Run the course's lessons again, and store their starters and outputs."""
    from kit.course.authoring.refresh import refresh_all

    chosen = chosen_course(course)
    changed, problems = refresh_all(chosen, lessons or [], languages=languages or [], redraw=redraw)
    for lesson in changed:
        print(f"Refreshed {chosen.name_of(lesson)}.")
    _conclude(problems, f"Lessons changed: {len(changed)}.")


def translate(
    language: Annotated[str, typer.Argument(help="Its code, such as zh.")],
    lessons: Lessons = None,
    course: CourseFolder = None,
) -> None:
    """Make or update the catalogs of a language, and compile them."""
    from kit.course.translating.translate import translate

    chosen = chosen_course(course)
    left = translate(chosen, language, lessons or [])
    for file, count in left.items():
        if count:
            print(f"{file.relative_to(chosen.root).as_posix()}: {count} to translate.")
    print(f"Catalogs: {len(left)}. Texts to translate: {sum(left.values()) or 'none'}.")


def mutate(
    wanted: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Exercises. Default: all.")
    ] = None,
    course: CourseFolder = None,
) -> None:
    """Break each solution in small ways, and list the breaks that still pass."""
    from kit.course.authoring.mutate import report_holes

    chosen = chosen_course(course).in_language(ENGLISH)
    chosen.require_original()
    exercises = [chosen.exercise(name) for name in wanted or chosen.own_exercises]
    _conclude(report_holes(exercises), f"Exercises: {len(exercises)}.")


def _conclude(problems: list[str], tally: str) -> None:
    for problem in problems:
        print(problem, end="\n\n")
    print(tally, f"Problems: {len(problems) or 'none'}.")
    raise typer.Exit(1 if problems else 0)


COMMANDS = (new, release, grade, site, verify, refresh, translate, mutate)

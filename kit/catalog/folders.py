"""Where the bundled course is, and where any course keeps its lessons and exercises."""

from pathlib import Path

from kit.catalog.errors import CourseError
from kit.text.translation import ENGLISH

PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries the course inside the package. A checkout has it beside the package.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

LOCALES = "locales"  # The folder of a course that has a folder for each translation.
TRANSLATED_SUFFIXES = (".ipynb", ".toml", ".py")  # Any other file is the same in every edition.

# Folders that programs write by themselves.
CACHES = ("__pycache__", "__MACOSX", ".ipynb_checkpoints", ".pytest_cache", ".whichway")


def lesson_files(root: Path) -> list[Path]:
    """The notebooks in order, without hidden files such as an editor's drafts."""
    return sorted((root / "notebooks").glob("[!.]*.ipynb"))


def translated_languages(root: Path) -> list[str]:
    """The languages that have a folder in a course's `locales/`."""
    return sorted(folder.name for folder in root.glob(f"{LOCALES}/[!._]*/") if folder.is_dir())


def edition_folder(root: Path, language: str) -> Path:
    """What `notebooks/` is in this language. `kit refresh` makes each one but the English."""
    return root / "notebooks" if language == ENGLISH else root / LOCALES / language / "notebooks"


def passages_file(root: Path, language: str, lesson: str) -> Path:
    """The compiled catalog of a lesson's passages. The `.po` file is beside it."""
    return root / LOCALES / language / "lessons" / f"{lesson}.mo"


def files_in(folder: Path) -> dict[str, Path]:
    """Each file at any depth by its path in the folder, without hidden files and caches."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        name.as_posix(): folder / name
        for name in names
        if not any(part.startswith(".") or part in CACHES for part in name.parts)
    }


def exercise_folders(root: Path) -> dict[str, Path]:
    """Each exercise's folder by its name: `exercises/LESSON/NAME` or `exercises/NAME`."""
    found: dict[str, Path] = {}
    for outer in sorted(root.glob("exercises/[!.]*/")):
        candidates = [outer] if _is_exercise(outer) else sorted(outer.glob("[!.]*/"))
        for folder in filter(_is_exercise, candidates):
            if folder.name in found:
                raise CourseError(
                    f"Two exercises are called {folder.name!r}: {found[folder.name]} and {folder}. "
                    "Rename one of them."
                )
            found[folder.name] = folder
    return dict(sorted(found.items()))


def _is_exercise(folder: Path) -> bool:
    return (folder / "checks.py").is_file() or (folder / "starter.py").is_file()

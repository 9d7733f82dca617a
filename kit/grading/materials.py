"""Where the course's notebooks, exercises and solutions are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries them inside the package. A checkout has them beside it.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent


def lesson_files(root: Path) -> list[Path]:
    """The lessons in order. A hidden file, such as an editor's draft, is none."""
    return sorted((root / "notebooks").glob("[!.]*.ipynb"))

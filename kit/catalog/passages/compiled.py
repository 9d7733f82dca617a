"""Look passages up in a compiled catalog, which needs no Babel."""

import struct
from pathlib import Path

from kit.catalog.errors import CourseError
from kit.catalog.passages import Translate
from kit.text.translation import read_translations, tr


def translator(file: Path) -> Translate:
    """A passage stays in English if the `.mo` file does not have it, or does not exist."""
    try:
        catalog = read_translations(file)
    except (OSError, ValueError, struct.error):
        raise CourseError(
            tr(
                "{file} is damaged. Get a new copy of the course, or run `kit translate`.",
                file=file,
            )
        ) from None
    return lambda passage, _: catalog.gettext(passage)

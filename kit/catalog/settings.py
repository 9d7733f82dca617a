"""Read a course's `course.toml`."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, PositiveInt, ValidationError

from kit.catalog.errors import CourseError
from kit.text.errors import validation_faults

SETTINGS_FILE = "course.toml"
VERSION = 1


class _Versioned(BaseModel, strict=True):
    version: PositiveInt


class Settings(_Versioned, extra="forbid"):
    """What `course.toml` holds."""

    start: str | None = None  # The lesson that JupyterLab opens. By default it is the first one.
    bundled_lessons: list[str | int] = []  # Numbers or names of Whichway's lessons to include.
    # The web page at which learners get the course.
    address: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    points: dict[str, Annotated[float, Field(ge=0, le=1_000_000)]] = {}  # By the exercise's name.


def read_settings(root: Path) -> Settings:
    """The settings of the course in `root`. A folder with no `course.toml` gets the defaults."""
    file = root / SETTINGS_FILE
    try:
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        if _Versioned.model_validate(table).version > VERSION:
            raise CourseError(f"{file} was written for a newer Whichway. Upgrade this one.")
        return Settings.model_validate(table)
    except FileNotFoundError:
        return Settings(version=VERSION)
    except OSError as error:
        raise CourseError(f"{file} could not be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CourseError(f"Save {file} as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise CourseError(f"Fix {file}: {error}.") from None
    except ValidationError as error:
        raise CourseError(f"Fix {file}: {' '.join(validation_faults(error))}") from None

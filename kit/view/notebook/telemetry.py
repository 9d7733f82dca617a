"""Keep a lesson's runs on this computer, also when the learner has turned tracing on for work."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from kit.catalog.errors import CourseError
from kit.catalog.lookup import MANIFEST, find_course, find_workspace

# Each is set, and not removed, so that a later `load_dotenv()` does not turn it on again.
SWITCHES = (
    "LANGSMITH_TRACING",
    "LANGSMITH_TRACING_V2",
    "LANGCHAIN_TRACING",
    "LANGCHAIN_TRACING_V2",
    "LANGCHAIN_HANDLER",
    "AGNO_TELEMETRY",
)


def turn_off() -> None:
    """For the rest of this process, and for the processes that it starts."""
    os.environ.update(dict.fromkeys(SWITCHES, "false"))
    if langsmith := sys.modules.get("langsmith.utils"):
        langsmith.get_env_var.cache_clear()  # It reads each variable only once.


def is_among_lessons(folder: Path) -> bool:
    """Is this a folder of the course? Anywhere else, the user's own setting holds."""
    if (find_workspace(folder) / MANIFEST).is_file():
        return True
    with suppress(CourseError):  # The first exercise reports it.
        return any((folder / lesson.file).exists() for lesson in find_course(folder).lessons)
    return False

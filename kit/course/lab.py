"""Start JupyterLab on a workspace."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import quote

from jupyter_core.paths import jupyter_runtime_dir

from kit.catalog.course import Course
from kit.catalog.errors import CourseError

SETTINGS = Path(__file__).with_name("jupyter")
EXTENSION = SETTINGS / "extensions" / "whichway"

# The settings are in files, so that any flag of the learner's overrides them. A hub uses them too.
JUPYTER_ARGS = [f"--config={SETTINGS / 'config.py'}", f"--LabApp.app_settings_dir={SETTINGS}"]


def start_url(course: Course) -> str:
    """The address of the course's start page on a server whose root is a workspace."""
    return f"/lab/tree/{quote(course.start.file, errors='surrogateescape')}"


def without_jupyterlite(_handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
    """The extra `site` installs an extension that fails to load in an ordinary JupyterLab."""
    installed = page_config.get("federated_extensions", [])
    usable = [each for each in installed if not each["name"].startswith("@jupyterlite/")]
    return page_config | {"federated_extensions": usable}


def launch(workspace: Path, course: Course, more_args: Sequence[str]) -> None:
    """Serve until the learner stops it."""
    # This import is slow, and a hub needs only JUPYTER_ARGS from this module.
    from jupyterlab.labapp import LabApp

    _require_runtime_folder()
    args = [*JUPYTER_ARGS, f"--ServerApp.root_dir={workspace.resolve()}", *more_args]
    # Jupyter refuses a flag that is given twice.
    if not any(arg.startswith("--LabApp.default_url") for arg in more_args):
        args.append(f"--LabApp.default_url={start_url(course)}")
    LabApp.launch_instance(args)  # type: ignore[no-untyped-call]


def _require_runtime_folder() -> None:
    folder = Path(jupyter_runtime_dir())
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        variable = (
            "JUPYTER_RUNTIME_DIR" if os.environ.get("JUPYTER_RUNTIME_DIR") else "JUPYTER_DATA_DIR"
        )
        raise CourseError(
            f"JupyterLab cannot start, because it cannot write to {folder}: {error.strerror}. "
            f"Set {variable} to a folder that you can write to."
        ) from None

"""Start JupyterLab on a workspace."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import quote

from jupyter_core.paths import jupyter_runtime_dir

from kit.catalog.course import Course
from kit.catalog.errors import CourseError
from kit.catalog.files import write_atomically
from kit.catalog.folders import PACKAGE
from kit.text.translation import current_language, language_tag, tr
from kit.text.web_catalog import web_catalog

SETTINGS = Path(__file__).with_name("jupyter")
EXTENSION = SETTINGS / "extensions" / "whichway"

# The settings are in files, so that any flag of the learner's overrides them. A hub uses them too.
JUPYTER_ARGS = [f"--config={SETTINGS / 'config.py'}"]


def start_url(course: Course) -> str:
    """The address of the course's start page on a server whose root is a workspace."""
    return f"/lab/tree/{quote(course.start.file, errors='surrogateescape')}"


def copy_extension(folder: Path) -> Path:
    """Write the course's extension for JupyterLab, with the one script that it borrows."""
    for file in [*EXTENSION.glob("*.*"), PACKAGE / "view/page/web/translation.js"]:
        write_atomically(folder / file.name, file.read_bytes(), durable=False)
    return folder


def prepare_settings() -> Path:
    """A folder with the course's extension, and its settings in the current language.

    They are defaults of this server alone, so the user's own settings are not touched.
    """
    folder = _runtime_folder() / f"whichway-{current_language()}"
    locale = {"locale": language_tag().replace("-", "_")}
    overrides = json.loads((SETTINGS / "overrides.json").read_bytes())
    overrides["@jupyterlab/translation-extension:plugin"] = locale
    files = {
        "overrides.json": json.dumps(overrides).encode(),
        "page_config.json": (SETTINGS / "page_config.json").read_bytes(),
    }
    for name, content in files.items():
        write_atomically(folder / name, content, durable=False)
    copy_extension(folder / "extensions" / EXTENSION.name)
    return folder


def adjust_page(_handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
    """Give the extension its translations. JupyterLab would flatten them in page_config.json."""
    # The extra `site` installs an extension that fails to load in an ordinary JupyterLab.
    installed = page_config.get("federated_extensions", [])
    usable = [each for each in installed if not each["name"].startswith("@jupyterlite/")]
    return page_config | {"federated_extensions": usable, "whichwayCatalog": web_catalog()}


def launch(workspace: Path, course: Course, more_args: Sequence[str]) -> None:
    """Serve until the learner stops it."""
    # This import is slow, and a hub needs only JUPYTER_ARGS from this module.
    from jupyterlab.labapp import LabApp

    _runtime_folder()  # Jupyter would not show the refusal of its config.py as one line.
    args = [*JUPYTER_ARGS, f"--ServerApp.root_dir={workspace.resolve()}", *more_args]
    # Jupyter refuses a flag that is given twice.
    if not any(arg.startswith("--LabApp.default_url") for arg in more_args):
        args.append(f"--LabApp.default_url={start_url(course)}")
    LabApp.launch_instance(args)  # type: ignore[no-untyped-call]


def _runtime_folder() -> Path:
    folder = Path(jupyter_runtime_dir())
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        variable = (
            "JUPYTER_RUNTIME_DIR" if os.environ.get("JUPYTER_RUNTIME_DIR") else "JUPYTER_DATA_DIR"
        )
        raise CourseError(
            tr(
                "JupyterLab cannot start, because it cannot write to {folder}: {reason}. "
                "Set {variable} to a folder that you can write to.",
                folder=folder,
                reason=error.strerror,
                variable=variable,
            )
        ) from None
    return folder

"""Build JupyterLite, which is JupyterLab with no server, around a course's lessons."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from kit.catalog.course import Course
from kit.course.lab import SETTINGS, copy_extension
from kit.course.site.bundle import WEB
from kit.course.site.downloads import kernel_extension, run_tool
from kit.course.site.lessons import lesson_hashes

RUNTIME = "python"  # The site's folder for Pyodide, Graphviz and the packages.
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"

# JupyterLite does not install the packages that the settings list. We bring them.
_KERNEL_PACKAGES = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
_SAVING = {
    "autosaveInterval": 1,
    # JupyterLab's dialog for a changed file loses one of its versions. web/tabs.js keeps both.
    "lastModifiedCheckMargin": 10**15,
}


def build_for_course(course: Course, packages: Path, output: Path, scratch: Path) -> None:
    """The widgets' extensions are taken from `packages`, so that they fit their Python halves."""
    plugin = copy_extension(scratch / "plugin")
    for module in WEB.glob("*.js"):
        shutil.copy(module, plugin)
    widgets = packages / "share" / "jupyter" / "labextensions"
    extensions = [plugin, widgets / "anywidget", widgets / "@jupyter-widgets/jupyterlab-manager"]

    overrides = json.loads((SETTINGS / "overrides.json").read_bytes())
    overrides["@jupyterlab/docmanager-extension:plugin"] = _SAVING
    kernel = {
        "pyodideUrl": f"./{RUNTIME}/start.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": _KERNEL_PACKAGES},
    }
    page_config = {
        "appName": "Whichway",
        "litePluginSettings": {KERNEL_PLUGIN: kernel},
        "settingsOverrides": overrides,
        "whichway": {"start": course.start.file, "lessons": lesson_hashes(course)},
    }
    build(course.root / "notebooks", extensions, page_config, output, scratch)
    _start_early(output)


def _start_early(site: Path) -> None:
    """Give the two pages a first script, which does not wait for JupyterLite's settings."""
    scripts = "extensions/whichway"
    [kernel] = site.glob("extensions/@jupyterlite/*/static/comlink.worker.*.js")
    _add_script(site / "index.html", src=f"{scripts}/front_page.js")
    _add_script(
        site / "lab" / "index.html",
        src=f"../{scripts}/head_start.js",
        **{
            "data-worker": f"../{RUNTIME}/early_worker.mjs",
            "data-kernel": f"../{kernel.relative_to(site).as_posix()}",
        },
    )


def _add_script(page: Path, **attributes: str) -> None:
    script = ElementTree.tostring(ElementTree.Element("script", attributes), method="html")
    page.write_bytes(page.read_bytes().replace(b"<head>", b"<head>" + script, 1))


def listed_files(site: Path) -> set[str]:
    """The files that a learner finds on a built site."""
    listings = [json.loads(file.read_bytes()) for file in site.glob("api/contents/**/all.json")]
    entries = [entry for listing in listings for entry in listing["content"]]
    return {entry["path"] for entry in entries if entry["type"] != "directory"}


def build(
    files: Path, extensions: list[Path], page_config: dict[str, Any], output: Path, scratch: Path
) -> None:
    """Build JupyterLite with its Pyodide kernel and these extensions, but no others."""
    folder = scratch / "jupyterlite"
    folder.mkdir()
    page_config = page_config | {"exposeAppInBrowser": True}
    build_config = {
        "apps": ["lab"],
        "contents": [str(files)],
        "federated_extensions": [str(path) for path in [kernel_extension(), *extensions]],
        "ignore_contents": [],  # By default it leaves out folders such as `lib` and `build`.
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(output),
    }
    for name, content in [
        (
            "jupyter-lite.json",
            {"jupyter-lite-schema-version": 0, "jupyter-config-data": page_config},
        ),
        (
            "jupyter_lite_config.json",
            {"LiteBuildConfig": build_config, "ContentsManager": {"hide_globs": []}},
        ),
    ]:
        (folder / name).write_text(json.dumps(content), encoding="utf-8")
    run_tool("Building JupyterLite", sys.executable, "-m", "jupyterlite_core", "build", cwd=folder)

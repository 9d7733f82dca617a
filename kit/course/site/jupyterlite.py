"""Build JupyterLite, which is JupyterLab with no server, around a course's lessons."""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from kit.catalog.course import Course
from kit.course.lab import SETTINGS, copy_extension
from kit.course.site.bundle import WEB
from kit.course.site.downloads import kernel_extension, run_tool
from kit.course.site.editions import locale_of, offered_languages, write_edition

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
    for module in [*WEB.glob("*.js"), *WEB.glob("*.css")]:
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
    languages = offered_languages(course)
    page_config = {
        "appName": "Whichway",
        # Its menu would change the language of JupyterLab alone, and override the site's switch.
        "disabledExtensions": ["@jupyterlab/translation-extension:plugin"],
        "litePluginSettings": {KERNEL_PLUGIN: kernel},
        "settingsOverrides": overrides,
        "whichway": {"start": course.start.file, "languages": languages},
    }
    build(course.root / "notebooks", extensions, page_config, output, scratch)
    for language in languages:
        write_edition(course.in_language(language), output)
    _add_first_scripts(output, languages, course.language)


def _add_first_scripts(site: Path, languages: list[str], opens_in: str) -> None:
    """Give the two pages the scripts that do not wait for JupyterLite's settings."""
    scripts = "extensions/whichway"
    [kernel] = site.glob("extensions/@jupyterlite/*/static/comlink.worker.*.js")
    locales = json.dumps({language: locale_of(language) for language in languages})
    lab = site / "lab" / "index.html"
    _add_script(site / "index.html", f"{scripts}/front_page.js")
    _add_script(lab, f"../{scripts}/choose_language.js", languages=locales, first=opens_in)
    _add_script(
        lab,
        f"../{scripts}/head_start.js",
        worker=f"../{RUNTIME}/early_worker.mjs",
        kernel=f"../{kernel.relative_to(site).as_posix()}",
    )
    lab.write_bytes(lab.read_bytes().replace(b"Loading JupyterLite...", b"Whichway"))


def _add_script(page: Path, address: str, **data: str) -> None:
    """Put a script before JupyterLite's first one that runs."""
    attributes = {"src": address} | {f"data-{name}": value for name, value in data.items()}
    script = ElementTree.tostring(ElementTree.Element("script", attributes), method="html")
    html = page.read_bytes()
    start = re.search(rb'<script>|<script type="module">', html)
    assert start
    page.write_bytes(html[: start.start()] + script + html[start.start() :])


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

"""In the browser, download a bundle of packages when one of them is first imported."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from kit.catalog.folders import PACKAGE
from kit.grading.hosts import timer
from kit.grading.needs import modules_for
from kit.patterns.cel_expression import import_celpy
from kit.text.translation import tr

FOLDER = "bundles"  # Beside the site's Pyodide for the parts, and among the packages for the files.
INDEX = "parts.json"  # For each bundle's name, the size of each part by its file name.


@dataclass(frozen=True)
class Bundle:
    name: str  # bundles/NAME.txt lists its packages.
    title: str  # As it stands in a sentence.
    imports: Sequence[str]  # To import one of these downloads it.
    compiled: Sequence[str]  # The build compiles these modules, and all that they import.
    prepare: Callable[[], None] = lambda: None  # It is called before the first import.


BUNDLES = (
    Bundle(
        "langgraph",
        "LangGraph",
        ["langgraph", "langchain", "langchain_core", "langsmith"],
        [
            *modules_for(["langchain"]),
            "kit.examples.chat_model",
            "kit.runners.langgraph.runner",
            "kit.runners.langgraph.reruns.rerunner",
        ],
    ),
    Bundle(
        "agent-framework",
        "Agent Framework",
        ["agent_framework"],
        [*modules_for(["agent-framework"]), "kit.runners.agent_framework.runner"],
    ),
    Bundle(
        "agno", "Agno", ["agno"], [*modules_for(["agno"]), "kit.runners.agno.runner"], import_celpy
    ),
    Bundle("commands", "Typer", ["typer"], ["kit.cli"]),
)


class DownloadError(OSError):
    """It is no ImportError, which code would take to mean that the package does not exist."""

    def __init__(self, sentence: str) -> None:
        super().__init__(sentence)
        self.strerror = sentence[:-1]  # The grader shows this, and adds a full stop.

    def _render_traceback_(self) -> list[str]:
        return [str(self.args[0])]


class BundleFinder:
    """The last entry of `sys.meta_path`. Python asks it for a module that it has not found."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        for bundle in BUNDLES:
            if name in bundle.imports:
                with timer.paused():
                    _install(bundle)
                    bundle.prepare()
                return PathFinder.find_spec(name)
        return None


def folder_of(bundle: Bundle) -> Path:
    return PACKAGE.parent / FOLDER / bundle.name


def name_of_part(content: bytes) -> str:
    """With this name, a browser can keep a part for ever, and never mixes two versions."""
    return f"{sha256(content).hexdigest()[:20]}.bin"


def _install(bundle: Bundle) -> None:
    from js import whichway  # Set by web/start.mjs.
    from pyodide.ffi import to_js

    sizes = json.loads((PACKAGE.parent / FOLDER / INDEX).read_bytes())[bundle.name]
    line = _Line()
    try:
        content = b""
        for part in sizes:
            done, total = len(content) / 1e6, sum(sizes.values()) / 1e6
            line.show(
                tr(
                    "Downloading {title}: {done:.1f} of {total:.1f} MB.",
                    title=bundle.title,
                    done=done,
                    total=total,
                )
            )
            content += _download(part, bundle)
        line.show(tr("Unpacking {title}.", title=bundle.title))
        whichway.unpack(to_js(content), str(folder_of(bundle)))
        sys.path.append(str(folder_of(bundle)))
    finally:
        line.clear()


def _download(part: str, bundle: Bundle) -> bytes:
    from js import whichway  # Set by web/start.mjs.

    content: bytes = whichway.downloadNow(f"{FOLDER}/{part}").to_bytes()
    if name_of_part(content) != part:
        raise DownloadError(
            tr(
                "{title} could not be downloaded. Check your connection, and run the cell again. "
                "If that does not help, reload the page.",
                title=bundle.title,
            )
        )
    return content


class _Line:
    """One line under the running cell. While an answer is graded there is no cell, and no line."""

    def __init__(self) -> None:
        self._handle: Any = DisplayHandle() if get_ipython() else None  # type: ignore[no-untyped-call]
        if self._handle:
            self._handle.display({"text/plain": ""}, raw=True)  # type: ignore[no-untyped-call]

    def show(self, text: str) -> None:
        if self._handle:
            self._handle.update({"text/plain": text}, raw=True)

    def clear(self) -> None:
        self.show("")

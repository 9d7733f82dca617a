"""Fetch what the site runs on, with pip and npm, from whatever registries they are set to."""

import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from kit.catalog.errors import CourseError

PACKAGES = Path(__file__).with_name("packages.txt")
BUNDLE_LISTS = Path(__file__).with_name("bundles")
STAND_INS = Path(__file__).with_name("stand_ins")

# These must fit the version of jupyterlite-pyodide-kernel in pyproject.toml.
PYODIDE = "pyodide@314.0.6"
_PIP_FOR_ITS_PYTHON = ["--no-deps", "--only-binary=:all:", "--python-version=3.14"]
PIP_FOR_PYODIDE = [*_PIP_FOR_ITS_PYTHON, "--platform=pyemscripten_2026_0_wasm32"]
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
GRAPHVIZ = "@viz-js/viz@3.31.0"
PYYAML = "pyyaml==6.0.5"


def require_tools() -> None:
    """Raise a CourseError that says what to install, unless a site can be built here."""
    if not all(map(find_spec, ["jupyterlite_core", "jupyterlite_pyodide_kernel", "pip"])):
        raise CourseError(
            "`kit site` needs JupyterLite. In your clone of Whichway, run "
            '`uv run --no-dev --extra site kit site DIR`, or first `pip install ".[site]"`.'
        )
    if not (shutil.which("npm") and shutil.which("node")):
        raise CourseError("`kit site` needs node and npm. Install Node.js 20 or later.")


def fetch_runtime(folder: Path, scratch: Path) -> None:
    """Put Pyodide and Graphviz in `folder`."""
    folder.mkdir(parents=True)
    _unpack(GRAPHVIZ, {"dist/viz.js": folder / "viz.mjs"}, scratch)
    lock_file = folder / "pyodide-lock.json"
    _unpack(PYODIDE, {name: folder / name for name in [*PYODIDE_FILES, lock_file.name]}, scratch)
    # Pyodide would try to download each package of this list when a cell imports it.
    lock = json.loads(lock_file.read_bytes()) | {"packages": {}}
    lock_file.write_text(json.dumps(lock), encoding="utf-8")


def install_packages(folder: Path) -> None:
    """Install the site's Python packages, and those of JupyterLite's kernel, in `folder`."""
    wheels = kernel_extension() / "static" / "pypi"
    patterns = ["ipykernel-*", "piplite-*", "pyodide_kernel-*", "widgetsnbextension-4*"]
    kernel = [next(wheels.glob(pattern)) for pattern in patterns]
    _install(folder, *PIP_FOR_PYODIDE, "-r", PACKAGES, *kernel)


def install_bundles(folder: Path, scratch: Path) -> None:
    """Install the packages of each list in `bundles/` in a folder of that name."""
    # PyYAML has no wheel for the browser, and works without the compiled part of another wheel.
    _install(scratch / "pyyaml", *_PIP_FOR_ITS_PYTHON, "--platform=win_amd64", PYYAML)
    for listed in BUNDLE_LISTS.glob("*.txt"):
        _install(folder / listed.stem, *PIP_FOR_PYODIDE, "-r", listed)
        ignore = shutil.ignore_patterns("*.pyd")
        shutil.copytree(scratch / "pyyaml" / "yaml", folder / listed.stem / "yaml", ignore=ignore)
    for module in STAND_INS.glob("[!_]*.py"):
        shutil.copy(module, folder / "langgraph")


def _install(folder: Path, *arguments: str | Path) -> None:
    install = ["-m", "pip", "install", "--no-compile", "--target"]
    run_tool("Downloading from PyPI", sys.executable, *install, folder, *arguments)


def kernel_extension() -> Path:
    """The folder of the JupyterLab extension that runs Pyodide."""
    return Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension")


def run_tool(doing: str, program: str, *arguments: str | Path, cwd: Path | None = None) -> str:
    """Run a program and return its output. If it fails, raise a CourseError with its last words."""
    result = subprocess.run(
        [shutil.which(program) or program, *arguments],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        last_lines = (result.stdout + result.stderr).strip().splitlines()[-15:]
        raise CourseError("\n".join([f"{doing} failed, so no site was written.", *last_lines]))
    return result.stdout


def _unpack(package: str, files: Mapping[str, Path], scratch: Path) -> None:
    packed = run_tool(f"Downloading {package} with npm", "npm", "pack", package, cwd=scratch)
    with tarfile.open(scratch / packed.split()[-1]) as archive:
        for name, destination in files.items():
            content = archive.extractfile(f"package/{name}")
            assert content
            destination.write_bytes(content.read())

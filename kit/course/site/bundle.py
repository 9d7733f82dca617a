"""Pack the kit, the course and their packages into the files that the browser's Python loads."""

import gzip
import json
import lzma
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

from kit.catalog.folders import PACKAGE
from kit.course.site.downloads import run_tool
from kit.course.site.on_demand import BUNDLES, FOLDER, INDEX, name_of_part

WEB = Path(__file__).with_name("web")

_PART_BYTES = 1_000_000
# Parts of the installed packages that Python does not use. Some hold paths of this computer.
_UNUSED = [
    "bin",
    "etc",
    "share",
    "*/tests",
    "*/labextension",
    "*/nbextension",
    "*/RECORD",
    "*/direct_url.json",
]


def add_kit(packages: Path, course: Path) -> None:
    """Install this very kit in `packages`, with the folder `course` as its bundled course."""
    shutil.copytree(
        PACKAGE, packages / "kit", ignore=shutil.ignore_patterns("__pycache__", "bundled")
    )
    shutil.copytree(course, packages / "kit" / "bundled")
    version = metadata.version("whichway")
    about = packages / f"whichway-{version}.dist-info" / "METADATA"
    about.parent.mkdir()
    about.write_text(
        f"Metadata-Version: 2.1\nName: whichway\nVersion: {version}\n", encoding="utf-8"
    )


def write_bundles(packages: Path, runtime: Path, languages: Sequence[str]) -> None:
    """Write the packages and their loader into the folder `runtime`, which holds Pyodide.

    Every kernel loads `kit.bin` and `packages.bin`. As one file they would be too large for
    the cache of a private window. It also loads `kit-LANGUAGE.bin`. The other bundles are loaded on
    demand.
    """
    folders = [packages / FOLDER / bundle.name for bundle in BUNDLES]
    for folder in [packages, *folders]:
        for path in [path for pattern in _UNUSED for path in folder.glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for module in WEB.glob("*.mjs"):
        if module.name != "precompile.mjs":
            shutil.copy(module, runtime)
    run_tool("Compiling with Pyodide", "node", WEB / "precompile.mjs", runtime, packages)
    wasm = (runtime / "pyodide.asm.wasm").read_bytes()
    (runtime / "pyodide.asm.wasm.bin").write_bytes(gzip.compress(wasm, mtime=0))
    parts = {}
    with ThreadPoolExecutor() as pool:
        for folder, packed in zip(folders, pool.map(_packed, folders), strict=True):
            parts[folder.name] = _write_in_parts(packed, runtime / FOLDER)
            shutil.rmtree(folder)
    (packages / FOLDER / INDEX).write_text(json.dumps(parts), encoding="utf-8")
    _write_kit(packages / "kit", runtime, languages)
    shutil.rmtree(packages / "kit")
    (runtime / "packages.bin").write_bytes(_packed(packages))


def _write_kit(kit: Path, runtime: Path, languages: Sequence[str]) -> None:
    for language in languages:
        patterns = [f"locales/{language}/*.mo", f"bundled/locales/{language}/*/**/*"]
        (runtime / f"kit-{language}.bin").write_bytes(_packed(kit, patterns))
    for folder in [*kit.glob("locales"), *kit.glob("bundled/locales")]:
        shutil.rmtree(folder)
    (runtime / "kit.bin").write_bytes(_packed(kit))


def _packed(folder: Path, patterns: Sequence[str] = ("**/*",)) -> bytes:
    """One line of JSON with each file's name and size, then the files, all compressed with xz."""
    paths = sorted(path for each in patterns for path in folder.glob(each) if path.is_file())
    listing = [(path.relative_to(folder).as_posix(), path.stat().st_size) for path in paths]
    return lzma.compress(
        b"".join([f"{json.dumps(listing)}\n".encode(), *map(Path.read_bytes, paths)])
    )


def _write_in_parts(content: bytes, folder: Path) -> dict[str, int]:
    """An import cannot watch a download go on, so it shows its progress between the parts."""
    folder.mkdir(exist_ok=True)
    parts = [content[start : start + _PART_BYTES] for start in range(0, len(content), _PART_BYTES)]
    return {name_of_part(part): (folder / name_of_part(part)).write_bytes(part) for part in parts}

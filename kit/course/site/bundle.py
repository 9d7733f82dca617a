"""Pack the kit, the course and their packages into the one file that the browser's Python loads."""

import shutil
import tarfile
from importlib import metadata
from io import BytesIO
from pathlib import Path

from kit.catalog.folders import PACKAGE
from kit.course.site.downloads import run_tool

WEB = Path(__file__).with_name("web")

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


def write_bundle(packages: Path, runtime: Path) -> None:
    """Write `packages.tar.xz` and its loader into the folder `runtime`, which holds Pyodide."""
    for path in [path for pattern in _UNUSED for path in packages.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.copy(WEB / "start.mjs", runtime)
    run_tool("Compiling with Pyodide", "node", WEB / "precompile.mjs", runtime, packages)
    with tarfile.open(runtime / "packages.tar.xz", "w:xz", format=tarfile.GNU_FORMAT) as bundle:
        for path in sorted(packages.rglob("*")):
            if path.is_file():
                entry = tarfile.TarInfo(path.relative_to(packages).as_posix())  # With no owner.
                entry.size = path.stat().st_size
                bundle.addfile(entry, BytesIO(path.read_bytes()))

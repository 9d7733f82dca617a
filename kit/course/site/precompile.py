"""Compile the modules that the lessons import. `kit site` runs this file once, in Pyodide.

Otherwise each learner's browser would compile them at each start, which takes most of the wait.
"""

import compileall
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from py_compile import PycInvalidationMode
from types import ModuleType
from zipfile import ZIP_DEFLATED, ZipFile

from kit.course.site.on_demand import BUNDLES, folder_of

_IMPORTED = [
    "piplite",
    "pyodide_kernel",
    "pygments.lexers.python",
    "pygments.lexers.special",
    "kit.course.site.kernel",
    "kit.grading.hosts.in_process",
    "kit.api",
    "kit.grading.trials",
    "kit.models",
    "kit.patterns",
    "kit.view.explorer.explore",
]
# The header of a .pyc file that is used without a look at its source. See PEP 552.
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def precompile(stdlib_zip: str) -> None:
    """Compile packages where they are installed, and the standard library into `stdlib_zip`."""
    for name in _IMPORTED:
        import_module(name)
        sys.stderr = sys.__stderr__  # The kernel takes it over, and would hide an error.
    sys.modules["pyodide_kernel"].ipython_shell.run_cell("%load_ext kit")
    import_module("kit.patterns.cel_expression").import_celpy()
    folders = [str(folder_of(bundle)) for bundle in BUNDLES]
    sys.path += folders
    for name in [name for bundle in BUNDLES for name in bundle.compiled]:
        import_module(name)
    modules = [each for each in list(sys.modules.values()) if type(each) is ModuleType]
    files = {vars(each).get("__file__") or "" for each in modules}
    for file in {copy for each in files for copy in _copies_of(each, folders)}:
        if file.endswith(".py") and ".zip/" not in file:
            mode = PycInvalidationMode.UNCHECKED_HASH
            compileall.compile_file(file, quiet=1, force=True, invalidation_mode=mode)
    _compile_in_zip(stdlib_zip, {file.partition(".zip/")[2]: file for file in files})


def _copies_of(file: str, folders: list[str]) -> list[str]:
    """Several bundles can hold a package, and a lesson may load any of them first."""
    for folder in folders:
        if file.startswith(f"{folder}/"):
            return [other + file.removeprefix(folder) for other in folders]
    return [file]


def _compile_in_zip(path: str, files: dict[str, str]) -> None:
    """Replace modules with their compiled form. `files` has the full path for each name."""
    with ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            if name in files and name.endswith(".py"):
                code = compile(content, files[name], "exec", dont_inherit=True)
                archive.writestr(f"{name}c", _UNCHECKED + marshal.dumps(code))
            else:
                archive.writestr(name, content)

"""Load an exercise's `checks.py` by its path."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path

from kit.catalog.folders import BUNDLED, exercise_folders
from kit.grading.answer import Answer


def load_check(root: Path, checks_file: Path) -> Callable[[Answer], None]:
    """The function `check` of an exercise of the course in `root`."""
    _install_exercises_package(root)
    name = f"exercises.{checks_file.parent.name}.{checks_file.stem}"
    loader = SourceFileLoader(name, str(checks_file))
    module = sys.modules[loader.name] = module_from_spec(ModuleSpec(loader.name, loader))
    module.__file__ = loader.path
    loader.exec_module(module)
    check: Callable[[Answer], None] = module.check
    return check


def _install_exercises_package(root: Path) -> None:
    """Make `import exercises.NAME.checks` find that exercise, whichever lesson it belongs to.

    The bundled exercises are searched last. This hides any other module called `exercises`.
    """
    folders = [root / "exercises"]
    for course in dict.fromkeys([root, BUNDLED]):
        folders += [folder.parent for folder in exercise_folders(course).values()]
    spec = ModuleSpec("exercises", None)
    spec.submodule_search_locations = [str(folder) for folder in dict.fromkeys(folders)]
    sys.modules["exercises"] = module_from_spec(spec)

"""Load an exercise's `checks.py` by its path."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path

from kit.catalog.folders import exercise_folders
from kit.grading.answer import Answer


def load_check(root: Path, checks_file: Path) -> Callable[[Answer], None]:
    """The function `check` of an exercise of the course in `root`."""
    _install_exercises_package(root)
    loader = SourceFileLoader(f"exercises.{checks_file.parent.name}.checks", str(checks_file))
    module = sys.modules[loader.name] = module_from_spec(ModuleSpec(loader.name, loader))
    module.__file__ = loader.path
    loader.exec_module(module)
    check: Callable[[Answer], None] = module.check
    return check


def _install_exercises_package(root: Path) -> None:
    """Make `import exercises.NAME.checks` find that exercise, whichever lesson it belongs to.

    This hides any other module that is called `exercises`.
    """
    folders = [root / "exercises", *(folder.parent for folder in exercise_folders(root).values())]
    spec = ModuleSpec("exercises", None)
    spec.submodule_search_locations = [str(folder) for folder in dict.fromkeys(folders)]
    sys.modules["exercises"] = module_from_spec(spec)

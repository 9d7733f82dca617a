"""Import the object that `app.py:graph` or `package.module:graph` names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from kit.text.errors import format_error
from kit.text.names import join_sentences, suggest
from kit.text.translation import tr

_JAVASCRIPT = (".ts", ".mts", ".cts", ".js", ".mjs", ".cjs")


class TargetError(ValueError):
    """A target cannot be diagnosed. The message has the cause and the fix."""


@contextmanager
def imported(reference: str, root: Path, dependencies: list[Path]) -> Iterator[object]:
    """Give the object. Until the block ends, the project's folders are on the import path."""
    place, _, name = reference.rpartition(":")
    if (place or name).endswith(_JAVASCRIPT):
        raise TargetError(
            tr(
                "{file} is JavaScript or TypeScript, and the kit reads only Python. "
                "To diagnose a Python graph of this project, name it, such as app.py:graph.",
                file=place or name,
            )
        )
    if not place or not name.isidentifier():
        raise TargetError(
            tr(
                "{target} does not name a graph. "
                "Write the file or module, a colon and the variable, such as app.py:graph.",
                target=reference,
            )
        )
    is_path = place.endswith(".py") or place.startswith(".") or "/" in place
    file = (root / place).resolve() if is_path else None
    if file and file.suffix != ".py":
        raise TargetError(
            tr("{file} is not a Python file. Give a path that ends in .py.", file=place)
        )
    if file and not file.is_file():
        raise TargetError(tr("There is no file {file}. Check the path.", file=root / place))

    folders = [each for folder in (root, *dependencies) for each in (folder, folder / "src")]
    with _importing_from([_package_root(file), *folders, file.parent] if file else folders):
        module = _import_file(file) if file else import_module(place)
        if not hasattr(module, name):
            known = [each for each in vars(module) if not each.startswith("_")]
            cause = tr("{module} has no variable {name!r}.", module=place, name=name)
            raise TargetError(join_sentences(cause, suggest(name, known)))
        yield getattr(module, name)


def names_a_graph(target: str) -> bool:
    """Is this meant as `app.py:graph`, and not as the path of a file with data?"""
    path = Path(target)
    return ":" in target.removeprefix(path.drive) or path.suffix == ".py"


def failure_to_load(reference: str, root: Path, error: BaseException) -> str:
    in_project = [
        tr(
            "Loading {target} failed at line {line} of {file}.",
            target=reference,
            line=frame.lineno,
            file=file.relative_to(root.resolve()),
        )
        for frame in extract_tb(error.__traceback__)
        if (file := Path(frame.filename)).is_relative_to(root.resolve())
        and not file.is_relative_to(sys.prefix)
        and not file.is_relative_to(Path(__file__).parents[1])
    ]
    return join_sentences(
        in_project[-1] if in_project else tr("Loading {target} failed.", target=reference),
        format_error(error),
        tr(
            "Run this command where the app can be imported, with its packages and its environment "
            "variables."
        ),
    )


def _package_root(file: Path) -> Path:
    """The nearest folder above a file that is not a package."""
    return next(folder for folder in file.parents if not (folder / "__init__.py").is_file())


def _import_file(file: Path) -> ModuleType:
    parts = file.relative_to(_package_root(file)).with_suffix("").parts
    if len(parts) > 1:  # As a part of its package, so that its relative imports work.
        return import_module(".".join(parts).removesuffix(".__init__"))
    name = f"{file.stem}_of_project" if file.stem in sys.modules else file.stem
    spec = spec_from_file_location(name, file)
    assert spec and spec.loader  # Python has a loader for every .py file.
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _importing_from(folders: list[Path]) -> Iterator[None]:
    """Afterwards forget these folders' modules, since the next graph may have its own state.py."""
    path, known = sys.path.copy(), set(sys.modules)
    sys.path[:0] = [str(folder.resolve()) for folder in folders]
    try:
        yield
    finally:
        sys.path[:] = path
        local = {file.stem for folder in folders for file in folder.glob("*")}
        for name in sys.modules.keys() - known:
            if name.partition(".")[0] in local:
                del sys.modules[name]

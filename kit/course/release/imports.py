"""Find the modules in a course's folder that the released code imports, and no others."""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

_NOT_HELPERS = ("kit", "notebooks", "exercises", "solutions")


def imported_modules(root: Path, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """What `files` import from `root`, and what that imports in turn, by its path there."""
    found: dict[str, bytes] = {}
    waiting = [(name, content) for name, content in files.items() if name.endswith(".py")]
    while waiting:
        for module in _imports_in(*waiting.pop()):
            for name in _files_of(module):
                if name not in found and (root / name).is_file():
                    found[name] = (root / name).read_bytes()
                    waiting.append((name, found[name]))
    return found


def _imports_in(file: str, source: bytes) -> Iterator[list[str]]:
    """The parts of each dotted name that may be a module."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # A starter may have a syntax error on purpose.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = PurePosixPath(file).parts[: -node.level] if node.level else ()
            module = [*package, *filter(None, (node.module or "").split("."))]
            yield from (module if each.name == "*" else [*module, each.name] for each in node.names)


def _files_of(module: list[str]) -> Iterator[str]:
    """Importing `a.b` also runs `a/__init__.py`."""
    if module and module[0] not in _NOT_HELPERS:
        for length in range(1, len(module) + 1):
            path = "/".join(module[:length])
            yield from (f"{path}.py", f"{path}/__init__.py")

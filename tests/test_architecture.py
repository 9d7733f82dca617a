import ast
import subprocess
import sys
from pathlib import Path

import pytest

import kit

KIT = Path(kit.__file__).parent
LAYERS = [
    "text",
    "record",
    "engine",
    "models",
    "patterns",
    "diagnosis",
    "examples",
    "catalog",
    "grading",
    "view",
    "course",
    "cli",
]


def imports_of(layer):
    for file in [*KIT.glob(f"{layer}/**/*.py"), *KIT.glob(f"{layer}.py")]:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield file.name, "kit" if node.level else node.module


def test_every_package_has_a_place():
    found = {path.parent.name for path in KIT.glob("*/__init__.py")}
    found |= {path.stem for path in KIT.glob("[!_]*.py")}
    assert found == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    allowed = [["kit", earlier] for earlier in LAYERS[: LAYERS.index(layer) + 1]]
    own = [(file, name.split(".")) for file, name in imports_of(layer)]
    assert [
        (file, name) for file, name in own if name[0] == "kit" and name[:2] not in allowed
    ] == []


def test_the_engine_needs_only_the_standard_library_and_pydantic():
    outside = {name.split(".")[0] for _, name in imports_of("engine")} - sys.stdlib_module_names
    assert outside <= {"kit", "pydantic", "pydantic_core"}


def test_importing_the_engine_loads_nothing_heavy():
    code = "import sys; from kit import StateGraph; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert {"IPython", "ipywidgets", "pydantic", "asyncio"}.isdisjoint(loaded)

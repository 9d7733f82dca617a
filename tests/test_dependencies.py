"""Every package that the project imports is declared in pyproject.toml, with a lowest version."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from IPython.core.inputtransformer2 import TransformerManager
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from kit.course.notebooks import code_cells, read_notebook

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = SETTINGS["project"]["optional-dependencies"].values()
FOR_USERS = SETTINGS["project"]["dependencies"] + [line for extra in EXTRAS for line in extra]
FOR_DEVELOPERS = FOR_USERS + SETTINGS["dependency-groups"]["dev"]
# The Python that runs in a browser comes with these.
BROWSER_MODULES = {"js", "micropip", "piplite", "pyodide", "pyodide_js", "pyodide_kernel"}
BROWSER_MODULES |= {"msgpack"}  # kit/course/site/bundles/langgraph.txt pins it.
PROVIDERS = packages_distributions()


def sources(file):
    if file.suffix == ".py":
        return [file.read_bytes()]
    cells = [cell.source for cell in code_cells(read_notebook(file))]
    return map(TransformerManager().transform_cell, cells)


def imported_modules(file):
    for source in sources(file):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module.partition(".")[0]


def is_beside(file, module):
    return file.with_name(f"{module}.py").exists() or any(file.with_name(module).glob("*.py"))


def undeclared(folder, requirements):
    """Each module that the folder imports and no requirement provides, with a file that does so."""
    declared = {canonicalize_name(Requirement(line).name) for line in requirements}
    own = {path.stem for path in ROOT.iterdir()}
    known = sys.stdlib_module_names | BROWSER_MODULES | own
    return {
        module: file.relative_to(folder).as_posix()
        for file in [*folder.rglob("*.py"), *folder.glob("*.ipynb")]
        for module in imported_modules(file)
        if module not in known
        and declared.isdisjoint(map(canonicalize_name, PROVIDERS.get(module, [module])))
        # A script can import a file or folder beside it, unless that has the name of a package.
        and (module in PROVIDERS or not is_beside(file, module))
    }


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["kit", "notebooks", "exercises", "solutions", "deploy"])
def test_what_users_run_imports_only_declared_packages(folder):
    assert undeclared(ROOT / folder, FOR_USERS) == {}


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["scripts", "tests"])
def test_what_developers_run_imports_only_declared_packages(folder):
    assert undeclared(ROOT / folder, FOR_DEVELOPERS) == {}


def test_an_undeclared_import_is_found_inside_a_function(tmp_path):
    source = "import json, rich\ndef draw():\n    from markdown_it.token import Token\n"
    (tmp_path / "page.py").write_text(source, encoding="utf-8")
    assert undeclared(tmp_path, ["rich>=13"]) == {"markdown_it": "page.py"}
    assert undeclared(tmp_path, ["rich>=13", "markdown-it-py>=3"]) == {}


def test_every_requirement_has_a_lowest_version():
    def has_floor(line):
        return any(rule.operator in {">=", "=="} for rule in Requirement(line).specifier)

    packages = [line for line in FOR_DEVELOPERS if Requirement(line).name != "whichway"]
    assert [line for line in packages if not has_floor(line)] == []


@pytest.mark.parametrize("command", [r"RUN pip install .*", r"pip install .*jupyterhub"])
def test_the_container_and_the_hub_install_langgraph(command):
    manual = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    lines = re.findall(command, manual)
    assert lines
    assert [line for line in lines if "[langgraph" not in line] == []

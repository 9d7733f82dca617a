import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import kit
from kit.runners.frameworks import FRAMEWORKS

KIT = Path(kit.__file__).parent
LAYERS = [
    "text",
    "record",
    "diagram",
    "concurrency",
    "rules",
    "reruns",
    "engine",
    "runners",
    "models",
    "patterns",
    "examples",
    "diagnosis",
    "comparison",
    "catalog",
    "grading",
    "view.picture",
    "view.cards",
    "view.page",
    "view.explorer",
    "view.notebook",
    "view.drive",
    "api",
    "project",
    "course",
    "cli",
    "cli_magic",
]
ASKING = ("isinstance", "issubclass", ".startswith")


def name_of(file):
    return ".".join(file.relative_to(KIT.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(file): file for file in KIT.rglob("*.py") if "bundled" not in file.parts}


@cache
def imports_of(module):
    """Every module that it imports, also inside a function or only for type checking."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            found.update(name if name in MODULES else node.module for name in names)
    return found


def modules_in(package):
    return [module for module in MODULES if f"{module}.".startswith(f"kit.{package}.")]


def imported_by(package):
    return {name for module in modules_in(package) for name in imports_of(module)}


def test_every_module_is_in_a_layer():
    placed = {module for layer in LAYERS for module in modules_in(layer)}
    assert MODULES.keys() - placed == {"kit", "kit.view"}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_go_one_way(layer):
    allowed = {name for each in LAYERS[: LAYERS.index(layer) + 1] for name in modules_in(each)}
    assert imported_by(layer) & MODULES.keys() <= allowed


def test_there_is_no_import_circle():
    order = TopologicalSorter({module: imports_of(module) & MODULES.keys() for module in MODULES})
    assert sorted(order.static_order()) == sorted(MODULES)  # A circle raises CycleError.


@pytest.mark.parametrize(
    ("reader", "may_use"),
    [
        ("diagnosis", ["text", "record", "diagnosis"]),
        ("comparison", ["text", "record", "comparison"]),
        ("view.picture", ["text", "record", "diagram", "diagnosis", "comparison", "view.picture"]),
        ("view.page", ["text", "record", "diagram", "diagnosis", "view.picture", "view.page"]),
    ],
)
def test_what_reads_the_record_does_not_import_the_engine(reader, may_use):
    reached, frontier = set(), modules_in(reader)
    while frontier:
        fresh = (imports_of(frontier.pop()) & MODULES.keys()) - reached
        reached |= fresh
        frontier += fresh
    assert reached <= {module for package in may_use for module in modules_in(package)}


def test_the_code_for_langgraph_does_not_import_the_engine():
    assert imported_by("runners.langgraph").isdisjoint(modules_in("engine"))


@pytest.mark.parametrize(
    ("package", "libraries"),
    [
        ("text", []),
        ("record", []),
        ("diagram", []),
        ("concurrency", []),
        ("rules", ["pydantic_core"]),
        ("engine", []),
    ],
)
def test_the_lower_layers_need_almost_only_the_standard_library(package, libraries):
    outside = {name.split(".")[0] for name in imported_by(package)} - sys.stdlib_module_names
    assert outside <= {"kit", *libraries}


@pytest.mark.parametrize(
    ("library", "others"), [("langgraph", set()), ("langchain", {"kit.examples.chat_model"})]
)
def test_only_the_runners_and_the_scripted_chat_model_import_the_framework(library, others):
    users = {m for m in MODULES if any(name.startswith(library) for name in imports_of(m))}
    assert users - set(modules_in("runners")) == others


def test_a_saved_page_needs_no_widget():
    outside = {
        name.split(".")[0] for name in imported_by("view.page") | imported_by("view.picture")
    }
    assert outside.isdisjoint({"anywidget", "ipywidgets", "IPython", "traitlets"})


def test_only_the_table_leads_to_the_runner_of_a_framework():
    names = ["frameworks", "many_threads", "observe", "rerun", "runner", "thread_source"]
    shared = {"kit.runners", *(f"kit.runners.{name}" for name in names)}
    own = set(modules_in("runners")) - shared
    assert {each.runner.partition(":")[0] for each in FRAMEWORKS} <= own
    users = [module for module in MODULES.keys() - own if imports_of(module) & own]
    assert users == ["kit.project.factories"]  # It follows the rules of a langgraph.json.


def framework_tests_in(source):
    """Where code asks which framework it has: by a class, by a name, or by a row of the table."""
    ids = {each.id for each in FRAMEWORKS} - {"kit"}  # That one is also the name of the package.
    classes = {name.partition(":")[2] for each in FRAMEWORKS for name in (each.graph, each.runner)}
    names = classes | {each.id.upper() for each in FRAMEWORKS}
    for node in ast.walk(ast.parse(source)):
        function = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if isinstance(node, ast.Compare | ast.MatchValue) or function.endswith(ASKING):
            for part in ast.walk(node):
                is_id = isinstance(part, ast.Constant) and str(part.value).split(".")[0] in ids
                if is_id or getattr(part, "id", None) in names:
                    yield ast.unparse(node)


@pytest.mark.parametrize(
    "source",
    [
        "isinstance(graph, CompiledGraph | Run)",
        "type(graph).__module__.startswith('langgraph.')",
        "run.framework == 'langgraph'",
        "runner.framework is KIT",
    ],
)
def test_the_ways_to_test_for_a_framework_are_noticed(source):
    assert list(framework_tests_in(source)) == [source]


def test_no_code_outside_the_runners_tests_for_a_framework():
    # The engine and its patterns are a framework, and `needs` looks for packages, not for graphs.
    exempt = [*modules_in("runners"), *modules_in("engine"), *modules_in("patterns")]
    found = {
        module: list(framework_tests_in(file.read_text(encoding="utf-8")))
        for module, file in MODULES.items()
        if module not in (*exempt, "kit.grading.needs")
    }
    assert {module: tests for module, tests in found.items() if tests} == {}


def test_importing_the_engine_loads_nothing_heavy():
    code = "import sys; from kit import StateGraph, diagnose; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert {"IPython", "ipywidgets", "pydantic", "asyncio", "langgraph"}.isdisjoint(loaded)


def test_a_plain_run_does_not_load_what_only_errors_need():
    code = """
import sys, typing
before = set(sys.modules)
from kit import START, StateGraph
builder = StateGraph(typing.TypedDict("State", {"count": int}))
builder.add_node("add", lambda state: {"count": 1}).add_edge(START, "add")
assert builder.compile().run({"count": 0}).state == {"count": 1}
print(*sys.modules.keys() - before)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "kit.engine.loop" in loaded
    assert {"difflib", "gettext", "json", "pathlib", "unicodedata"}.isdisjoint(loaded)


def test_dir_lists_the_names_that_load_on_first_use():
    assert set(kit.__all__) <= set(dir(kit))

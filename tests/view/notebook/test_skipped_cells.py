"""A notebook that needs LangGraph, on a computer that does not have it."""

import sys

import pytest
from IPython.utils.capture import capture_output

import kit
from kit.view.notebook import skipped_cells
from tests.view.ipython import ipython

PACKAGES = ("langgraph", "langchain", "langchain_core")
SENTENCE = (
    'This cell needs LangGraph, which is not installed: run `pip install ".[langgraph]"` '
    "in the Whichway folder that you downloaded, and then restart the kernel."
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a cell, which must not raise, and return what it shows."""
    for module in [*PACKAGES, *(name for name in sys.modules if name.startswith(PACKAGES))]:
        monkeypatch.setitem(sys.modules, module, None)

    def run(cell):
        with capture_output() as captured:
            shell.run_cell(cell).raise_error()
        return "".join([*(each.data["text/plain"] for each in captured.outputs), captured.stdout])

    with ipython(tmp_path) as shell:
        skipped_cells.register(shell)
        yield run


@pytest.mark.parametrize(
    "cell",
    [
        "import langgraph",
        "print('first')\nfrom langgraph.graph import StateGraph",
        "from langchain_core.messages import AIMessage",
        "from langchain.agents import create_agent",
        "def build():\n    from langgraph.types import Command",
        "import langgraph\n!echo shell",
        "%%predict lesson/first\nimport langgraph",
        "import langgraph\nawait anything()",
    ],
)
def test_a_cell_that_imports_it_shows_one_sentence(run, cell):
    assert run(cell) == SENTENCE


def test_so_does_a_cell_that_imports_it_through_the_kit(run, tmp_path, monkeypatch):
    (tmp_path / "an_app.py").write_text("import langgraph.graph", encoding="utf-8")
    monkeypatch.setattr(kit, "__path__", [*kit.__path__, str(tmp_path)])
    assert run("from kit.an_app import app") == SENTENCE
    assert run("from kit import START\nprint(START)") == "__start__\n"


@pytest.mark.parametrize(
    "cell",
    [
        "app.invoke({})",
        "app = app.with_config()",
        "def ask():\n    return app",
        "class A(app): ...",
    ],
)
def test_so_does_a_cell_that_uses_a_name_from_a_skipped_cell(run, cell):
    run("from langgraph.graph import StateGraph")
    assert run("app = StateGraph(dict).compile()") == SENTENCE
    assert run(cell) == SENTENCE


def test_other_cells_run_even_if_they_have_names_in_common(run):
    run("import langgraph\nstate = app = 1")
    assert run("def node(state):\n    return state\nprint(node(2))") == "2\n"
    assert run("app = 3\napp = app + 1") == ""
    assert run("print(app)") == "4\n"
    assert run("try:\n    import langgraph\nexcept ImportError:\n    print('no')") == "no\n"
    with pytest.raises(NameError):
        run("misspelt")


def test_with_langgraph_no_cell_is_looked_at():
    shell = type("Shell", (), {"ast_transformers": []})
    skipped_cells.register(shell)
    assert shell.ast_transformers == []

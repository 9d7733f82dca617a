"""Run an answer in the kernel, so that the learner can explore it, without changing the lesson.

The answer runs as a module of its own. The notebook then gets those of its names that are free.
"""

import ast
import builtins
import sys
from contextlib import suppress
from symtable import symtable
from types import ModuleType
from typing import Any, NamedTuple

from kit.grading.verdict import Verdict
from kit.text.translation import tr
from kit.view.notebook.evaluate import evaluate

GRAPH = "graph"  # In a cell below an exercise, this name is always the answer's.


class _Shared(NamedTuple):
    """A value that an answer put in the notebook."""

    value: object
    verdict: Verdict


class Answers:
    """Keeps track of which names in a notebook came from answers."""

    def __init__(self, ipython: Any) -> None:
        self._ipython = ipython
        self._shared: dict[str, _Shared] = {}
        self._graph = _LatestGraph(ipython)
        ipython.input_transformers_post.append(self._note_names_set_by_cell)

    def run(self, code: str, verdict: Verdict) -> object:
        """Run an answer, share its names, and return the value of its last line."""
        # Libraries look up the names in a class's annotations through `sys.modules`.
        name = f"answer_to_{verdict.exercise}"
        module = sys.modules[name] = ModuleType(name)
        last_value = evaluate(self._ipython, code, vars(module), _AsMainProgram())
        names = {name: value for name, value in vars(module).items() if not name.startswith("__")}
        if GRAPH in names:
            self._graph.replace(names[GRAPH])
        for name, value in names.items():
            self._share(name, _Shared(value, verdict), code)
        return last_value

    def _share(self, name: str, new: _Shared, code: str) -> None:
        notebook, old = self._ipython.user_ns, self._shared.get(name)
        if name in notebook and old and notebook[name] is old.value:
            if name != GRAPH and _outranks(old.verdict, new.verdict):
                # This answer does not use the name itself, so it must have defined it for other
                # cells.
                if new.value is not old.value and not _uses(code, name):
                    print(
                        tr(
                            "In other cells, `{name}` is still the one from your answer to "
                            "{exercise}, until you edit this cell and run it.",
                            name=name,
                            exercise=old.verdict.exercise,
                        )
                    )
                return
        elif name in notebook or hasattr(builtins, name):
            return
        notebook[name], self._shared[name] = new.value, new

    def _note_names_set_by_cell(self, lines: list[str]) -> list[str]:
        """A name that a cell sets is the notebook's from then on, even with the same value."""
        with suppress(SyntaxError, ValueError):  # Running the cell reports it.
            for symbol in symtable("".join(lines), "cell", "exec").get_symbols():
                if symbol.is_assigned() or symbol.is_imported():
                    self._shared.pop(symbol.get_name(), None)
        return lines

    # IPython then calls it only for a cell that is run, and not for one that is being typed.
    _note_names_set_by_cell.has_side_effects = True  # type: ignore[attr-defined]


def _outranks(old: Verdict, new: Verdict) -> bool:
    """An answer that passed is not replaced by the starter of another exercise."""
    return (old.verdict, new.verdict) == (
        "passed",
        "not_attempted",
    ) and old.exercise != new.exercise


def _uses(code: str, name: str) -> bool:
    names = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name))
    return any(node.id == name and isinstance(node.ctx, ast.Load) for node in names)


class _LatestGraph:
    """Lets a lesson have a `graph` of its own, while cells below an exercise see the answer's.

    A kernel does not know the order of the cells. A cell counts as below an exercise if it first
    ran after one. The answer's graph takes the place of the lesson's only while such a cell runs.
    """

    def __init__(self, ipython: Any) -> None:
        self._ipython = ipython
        self._from_answer: object = None
        self._from_lesson: object = None  # As it was when the running cell began.
        self._is_swapped = False
        self._is_below: dict[str, bool] = {}
        ipython.events.register("pre_run_cell", self._before_cell)
        ipython.events.register("post_run_cell", self._after_cell)

    def replace(self, graph: object) -> None:
        self._swap_back()
        self._from_answer = graph

    def _before_cell(self, info: Any) -> None:
        self._swap_back()
        has_answer, notebook = self._from_answer is not None, self._ipython.user_ns
        is_below = self._is_below.setdefault(info.cell_id or info.raw_cell, has_answer)
        if is_below and has_answer and GRAPH in notebook:
            self._from_lesson, notebook[GRAPH] = notebook[GRAPH], self._from_answer
            self._is_swapped = True

    def _after_cell(self, _result: object) -> None:
        self._swap_back()

    def _swap_back(self) -> None:
        if self._is_swapped and self._ipython.user_ns.get(GRAPH) is self._from_answer:
            self._ipython.user_ns[GRAPH] = self._from_lesson
        elif self._is_swapped:  # The cell has set `graph`, and the cells after it need that one.
            self._from_answer = None
        self._is_swapped = False


class _AsMainProgram(ast.NodeTransformer):
    """Makes `__name__ == "__main__"` true, as it is when the answer is graded."""

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id == "__name__" and isinstance(node.ctx, ast.Load):
            return ast.copy_location(ast.Constant("__main__"), node)
        return node

"""Find the names that an answer would replace while its lesson still uses them.

An answer also runs in the kernel, and an explorer further up goes on calling the lesson's
functions. If the answer replaces a name that they use, the explorer changes with no warning.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from symtable import SymbolTable, symtable

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from kit.catalog.cells import exercise_cells
from kit.catalog.course import Course
from kit.course.notebooks import code_cells


def clashes(notebook: NotebookNode, course: Course) -> Iterator[str]:
    lesson: dict[str, str] = {}
    used: set[str] = set()
    for cell in code_cells(notebook):
        code = re.sub(r"\A%%predict.*", "", cell.source)  # The rest of that cell is plain Python.
        source = TransformerManager().transform_cell(code)  # type: ignore[no-untyped-call]
        with suppress(SyntaxError):  # Running the lesson reports it.
            lesson |= _definitions(source)
            used.update(_read_by_functions(symtable(source, "cell", "exec")))

    for name, _ in exercise_cells(notebook):
        exercise = course.exercise(name)
        for answer in (exercise.starter, exercise.solution):
            with suppress(SyntaxError):  # A starter may have one to fix.
                for defined, code in _definitions(answer).items():
                    if defined in used and lesson.get(defined, code) != code:
                        yield (
                            f"The exercise {name} replaces `{defined}`, which the lesson's "
                            "functions use. Rename one of the two."
                        )


def _definitions(source: str) -> dict[str, str]:
    """The code that binds each name at the top level. An import is taken to be harmless."""
    found = {}
    for statement in ast.parse(source).body:
        match statement:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.ClassDef(name=name)
            ):
                found[name] = ast.dump(statement)
            case ast.Assign() | ast.AnnAssign() | ast.For():
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        found[node.id] = ast.dump(statement)
    return found


def _read_by_functions(table: SymbolTable) -> Iterator[str]:
    for inner in table.get_children():
        yield from (symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())
        yield from _read_by_functions(inner)

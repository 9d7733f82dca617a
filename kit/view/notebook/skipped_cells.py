"""Where a framework is missing, show one sentence in place of each cell that needs it.

A traceback would stop Run All, and would not say what to do.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from symtable import SymbolTable, symtable
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from kit.grading.needs import Missing, is_any_missing, missing_for_import
from kit.text.translation import tr
from kit.view.cards.card import Card, phrase


def register(ipython: Any) -> None:
    if is_any_missing():
        ipython.ast_transformers.append(CellSkipper())


class CellSkipper:
    """Skips a cell that imports a missing package, or that uses a name from a skipped cell."""

    def __init__(self) -> None:
        self._undefined: dict[str, Missing] = {}  # The package that each name is waiting for.

    def visit(self, cell: ast.Module) -> ast.Module:
        """IPython calls this with each cell, and runs what it returns."""
        try:
            code = _code_in(cell)
            defined, used = _names_in(code)
        except SyntaxError:
            return cell  # Running it reports the error.
        waited_for = (self._undefined[name] for name in sorted(used & self._undefined.keys()))
        package = next(_missing_imports(code), None) or next(waited_for, None)
        if not package:
            for name in defined:
                self._undefined.pop(name, None)
            return cell
        self._undefined |= dict.fromkeys(defined, package)
        sentence = tr(
            'This cell needs {package}, which is not installed: run `pip install ".[{extra}]"` '
            "in the Whichway folder that you downloaded, and then restart the kernel.",
            **package._asdict(),
        )
        Card(sentence, phrase(sentence), "report.css").show()
        return ast.Module(body=[], type_ignores=[])


def _code_in(cell: ast.Module) -> ast.Module:
    """The Python that a cell runs. IPython has turned a `%%predict` cell into a single call."""
    match cell.body:
        case [ast.Expr(ast.Call(args=[ast.Constant("predict"), _, ast.Constant(str(code))]))]:
            return ast.parse(TransformerManager().transform_cell(code))  # type: ignore[no-untyped-call]
    return cell


def _missing_imports(node: ast.AST) -> Iterator[Missing]:
    """The missing packages that this code imports, itself or through a module of the kit."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        modules = [getattr(node, "module", None) or alias.name for alias in node.names]
        if all(module.partition(".")[0] == "kit" for module in modules):
            modules = _not_found_by(node)
        yield from filter(None, map(missing_for_import, modules))
    elif not _handles_import_errors(node):
        for child in ast.iter_child_nodes(node):
            yield from _missing_imports(child)


def _not_found_by(statement: ast.stmt) -> list[str]:
    """Run an import, and name the module that it could not find."""
    with suppress(Exception):  # The cell itself will report any other error.
        try:
            exec(ast.unparse(statement), {})
        except ModuleNotFoundError as error:
            return [error.name or ""]
    return []


def _handles_import_errors(node: ast.AST) -> bool:
    handlers = node.handlers if isinstance(node, ast.Try) else []
    caught = " ".join(ast.unparse(handler.type) for handler in handlers if handler.type)
    return "ImportError" in caught or "ModuleNotFoundError" in caught


def _names_in(cell: ast.Module) -> tuple[set[str], set[str]]:
    """The global names that a cell defines, and those that it takes from other cells."""
    function = ast.parse("async def cell(): pass").body[0]  # In it, a cell's `await` is allowed.
    vars(function).update(body=cell.body or [ast.Pass()])
    scope = symtable(ast.unparse(function), "<cell>", "exec").get_children()[-1]
    defined = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_local()}
    return defined, {*_globals_of(scope), *_read_before_written(cell)}


def _globals_of(scope: SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _globals_of(inner)


def _read_before_written(cell: ast.Module) -> Iterator[str]:
    """The names in lines such as `app = app.with_config(...)`, unless the cell set them before."""
    written: set[str] = set()
    for statement in cell.body:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        if isinstance(statement, ast.Assign):
            targets = {each.id for each in statement.targets if isinstance(each, ast.Name)}
            read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
            yield from targets & read - written
        written |= stored

"""Run code as a cell does, but in a given namespace, and without displaying anything."""

import ast
from typing import Any


def evaluate(
    ipython: Any, code: str, namespace: dict[str, Any], rewrite: ast.NodeTransformer | None = None
) -> object:
    """Run Python code and return the value of its last line. An error is raised, not shown."""
    # The explorer finds a router's source in this cache.
    file = ipython.compile.cache(code, ipython.execution_count, raw_code=code)
    module = ast.parse(code, file)
    if rewrite:
        rewrite.visit(module)
    last: ast.expr = ast.Constant(None, lineno=1, col_offset=0)
    if module.body and isinstance(statement := module.body[-1], ast.Expr):
        last, module.body = statement.value, module.body[:-1]
    exec(compile(module, file, "exec"), namespace)
    return eval(compile(ast.Expression(last), file, "eval"), namespace)

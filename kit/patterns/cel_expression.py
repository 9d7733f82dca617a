"""Parse, check and evaluate one CEL expression, with cel-python."""

import json
import sys
from collections.abc import Collection
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from kit.patterns import re2_fallback
from kit.text.names import join_sentences, suggest
from kit.text.translation import tr

# The first argument of these macros declares a variable, as `w` in `words.all(w, w != "")`.
_MACROS_WITH_VARIABLE = ("all", "exists", "exists_one", "filter", "map")


class InOnTextError(Exception):
    """`in` was used to search a text. It is not a ValueError, because CEL would catch that."""


class Expression:
    """A parsed and checked expression. `variables` has an example value for each variable."""

    def __init__(self, source: str, variables: dict[str, Any]) -> None:
        import_celpy()
        from celpy import Environment
        from celpy.celparser import CELParseError
        from celpy.evaluation import base_functions

        self.source = source
        environment = Environment()
        try:
            tree = environment.compile(source)
        except CELParseError as error:
            raise ValueError(
                tr(
                    "{source!r} is not valid CEL: it goes wrong near column {column}. CEL writes "
                    "&&, || and ! where Python writes and, or and not.",
                    source=source,
                    column=error.column or 1,
                )
            ) from None
        self._check_names(tree, variables, base_functions)
        self.program = environment.program(tree, functions={"_in_": self._is_in})
        self._check_in_operator(variables)

    def evaluate(self, variables: dict[str, Any]) -> Any:
        from celpy.adapter import CELJSONEncoder, json_to_cel
        from celpy.evaluation import CELEvalError

        given = {name: json_to_cel(value) for name, value in variables.items()}
        try:
            result = self.program.evaluate(given)
        except CELEvalError as error:
            raise ValueError(
                tr(
                    "The CEL expression {source!r} failed: {error}. All content reaches it as "
                    "text, and only steps that have run have an output.",
                    source=self.source,
                    error=error.args[0],
                )
            ) from None
        return json.loads(json.dumps(result, cls=CELJSONEncoder))  # Python's own bool, str or list.

    def _check_names(
        self, tree: Any, variables: Collection[str], built_in: Collection[str]
    ) -> None:
        """Refuse unknown names now. At run time, CEL ignores the one in `true || typo`."""
        functions = [*filter(str.isalnum, built_in), *_MACROS_WITH_VARIABLE, "has", "dyn"]
        methods = [call.children[1:] for call in tree.find_data("member_dot_arg")]
        bound = [
            name
            for method, *arguments in methods
            if method in _MACROS_WITH_VARIABLE and arguments
            for name in _names(arguments[0].children[0], "ident")
        ]
        for name in _names(tree, "ident"):
            # A type such as `int` has the same name as the function that converts to it.
            if name not in [*variables, *bound, *functions]:
                refusal = tr(
                    "The CEL expression {source!r} has no variable {name!r}.",
                    source=self.source,
                    name=name,
                )
                raise ValueError(join_sentences(refusal, suggest(name, variables)))
        for name in [*_names(tree, "ident_arg"), *(str(method) for method, *_ in methods)]:
            if name not in functions:
                refusal = tr(
                    "The CEL expression {source!r} has no function {name!r}.",
                    source=self.source,
                    name=name,
                )
                raise ValueError(join_sentences(refusal, suggest(name, functions)))

    def _check_in_operator(self, examples: dict[str, Any]) -> None:
        """Evaluate once on example values, so that most wrong uses of `in` are refused now."""
        try:
            self.evaluate(examples)
        except InOnTextError as error:
            raise ValueError(*error.args) from None
        except Exception:
            pass  # Other errors may come from the examples, which have no outputs yet.

    def _is_in(self, item: Any, container: Any) -> Any:
        """CEL's `in`. On a text, cel-python compares single characters and never finds a word."""
        from celpy.evaluation import operator_in

        if isinstance(container, str) and isinstance(item, str) and len(item) != 1:
            raise InOnTextError(
                tr(
                    "The CEL expression {source!r} uses `in` on a text, but `in` searches only "
                    'lists and maps. Use contains, as in input.contains("urgent").',
                    source=self.source,
                )
            )
        return operator_in(item, container)


def import_celpy() -> None:
    """Import cel-python on first use, because that is slow. It imports `re2` at once."""
    if "celpy" in sys.modules or find_spec("re2"):
        return
    sys.modules["re2"] = re2_fallback
    try:
        import_module("celpy")
    finally:
        del sys.modules["re2"]  # Other libraries must not take it for the real one.


def _names(tree: Any, rule: str) -> list[str]:
    return [str(found.children[0]) for found in tree.find_data(rule)]

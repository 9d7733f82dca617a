"""Check that the option marked right in each prediction is what its code gives."""

from collections.abc import Iterator
from textwrap import indent

from nbformat import NotebookNode

from kit.course.notebooks import code_cells, name_of
from kit.view.notebook.questions import WRONG_ANSWER


def wrong_predictions(notebook: NotebookNode) -> Iterator[str]:
    """Read the stored outputs. nbval checks that running the lesson gives the same ones."""
    for cell in code_cells(notebook):
        for output in cell.outputs:
            if output.get("metadata", {}).get(WRONG_ANSWER):
                result = output.data["text/plain"].partition("\n")[2]
                yield (
                    f"{name_of(cell)} does not give the answer that is marked right. The right "
                    "option must be a whole line of the result, or its `shows` must be in the "
                    "result, in every language. No wrong option may be a line of the result. "
                    "The result is:\n"
                    f"{indent(result, '  ')}"
                )

"""Put a learner's notebook into another language, and keep all that the learner changed.

The editions of a lesson have the same cells, with the same ids. Notebooks are parsed JSON here.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from kit.catalog.cells import TRANSLATED_ID

Notebook = Mapping[str, Any]
Cell = Mapping[str, Any]

# What is translated as a whole in code: a docstring, neighbouring lines of comment, or one line.
_PASSAGE = re.compile(r'^ *"""(?s:.*?)"""|^ *#.*(?:\n *#.*)*|.+', flags=re.MULTILINE)


def in_edition(notebook: Notebook, wanted: Notebook, others: Sequence[Notebook]) -> Notebook:
    """The notebook with the words of `wanted`, wherever it still has those of another edition.

    It need not be known which edition the notebook is in, and a second call changes nothing.
    """
    new_cells, cells = _by_id(wanted), notebook["cells"]
    for old_cells in map(_by_id, others):
        shared = old_cells.keys() & new_cells.keys()
        cells = [
            _switched(cell, old_cells[cell["id"]], new_cells[cell["id"]])
            if cell.get("id") in shared
            else cell
            for cell in cells
        ]
    return {**notebook, "cells": cells}


def _switched(cell: Cell, old: Cell, new: Cell) -> Cell:
    if cell["cell_type"] != old["cell_type"]:
        return cell
    if _text(cell) != _text(old):
        text = _with_new_comments(_text(cell), _text(old), _text(new))
        is_same = cell["cell_type"] != "code" or text == _text(cell)
        return cell if is_same else {**cell, "source": text.splitlines(keepends=True)}
    switched = dict(cell) if _text(old) == _text(new) else _with_text_of(new, cell)
    # Any other result is the learner's own, as it comes from code that they changed above.
    is_as_stored = "outputs" in cell and cell["outputs"] == old["outputs"]
    if is_as_stored or _results(cell) == _results(old) != _results(new):
        switched["outputs"] = new["outputs"]
    return switched


def _with_text_of(new: Cell, cell: Cell) -> dict[str, Any]:
    kept = {key: value for key, value in cell["metadata"].items() if key != TRANSLATED_ID}
    stamp = {key: value for key, value in new["metadata"].items() if key == TRANSLATED_ID}
    return {**cell, "source": new["source"], "metadata": kept | stamp}


def _with_new_comments(code: str, old: str, new: str) -> str:
    """Edited code, in which each untouched comment of `old` has become that of `new`."""
    before, after = _PASSAGE.findall(old), _PASSAGE.findall(new)
    if len(before) != len(after):
        return code
    translations = dict(zip(before, after, strict=True))
    return _PASSAGE.sub(lambda passage: translations.get(passage[0], passage[0]), code)


def _results(cell: Cell) -> str:
    """The text of a cell's outputs. Unlike their pictures, it is the same on every machine."""
    return "".join(
        "".join(
            each.get("text") or each.get("evalue") or each.get("data", {}).get("text/plain", "")
        )
        for each in cell.get("outputs", [])
    )


def _by_id(notebook: Notebook) -> dict[str, Cell]:
    return {cell["id"]: cell for cell in notebook["cells"] if "id" in cell}


def _text(cell: Cell) -> str:
    return "".join(cell["source"])

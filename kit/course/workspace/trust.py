"""Sign notebooks, because JupyterLab hides the pictures of an unsigned one."""

import sqlite3
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from kit.course.notebooks import parse_notebook, read_notebook
from kit.text.translation import tr


def trust(originals: Iterable[Path]) -> None:
    """The signature of a lesson is also valid for an exact copy of it."""
    try:
        with NotebookNotary() as notary:  # type: ignore[no-untyped-call]
            for original in originals:
                notary.sign(read_notebook(original))
    except (OSError, sqlite3.Error):
        advice = tr(
            "Cannot write to {folder}, where Jupyter lists the notebooks that it trusts. "
            "A lesson's pictures will appear only when you run its cells. To avoid that, "
            "set JUPYTER_DATA_DIR to a folder that you can write to.",
            folder=jupyter_data_dir(),
        )
        print(advice, file=sys.stderr)


def pass_on_trust(before: bytes, after: bytes) -> None:
    """Trust a notebook that the kit has rewritten, but only if it was trusted before."""
    # `trust` says so if Jupyter's list cannot be written.
    with suppress(OSError, sqlite3.Error, ValueError), NotebookNotary() as notary:  # type: ignore[no-untyped-call]
        if notary.check_signature(parse_notebook("", before)):
            notary.sign(parse_notebook("", after))

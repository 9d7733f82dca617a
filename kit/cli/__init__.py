"""The `kit` command: read the arguments, do the work, and print the result.

Each command imports what it needs when it runs, so that `kit check` does not wait for Jupyter.
"""

import io
import sys

import typer

from kit.cli import learning, teaching, your_app
from kit.cli.refusals import refusals
from kit.course.quick_start import skip_iri_grammar

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (*learning.COMMANDS, *your_app.COMMANDS, *teaching.COMMANDS):
    app.command()(command)


@app.callback()
def main(context: typer.Context) -> None:
    """Whichway: a JupyterLab course on control flow in agent graphs."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    skip_iri_grammar()
    context.with_resource(refusals())

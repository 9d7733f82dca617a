"""The `kit` command: read the arguments, do the work, and print the result.

Each command imports what it needs when it runs, so that `kit check` does not wait for Jupyter.
"""

import typer

from kit.cli import learning, teaching, your_app
from kit.cli.translated import Command, Commands, described
from kit.course.quick_start import skip_iri_grammar
from kit.text.translation import tr_later

app = typer.Typer(
    cls=Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for command in (*learning.COMMANDS, *your_app.COMMANDS, *teaching.COMMANDS):
    app.command(cls=Command)(command)


@app.callback()
@described(tr_later("Whichway: a JupyterLab course on control flow in agent graphs."))
def main() -> None:
    skip_iri_grammar()

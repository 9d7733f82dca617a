"""The commands that look into a graph of your own, and into its runs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kit.cli.translated import described
from kit.text.translation import tr_later


@described(
    tr_later("List the findings of a graph or a run. Exit status: 0 none, 1 some, 2 wrong call.")
)
def diagnose(
    target: Annotated[
        str,
        typer.Argument(
            help=tr_later(
                "app.py:graph, package.module:graph, a langgraph.json, a run or a SQLite file."
            )
        ),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help=tr_later("Print the findings as JSON."))
    ] = False,
    notices: Annotated[
        bool,
        typer.Option(
            "--notices", help=tr_later("Also list notices. They never change the status.")
        ),
    ] = False,
    ignore: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CODE[:NODE]", help=tr_later("Leave out these findings. Can be repeated.")
        ),
    ] = None,
) -> None:
    from kit.project import report
    from kit.project.ignoring import diagnose_without

    diagnoses = diagnose_without(target, ignore or [], notices)
    (report.print_json if as_json else report.print_text)(diagnoses)
    raise typer.Exit(report.exit_status(diagnoses))


@described(
    tr_later("Write one web page for a saved run, a thread, or all the threads of a database.")
)
def show(
    target: Annotated[
        str,
        typer.Argument(
            help=tr_later("A saved run, a SQLite file, or app.py:graph with a checkpointer.")
        ),
    ],
    graph: Annotated[
        str | None,
        typer.Option(
            "--app", metavar="app.py:graph", help=tr_later("The graph that wrote the threads.")
        ),
    ] = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help=tr_later("Show this thread."))
    ] = None,
    newest: Annotated[
        int | None,
        typer.Option(metavar="N", help=tr_later("Read only the N threads that were used last.")),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="DATE", help=tr_later("Count only turns from this date or time on.")),
    ] = None,
    until: Annotated[
        str | None,
        typer.Option(metavar="DATE", help=tr_later("Count only turns before this date or time.")),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=tr_later("Write the page here, and do not open it.")),
    ] = None,
) -> None:
    from kit.project.importing import TargetError
    from kit.project.show import Request, show

    given = {"newest": newest, "since": since, "until": until}
    limits = {name: value for name, value in given.items() if value is not None}
    try:
        print(*show(Request(target, graph, thread, limits), out), sep="\n")
    except TargetError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(2) from None


COMMANDS = (diagnose, show)
